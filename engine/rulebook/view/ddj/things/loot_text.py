"""Loot as a GM writes it, read as a list. What is no thing to give stays plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulebook.bounds import NAME
from rulebook.systems.ddj.entries import Entry
from rulebook.view.adventure import mentions
from rulebook.view.ddj.things import asides, money, remarks, talk
from rulebook.view.ddj.things.money import AMOUNT, MONEY, PRICE_OF_ONE, SPELLED, SUM, WORD
from rulebook.view.ddj.things.remarks import CHARGES, DIE, SIGNED, pattern

_PURSE = r"(?:an? |the )?(?:purse|pouch|bag|кошел\w+|мешоч?е?к) (?:with|of|с|со) "
_COINS = pattern(rf"(?:[^\d]*[:,—–] |{_PURSE})?(?P<amount>{AMOUNT}) ?{MONEY}")

_EXPERIENCE = r"(?:experience|exp|опыта?|экспы|оп)\b"
_XP = pattern(
    rf"(?<![^\W\d])(?:xp|хр)\b|(?:^|\d ?|\b(?:{WORD}|hundred|сто|points of|очк\w+) )"
    rf"{_EXPERIENCE}"
)
_TO_ALL = (
    r"(?:(?:for|to) )?(?:each|every|per) (?:hero|player|character|pc|person)"
    r"|каждому(?: герою| игроку| персонажу)?|на (?:каждого(?: героя| игрока)?|героя|игрока)"
)
_FOR_HEROES = pattern(rf"\b(?:{_TO_ALL})\b")
_EACH = pattern(rf"\b(?:{_TO_ALL}|(?:for )?each|apiece|по(?= (?:\d|(?:{WORD}|{DIE})\b)))\b:?")
_EACH_LAST = pattern(rf"(?:{_EACH.pattern})\)?$")
_EACH_ASIDE = pattern(rf"\(({_EACH.pattern})\)")

_ASIDE = pattern(r"\(\0*")
_BULLET = pattern(r"(?:[-*•–—]|\d{1,2}[.)]) ")
_BREAK = pattern(rf"(?<![\w+×-])\d+,\d+|(;|,(?!\d{{3}}\b)| and | и |{talk.STOP})")
_UNIT = (
    r"ft|feet|foot|yards?|inch(?:es)?|m|meters?|metres?|lbs?|pounds?|oz|kg|pints?|gallons?"
    r"|lit(?:er|re)s?|м|кг|г|л|(?:фун?т|метр|литр|(?:кило)?грамм)(?:а|ов)?"
)
_MEASURE = rf"\d[\d.,]* ?(?:(?:{_UNIT})\.?|['’])(?: long| длиной| в длину)?(?=$|[,:;]| [^\w])"
_GOES_ON = pattern(
    rf"(?:{DIE}|\d+(?= ?(?:hp|хп)))(?:$| ?(?:hp|хп|each|(?:\w+ )?(?:damage|урона))\b)"
    rf"|{CHARGES}|(?:ap|ac|кд) \d|{_MEASURE}|[xх×]? ?\d+(?: шт\.?)?$"
    r"|(?:each|heals?|deals?|restores?|with|worth|which|that|по|с|со|лечит|лечат|наносит"
    r"|восстанавлива\w+|стоимостью|ценой|кажд\w+|котор\w+)\b"
)
_PLUS = pattern(rf"{SIGNED}(?: |$)")
_BEGINS_ANEW = pattern(rf"(?:the|{WORD}) |\+?\d")
_ARTICLE = pattern(r"(an?) ")
_REWARD = pattern(r"\breward\b|\bнаграда\b")
_COUNT_FIRST = pattern(
    rf"(\d{{1,4}}|{WORD})(?: ?[x×х*]| шт\.?)? (?!(?:{_UNIT}|[gsc]p|зм)\b)(?=[^\W\d]|{SIGNED} )"
)
_COUNT_OF_PRICED = pattern(rf"(\d{{1,4}}|{WORD})(?:[x×х] (?=\d)|(?: ?[x×х*] ?|(?<!\d) )(?={SUM}))")
_SIZE = pattern(r"\d+ ?[x×х] ?\d")  # "10 x 10 ft tarp" counts nothing
_COUNT_LAST = pattern(
    r"(?: [xх]| ?×) ?(\d{1,4})\b| \(?(\d{1,4}) шт\b\.?\)?| [(\[][xх×]?(\d{1,4})[)\]]"
)
_REMARK = pattern(
    rf" ?[(\[{{<]|(?: [gd]m| гм| мастеру)?: |, (?!{_MEASURE})| (?:по )?{DIE}(?!\w)"
    rf"| (?:[–|→-]|--|[=-]>) |(?<!\d)(?:—|--)| — |; |{talk.STOP}|{talk.WITHIN}| {PRICE_OF_ONE}"
    rf"|(?: with| с)?(?<! of) ({SIGNED}) (?=\w)"
)
_PRICED = pattern(rf" {PRICE_OF_ONE}")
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


class _Thing(NamedTuple):
    joint: str  # the break before it
    text: str
    is_talk: bool  # with no item before it to be a remark on


def _number(text: str) -> int:
    return SPELLED.get(text.lower()) or int(re.sub(r"\D", "", text) or 0)


def _fragments(line: str) -> Iterator[tuple[str, str]]:
    """Each with the break before it. Brackets hold together, and so does 1,5."""
    start, joint = 0, ""
    for found in _BREAK.finditer(asides.masked(line)):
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
    whole = asides.bare(_EACH_ASIDE.sub(r"\1", asides.plain(text)))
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
    return bool(_coins(text) or _XP.search(asides.bare(text)))


def _is_new(last: str, joint: str, fragment: str, *, in_bullet: bool, is_list: bool) -> bool:
    bare, plus = asides.bare(fragment), _PLUS.match(fragment)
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


def _lists_more(last: str, sentence: str) -> bool:
    """Whether a new sentence goes on with the list. In doubt, it is about what came before."""
    bare = asides.bare(sentence)
    if _coins(sentence) or _XP.search(_name(bare)):
        return True
    if _GOES_ON.match(bare) or talk.may_be_talk(_name(bare)):
        return False
    piece = _piece(sentence)
    has_numbers = piece.item and (piece.amount > 1 or piece.item.formula or piece.item.uses)
    return bool(_BEGINS_ANEW.match(bare) or has_numbers or _is_reward(last))


def _things(line: str) -> list[_Thing]:
    """A bullet is one thing, but for coins and what it counts."""
    bullet = _BULLET.match(line)
    things, last = list[_Thing](), ""
    in_prose = is_talk = takes_remarks = False
    for joint, fragment in _fragments(line[bullet.end() if bullet else 0 :].rstrip(".")):
        if not fragment:
            continue
        bare, is_sentence = asides.bare(fragment), joint.startswith(tuple(".!?"))
        if is_sentence or joint == ";":
            in_prose = is_sentence and not _lists_more(last, fragment)
        goes_on = is_talk and joint.strip().isalpha() and not _BEGINS_ANEW.match(bare)
        is_talk = in_prose or goes_on or (talk.is_talk(bare) and not _coins(fragment))
        if not things:
            is_new = True
        elif is_talk:
            is_new = not takes_remarks
        else:
            is_new = (
                is_sentence
                or things[-1].is_talk
                or _is_new(last, joint, fragment, in_bullet=bool(bullet), is_list=len(things) > 1)
            )
        if is_new:
            things.append(_Thing(joint, fragment, is_talk))
        else:
            # A comma marks where the name ends, and "and" doesn't.
            sign = "," * (is_talk and joint.strip().isalpha() and not (goes_on or in_prose))
            text = f"{things[-1].text}{sign}{joint.rstrip()} {fragment}"
            things[-1] = things[-1]._replace(text=text)
        # Words after coins would spoil the sum, so they get a row of their own.
        takes_remarks = is_talk or ((is_new or takes_remarks) and not _is_reward(fragment))
        last = fragment
    return things


def _name(text: str) -> str:
    """Up to its first remark. The +1 of "a magic +1 sword" begins none."""
    for found in _REMARK.finditer(text):
        after = text[found.end() :][: NAME.limit]
        if not found[1] or remarks.is_modifier(after) or remarks.is_secret(asides.bare(after)):
            return text[: found.start()]
    return text


def _item(text: str) -> Piece:
    count, rest = 1, text
    if aside := _ASIDE.match(asides.masked(text)):  # one that comes first is a remark all the same
        rest = f"{text[aside.end() :]} {text[: aside.end()]}".strip()
    masked = asides.masked(rest)
    last = (found for found in _COUNT_LAST.finditer(rest) if masked[found.start()] != "\0")
    found = _COUNT_OF_PRICED.match(rest)
    if not (found or _SIZE.match(rest)):
        found = _COUNT_FIRST.match(rest) or next(last, None) or _ARTICLE.match(rest)
    if found:
        count = _number(found[found.lastindex or 1]) or 1
        rest = rest[: found.start()] + rest[found.end() :]
    name = _name(rest)
    name, remark = name.strip(" ,*_"), rest[len(name) :]
    is_name = re.search(r"[^\W\d]", name) and not re.search(r"[)\]}]", name)
    # "a gem worth 5 gp each" is a gem for each hero.
    is_shared = _PRICED.match(remark) and (
        (count == 1 and _ARTICLE.match(text)) or _FOR_HEROES.search(asides.bare(remark))
    )
    if not is_name or is_shared or _EACH.search(name) or money.is_meant(name):
        return Piece(text, 0)
    for several, one in _ONE_POTION if count > 1 else ():
        name = several.sub(one, name)
    item, kept = remarks.described((name[:1].upper() + name[1:])[: NAME.limit], count, remark)
    return Piece(text, count, item=item, kept=kept)


def _piece(text: str) -> Piece:
    if coins := _coins(text):
        return coins
    dice, counted = _rolled(asides.plain(text))
    if money.is_meant(bare := asides.bare(counted)) or _XP.search(_name(bare)):
        return Piece(text, 0)
    piece = _item(counted)._replace(text=text)
    return piece._replace(amount=0, dice=dice) if dice and piece.item else piece


def _phrases(line: str) -> Iterator[list[_Thing]]:
    """The things one by one, but rewards that "and" joins stay together."""
    phrase: list[_Thing] = []
    for thing in _things(line):
        if phrase and not (
            thing.joint.strip().isalpha() and _is_reward(phrase[-1].text) and _is_reward(thing.text)
        ):
            yield phrase
            phrase = []
        phrase.append(thing)
    yield phrase


def _pieces(phrase: list[_Thing]) -> Iterator[Piece]:
    """An "each" around the whole phrase is for all of it: "10 gp and 100 XP each"."""
    texts = [thing.text for thing in phrase]
    is_for_each = len(texts) > 1 and bool(
        _EACH.match(texts[0]) or (_EACH_LAST.search(texts[-1]) and not _EACH.match(texts[-1]))
    )
    for thing in phrase:
        piece = Piece(thing.text, 0) if thing.is_talk else _piece(thing.text)
        yield piece._replace(is_for_each=True) if is_for_each and piece.money else piece


@lru_cache(maxsize=16)
def read(text: str) -> tuple[Piece, ...]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return tuple(each for line in lines for phrase in _phrases(line) for each in _pieces(phrase))
