"""Loot as a GM writes it, read as a list. What is no thing to give stays plain text."""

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

_FIGURE = rf"(?:\d(?:[\d.,–-]| (?=\d))*|{_WORD})"
_ODD_MONEY = pattern(
    rf"(?:(?:about|up to|около|до) )?{_FIGURE} ?{_MONEY}"
    r"(?:$|[^\w -]| (?:[—–-]|(?:for|from|per|in|if|to|on|or|each|за|от|в|на|если|или)\b))"
)
_EXPERIENCE = r"(?:experience|exp|опыта?|экспы|оп)\b"
_XP = pattern(
    rf"(?<![^\W\d])(?:xp|хр)\b|(?:^|\d ?|\b(?:{_WORD}|hundred|сто|points of|очк\w+) )"
    rf"{_EXPERIENCE}"
)
_TO_ALL = (
    r"(?:(?:for|to) )?(?:each|every|per) (?:hero|player|character|pc|person)"
    r"|каждому(?: герою| игроку| персонажу)?|на (?:каждого(?: героя| игрока)?|героя|игрока)"
)
_FOR_HEROES = pattern(rf"\b(?:{_TO_ALL})\b")
_EACH = pattern(rf"\b(?:{_TO_ALL}|(?:for )?each|apiece|по(?= (?:\d|(?:{_WORD}|{DIE})\b)))\b:?")
_EACH_LAST = pattern(rf"(?:{_EACH.pattern})\)?$")
_EACH_ASIDE = pattern(rf"\(({_EACH.pattern})\)")

_BRACKETS = dict(zip("([{<", ")]}>", strict=True))
_ASIDE = pattern(r" ?[*_]*[(\[{<]\0*[*_]*")
_BULLET = pattern(r"(?:[-*•–—]|\d{1,2}[.)]) ")
_BREAK = pattern(r"(?<![\w+×-])\d+,\d+|(;|,(?!\d{3}\b)| and | и )")
_UNIT = (
    r"ft|feet|foot|yards?|inch(?:es)?|m|meters?|metres?|lbs?|pounds?|oz|kg|pints?|gallons?"
    r"|lit(?:er|re)s?|м|кг|г|л|(?:фун?т|метр|литр|(?:кило)?грамм)(?:а|ов)?"
)
_MEASURE = rf"\d[\d.,]* ?(?:(?:{_UNIT})\.?|['’])(?: long| длиной| в длину)?(?=$|[,:;]| [^\w])"
_GOES_ON = pattern(
    rf"(?:{DIE}|\d+(?= ?(?:hp|хп)))(?:$| ?(?:hp|хп|each|damage|урона)\b)"
    rf"|{CHARGES}|(?:ap|ac|кд) \d|{_MEASURE}|[xх×]? ?\d+(?: шт\.?)?$"
    r"|(?:each|heals?|deals?|restores?|with|worth|which|that|по|с|со|лечит|лечат|наносит"
    r"|восстанавлива\w+|стоимостью|ценой|кажд\w+|котор\w+)\b"
)
_PLUS = pattern(rf"{SIGNED}(?: |$)")
_BEGINS_ANEW = pattern(rf"(?:the|{_WORD}) |\+?\d")
_ARTICLE = pattern(r"(an?) ")
_REWARD = pattern(r"\breward\b|\bнаграда\b")
_COUNT_FIRST = pattern(
    rf"(\d{{1,4}}|{_WORD})(?: ?[x×х*]| шт\.?)? (?!(?:{_UNIT}|[gsc]p|зм)\b)(?=[^\W\d]|{SIGNED} )"
)
_COUNT_LAST = pattern(
    r"(?: [xх]| ?×) ?(\d{1,4})\b| \(?(\d{1,4}) шт\b\.?\)?| [(\[][xх×]?(\d{1,4})[)\]]"
)
_REMARK = pattern(
    rf" ?[(\[{{<]|(?: [gd]m| гм| мастеру)?: |, (?!{_MEASURE})| [—–-] | (?:по )?{DIE}(?!\w)"
    rf"|(?<=\w{{3}})(?<!mrs)\. (?-i:[A-ZА-Я])|(?: with| с)?(?<! of) ({SIGNED}) (?=\w)"
)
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
    is_for_each: bool = False  # the amount is one hero's

    @property
    def is_plain(self) -> bool:
        return not (self.money or self.item)


def money_in(name: str) -> str:
    """The kind of money that a counter of this name holds, if any."""
    found = _KIND_OF_MONEY.fullmatch(name.strip())
    return (found.lastgroup or "") if found else ""


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(re.sub(r"\D", "", text) or 0)


def _masked(text: str) -> str:
    """With a NUL for all that follows an opening bracket, up to its own closing one, if any."""
    awaited, shown = list[str](), list[str]()
    for sign in text:
        shown.append("\0" if awaited else sign)
        if sign in _BRACKETS:
            awaited.append(_BRACKETS[sign])
        elif [sign] == awaited[-1:]:
            awaited.pop()
    return "".join(shown)


def _bare(text: str) -> str:
    return _ASIDE.sub("", _masked(text)).strip(" *_")


def _fragments(line: str) -> Iterator[tuple[str, str]]:
    """Each with the break before it. Brackets hold together, and so does 1,5."""
    start, joint = 0, ""
    for found in _BREAK.finditer(_masked(line)):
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


