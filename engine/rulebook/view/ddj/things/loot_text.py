"""Loot as a GM writes it, read as a list. What isn't understood is an item with that name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulebook.bounds import NAME
from rulebook.systems.ddj.entries import Entry
from rulebook.view.adventure import mentions
from rulebook.view.ddj.things import remarks
from rulebook.view.ddj.things.remarks import CHARGES, DIE, SIGNED, pattern
from rulebook.view.word_forms import NUMBERS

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
_COINS = pattern(rf"(?:[^\d]*[:,—–] |{_PURSE})?(?P<amount>{_AMOUNT}) ?{_MONEY}")
_KIND_OF_MONEY = pattern(_MONEY)

_BULLET = pattern(r"(?:[-*•–—]|\d{1,2}[.)]) ")
_BREAK = pattern(r"\([^()]*\)|(;|,(?!\d{3}\b)| and | и )")
_GOES_ON = pattern(
    rf"(?:{DIE}|\d+(?= ?(?:hp|хп)))(?:$| ?(?:hp|хп|each|damage|урона)\b)"
    rf"|{CHARGES}|{SIGNED} |(?:ap|ac|кд) \d"
    r"|(?:each|heals?|deals?|restores?|with|worth|which|that|по|с|со|лечит|лечат|наносит"
    r"|восстанавлива\w+|стоимостью|ценой|кажд\w+|котор\w+)\b"
)
_BEGINS_ANEW = pattern(rf"(?:the|{_WORD}) |\d")
_REWARD = pattern(r"\breward\b|\bнаграда\b")
_UNIT = r"ft|feet|foot|m|meters?|metres?|lbs?|kg|м|кг|фут\w*|метр\w*"
_COUNT_FIRST = pattern(rf"(\d{{1,4}}|{_WORD})(?: ?[x×х*]| шт\.?)? (?!(?:{_UNIT})\b)(?=[^\W\d])")
_COUNT_LAST = pattern(r"(?: [xх]| ?×) ?(\d{1,4})\b| \(?(\d{1,4}) шт\b\.?\)?| \((\d{1,4})\)")
_REMARK = pattern(rf" ?\(|[,:] | [—–-] | (?:по )?{DIE}(?!\w)| {SIGNED} (?=\w)")
_AFTER_AN_AMOUNT = pattern(r" (?!(?:hp|хп|each|(?:\w+ )?damage|урона?)\b)[^\W\d]")
# A count bends the name, and only a potion is common enough to bend back.
_ONE_POTION = (
    (pattern(r"\b(potion)s\b"), r"\1"),
    (pattern(r"^(\w+)ых (зел)(?:ья|ий)\b"), r"\1ое \2ье"),
    (pattern(r"^(зел)(?:ья|ий)\b"), r"\1ье"),
)


class Piece(NamedTuple):
    text: str
    amount: int
    money: str = ""  # a metal, or `coins`
    item: Entry | None = None
    kept: tuple[str, ...] = ()  # the remarks that stay with the GM
    dice: str = ""  # for an amount that is yet to be rolled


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


def _rolled(text: str) -> tuple[str, str]:
    """The dice that give its amount, if any, and the text with a number in their place."""
    dice = next(mentions.dice(text), None)
    if dice and not dice.start and _AFTER_AN_AMOUNT.match(text, dice.end):
        return dice.action.removeprefix("dice/"), f"2{text[dice.end :]}"
    return "", text


def _is_money(text: str) -> bool:
    return bool(_COINS.fullmatch(_rolled(text)[1]))


def _things(line: str) -> list[str]:
    """A line of a bulleted list is one thing, but for any coins in it."""
    bullet = _BULLET.match(line)
    things: list[str] = []
    last = ""
    for joint, fragment in _fragments(line[bullet.end() if bullet else 0 :].rstrip(".")):
        if not fragment:
            continue
        if not things or joint == ";" or _is_money(last):
            is_new = True
        elif _is_money(fragment):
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


def _item(text: str) -> Piece:
    count, rest = 1, text
    if found := _COUNT_FIRST.match(text) or _COUNT_LAST.search(text):
        count = _number(found[found.lastindex or 1]) or 1
        rest = text[: found.start()] + text[found.end() :]
    name = _REMARK.split(rest, maxsplit=1)[0]
    name, remark = name.strip() or text, rest[len(name) :]
    for several, one in _ONE_POTION if count > 1 else ():
        name = several.sub(one, name)
    item, kept = remarks.described((name[:1].upper() + name[1:])[: NAME.limit], count, remark)
    return Piece(text, count, item=item, kept=kept)


def _piece(text: str) -> Piece:
    dice, counted = _rolled(text)
    if dice:
        return _piece(counted)._replace(text=text, amount=0, dice=dice)
    found = _COINS.fullmatch(text)
    if found and (amount := _number(found["amount"])):
        return Piece(text, amount, money=found.lastgroup or "")
    return _item(text)


@lru_cache(maxsize=16)
def read(text: str) -> tuple[Piece, ...]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return tuple(_piece(thing) for line in lines for thing in _things(line))
