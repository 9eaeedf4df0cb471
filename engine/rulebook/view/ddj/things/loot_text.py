"""Loot as a GM writes it, read as a list. What isn't understood is an item with that name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulebook.bounds import NAME
from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.systems.ddj.entries import FORMULA, Does, Entry, Kind
from rulebook.view.word_forms import NUMBERS


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NUMBERS = {"a": 1, "an": 1, **NUMBERS}
_WORD = "|".join(word for word in _NUMBERS if word not in ("pair of", "пара"))  # one pair of boots
_ENDING = "(?:ых|ые|ая|ой|ый|ую|ыми)"
METALS = {
    "gold": rf"gold(?:en)?|gp|золот(?:{_ENDING}|[оа])|зм",
    "silver": rf"silver|sp|серебр(?:ян{_ENDING}|[оа])|см",
    "copper": rf"coppers?|cp|мед(?:н{_ENDING}|[ьи]|як(?:а|ов|и)?)|мм",
}
NO_METAL = "coins"
_COIN = r"coins?|монет\w{0,3}"
_METAL = "|".join(f"(?P<{name}>{words})" for name, words in METALS.items())
_MONEY = rf"(?:(?:{_METAL})(?: (?:{_COIN}|pieces?))?|(?P<{NO_METAL}>{_COIN}))"
_AMOUNT = rf"\d{{1,3}}(?:[ ,]\d{{3}}){{1,2}}|\d{{1,9}}|{_WORD}"
_PURSE = r"(?:an? |the )?(?:purse|pouch|bag|кошел\w+|мешоч?е?к) (?:with|of|с|со) "
_COINS = _pattern(rf"(?:[^\d]*[:,—–] |{_PURSE})?(?P<amount>{_AMOUNT}) ?{_MONEY}")
_KIND_OF_MONEY = _pattern(_MONEY)

_DIE = r"\d{0,3}[dкд]\d{1,3}(?: ?[+−-] ?\d{1,3}(?![\dкдd]))?"
_DICE = _pattern(rf"(?<!\w){_DIE}(?!\w)")
_FLAT = _pattern(r"(?<!\w)\d{1,4}(?= ?(?:hp|хп|damage|урона)\b)")
_BULLET = _pattern(r"(?:[-*•–—]|\d{1,2}[.)]) ")
_BREAK = _pattern(r"\([^()]*\)|(;|,(?!\d{3}\b)| and | и )")
_GOES_ON = _pattern(
    rf"(?:{_DIE}|\d+(?= ?(?:hp|хп)))(?:$| ?(?:hp|хп|each|damage|урона)\b)"
    r"|(?:each|heals?|deals?|restores?|with|worth|which|that|по|с|со|лечит|лечат|наносит"
    r"|восстанавлива\w+|стоимостью|ценой|кажд\w+|котор\w+)\b"
)
_BEGINS_ANEW = _pattern(rf"(?:the|{_WORD}) |\d")
_REWARD = _pattern(r"\breward\b|\bнаграда\b")
_UNIT = r"ft|feet|foot|m|meters?|metres?|lbs?|kg|м|кг|фут\w*|метр\w*"
_COUNT_FIRST = _pattern(rf"(\d{{1,4}}|{_WORD})(?: ?[x×х*]| шт\.?)? (?!(?:{_UNIT})\b)(?=[^\W\d])")
_COUNT_LAST = _pattern(r"(?: [xх]| ?×) ?(\d{1,4})\b| \(?(\d{1,4}) шт\b\.?\)?| \((\d{1,4})\)")
_REMARK = _pattern(rf" ?\(|[,:] | [—–-] | (?:по )?{_DIE}(?!\w)")
_HEALS = _pattern(r"\bheal|\brestor|леч[еиа]|исцел|восстан|здоров")
_HARMS = _pattern(r"damage|урон")
_SINGLE_USE = _pattern(r"potion|elixir|scroll|зель|эликсир|свит[ок]")
# A count bends the name, and only a potion is common enough to bend back.
_ONE_POTION = (
    (_pattern(r"\b(potion)s\b"), r"\1"),
    (_pattern(r"^(\w+)ых (зел)(?:ья|ий)\b"), r"\1ое \2ье"),
    (_pattern(r"^(зел)(?:ья|ий)\b"), r"\1ье"),
)


class Piece(NamedTuple):
    text: str
    amount: int
    money: str = ""  # a metal, or `coins`
    item: Entry | None = None


def money_in(name: str) -> str:
    """The kind of money that a counter of this name holds, if any."""
    found = _KIND_OF_MONEY.fullmatch(name.strip())
    return (found.lastgroup or "") if found else ""


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(re.sub(r"\D", "", text) or 0)


def _fragments(line: str) -> Iterator[tuple[str, str]]:
    """Each with the break before it. Brackets hold together."""
    start, joint = 0, ""
    for found in _BREAK.finditer(line):
        if found[1]:
            yield joint, line[start : found.start()].strip()
            start, joint = found.end(), found[1]
    yield joint, line[start:].strip()


def _things(line: str) -> list[str]:
    """A line of a bulleted list is one thing, but for any coins in it."""
    bullet = _BULLET.match(line)
    things: list[str] = []
    last = ""
    for joint, fragment in _fragments(line[bullet.end() if bullet else 0 :].rstrip(".")):
        if not fragment:
            continue
        if not things or joint == ";" or _COINS.fullmatch(last):
            is_new = True
        elif _COINS.fullmatch(fragment):
            is_new = not (joint == "," and _REWARD.search(last))
        elif bullet or _GOES_ON.match(fragment):
            is_new = False
        else:  # "a bow and arrows" is one thing
            is_new = joint == "," or len(things) > 1 or last.endswith(")")
            is_new = is_new or bool(_BEGINS_ANEW.match(fragment))
        if is_new:
            things.append(fragment)
        else:
            things[-1] += f"{joint.rstrip()} {fragment}"
        last = fragment
    return things


def _formula(text: str) -> str:
    found = _DICE.search(text) or _FLAT.search(text)
    try:
        return parse_one(found[0]).text[: FORMULA.limit] if found else ""
    except RulesError:
        return ""


def _item(text: str) -> Piece:
    """A remark, such as "(cursed)", stays with the GM: only its dice reach the sheet."""
    count, name = 1, text
    if found := _COUNT_FIRST.match(text) or _COUNT_LAST.search(text):
        count = _number(found[found.lastindex or 1]) or 1
        name = text[: found.start()] + text[found.end() :]
    name = _REMARK.split(name, maxsplit=1)[0].strip() or text
    for several, one in _ONE_POTION if count > 1 else ():
        name = several.sub(one, name)
    formula, does = _formula(text), Does.NOTHING
    if formula:
        does = Does.HARMS if _HARMS.search(text) else Does.HEALS if _HEALS.search(text) else does
    name = (name[:1].upper() + name[1:])[: NAME.limit]
    single_use = bool(_SINGLE_USE.search(name))
    item = Entry("loot", name, Kind.ITEM, formula=formula, does=does, single_use=single_use)
    return Piece(text, count, item=item)


def _piece(text: str) -> Piece:
    found = _COINS.fullmatch(text)
    if found and (amount := _number(found["amount"])):
        return Piece(text, amount, money=found.lastgroup or "")
    return _item(text)


@lru_cache(maxsize=16)
def read(text: str) -> tuple[Piece, ...]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return tuple(_piece(thing) for line in lines for thing in _things(line))