def _coins(text: str) -> Piece | None:
    whole = _bare(_EACH_ASIDE.sub(r"\1", text))
    rest, each = _EACH.subn("", whole)
    dice, counted = _rolled(" ".join(rest.split()).strip(" ,—–"))
    found = _COINS.fullmatch(counted)
    if not (found and (amount := _number(found["amount"]))):
        return None
    return Piece(
        text, 0 if dice else amount, found.lastgroup or "", dice=dice, is_for_each=each > 0
    )


def _is_reward(text: str) -> bool:
    """Coins or XP, which are never a remark on the thing before them."""
    return bool(_coins(text) or _XP.search(_bare(text)))


def _is_new(last: str, joint: str, fragment: str, *, in_bullet: bool, is_list: bool) -> bool:
    bare, plus = _bare(fragment), _PLUS.match(fragment)
    if not bare:
        return _is_reward(last)
    if _EACH.fullmatch(bare):
        return False
    if joint == ";" or _is_reward(last):
        return True
    if _is_reward(fragment):
        coins = _coins(fragment)
        # "3 gems, 10 gp each" is their price.
        is_price = coins and coins.is_for_each and not _FOR_HEROES.search(fragment)
        is_price = is_price and not _ARTICLE.match(last)
        return not (joint == "," and coins and (is_price or _REWARD.search(last)))
    if _FOR_HEROES.search(bare):
        return True
    if _GOES_ON.match(bare) or (plus and remarks.is_modifier(fragment[plus.end() :])):
        return False
    if in_bullet:
        return bool(_BEGINS_ANEW.match(last) and _BEGINS_ANEW.match(bare))
    # "a bow and arrows" is one thing
    return joint == "," or is_list or last[-1] in ")]}" or bool(_BEGINS_ANEW.match(bare))


def _things(line: str) -> list[tuple[str, str]]:
    """Each with the break before it. A bullet is one thing, but for coins and what it counts."""
    bullet = _BULLET.match(line)
    joints, things = list[str](), list[str]()
    last = ""
    for joint, fragment in _fragments(line[bullet.end() if bullet else 0 :].rstrip(".")):
        if not fragment:
            continue
        if not things or _is_new(
            last, joint, fragment, in_bullet=bool(bullet), is_list=len(things) > 1
        ):
            joints.append(joint)
            things.append(fragment)
        else:
            things[-1] += f"{joint.rstrip()} {fragment}"
        last = fragment
    return list(zip(joints, things, strict=True))


def _name(text: str) -> str:
    """Up to its first remark. The +1 of "a magic +1 sword" begins none."""
    for found in _REMARK.finditer(text):
        after = text[found.end() :][: NAME.limit]
        if not found[1] or remarks.is_modifier(after) or remarks.is_secret(_bare(after)):
            return text[: found.start()]
    return text


def _item(text: str) -> Piece:
    count, rest = 1, text
    if aside := _ASIDE.match(_masked(text)):  # one that comes first is a remark all the same
        rest = f"{text[aside.end() :]} {text[: aside.end()]}".strip()
    masked = _masked(rest)
    last = (found for found in _COUNT_LAST.finditer(rest) if masked[found.start()] != "\0")
    if found := _COUNT_FIRST.match(rest) or next(last, None) or _ARTICLE.match(rest):
        count = _number(found[found.lastindex or 1]) or 1
        rest = rest[: found.start()] + rest[found.end() :]
    name = _name(rest)
    name, remark = name.strip(" ,*_"), rest[len(name) :]
    is_name = re.search(r"[^\W\d]", name) and not re.search(r"[)\]}]", name)
    if not is_name or _EACH.search(name):
        return Piece(text, 0)
    for several, one in _ONE_POTION if count > 1 else ():
        name = several.sub(one, name)
    item, kept = remarks.described((name[:1].upper() + name[1:])[: NAME.limit], count, remark)
    return Piece(text, count, item=item, kept=kept)


def _piece(text: str) -> Piece:
    if coins := _coins(text):
        return coins
    dice, counted = _rolled(text)
    if _ODD_MONEY.match(bare := _bare(counted)) or _XP.search(_name(bare)):
        return Piece(text, 0)
    piece = _item(counted)._replace(text=text)
    return piece._replace(amount=0, dice=dice) if dice and piece.item else piece


def _phrases(line: str) -> Iterator[list[str]]:
    """The things one by one, but rewards that "and" joins stay together."""
    phrase: list[str] = []
    for joint, thing in _things(line):
        if phrase and not (
            joint.strip().isalpha() and _is_reward(phrase[-1]) and _is_reward(thing)
        ):
            yield phrase
            phrase = []
        phrase.append(thing)
    yield phrase


def _pieces(phrase: list[str]) -> Iterator[Piece]:
    """An "each" around the whole phrase is for all of it: "10 gp and 100 XP each"."""
    is_for_each = len(phrase) > 1 and bool(
        _EACH.match(phrase[0]) or (_EACH_LAST.search(phrase[-1]) and not _EACH.match(phrase[-1]))
    )
    for piece in map(_piece, phrase):
        yield piece._replace(is_for_each=True) if is_for_each and piece.money else piece


@lru_cache(maxsize=16)
def read(text: str) -> tuple[Piece, ...]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return tuple(each for line in lines for phrase in _phrases(line) for each in _pieces(phrase))
