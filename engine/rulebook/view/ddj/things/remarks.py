"""What a GM writes after an item's name. Only its numbers reach a sheet, and never its words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.strings import LANGUAGES, Words
from rulebook.systems.ddj.entries import BONUS_CHECKS, FORMULA, Does, Entry, Kind
from rulebook.view.adventure.mentions import Names
from rulebook.view.ddj.things import asides, money, talk


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


DIE = r"\d{0,3}[dкд]\d{1,3}(?: ?[+−-] ?\d{1,3}(?![\dкдd]))?"
CHARGES = r"([1-9][0-9]?) (?:charges?|uses?|заряд\w*|применени\w+|использовани\w+)"
SIGNED = r"[+−-][0-9]{1,2}"
_CLAUSE = pattern(r"(?:[^,;()\[\]{}<>]|(?<=\d),(?=\d))+")
_DICE = pattern(rf"(?<!\w){DIE}(?!\w)")
_FLAT = pattern(r"(?<!\w)\d{1,4}(?= ?(?:hp|хп)\b)|(?<![\w+−-])\d{1,4}(?= ?(?:damage|урона)\b)")
_HEALS = pattern(r"\bheal|\brestor|леч[еиа]|исцел|восстан|здоров")
_HARMS = pattern(r"damage|урон")
_POISON = pattern(r"poison|venom|\bяд|отрав")
_OF_A_ROLL = pattern(
    r"heal(?:s|ing|th)?|restores?|regains?|deals?|does|for|of|with|each|hp|hit|points?|damage|dmg"
    r"|melee|ranged|magic(?:al)?|slashing|piercing|bludgeoning|fire|cold|acid|lightning|poison"
    r"|necrotic|radiant|psychic|thunder|force|по|на|с|хп|оз|нр|урона?|яда|ядом|огн[её]м|огня"
    r"|(?:леч|исцел|восстан|здоров|нанос|кажд|хит|очк|рубящ|колющ|дробящ|огнен|холод|кислот|молни"
    r"|магическ)\w*"
)
_PRICE = pattern(money.PRICE)
_STOP = pattern(talk.STOP)
_USES = pattern(rf"(?:with |на )?{CHARGES}")
_ONCE = pattern(r"(?:single|one)[ -]use|одноразов\w+")
_BONUS = pattern(
    rf"(?:with |с )?({SIGNED}) (?:(?:to|on|к|на) )?(?:проверк\w+ )?(.+?)(?: checks?)?"
    rf"|(.+) ({SIGNED})"
)
_MODIFIES = pattern(
    r"(?:to|on|for|vs|against|when|if|bonus|attacks?|hit|hp|ap|ac|(?:\w+ )?damage"
    r"|ко?|на|при|против|бонус|хп|кд|урона?)\b"
)
_AP = pattern(r"(?:[aа][pр]|ac|ап|кд):? ?([0-9]{1,2})|([0-9]{1,2}) ?(?:[aа][pр]|ac|ап|кд)")
_ARMOUR = pattern(r"armou?r|mail\b|plate\b|leather|cuirass|доспех|брон|кольчуг|\bлаты|кирас")
_SPENT = pattern(r"potion|elixir|scroll|зель|эликсир|свит[ок]")
_SPENT_IF_IT_ROLLS = pattern(
    r"flask|vial|bottle|bomb|grenade|salve|bandage|фля[гж]|флакон|склян|колб|бутыл|бомб|гранат"
    r"|\bмаз[ьие]|бинт"
)
_SECRET = pattern(
    r"curse|secret|actually|really|n[o’']t (?:tell|know)|\b[gd]m\b|\b[гд]м\b|мастер:"
    r"|//|/\*|~~|\|\||# "
    r"|прокл[яи]|тайн|секрет|на самом деле|не говор|не зна|мастер[ау]\b"
)


@cache
def _checks() -> Names:
    return Names((Words(c)(f"ddj.{name}"), name) for c in LANGUAGES for name in BONUS_CHECKS)


def is_modifier(text: str) -> bool:
    """Of the words after a "+1": whether they say what it does, rather than name a thing."""
    clause = re.split(r"[^\w ]| (?:checks?|and|и)\b", text)[0].strip()
    return bool(not clause or _MODIFIES.match(clause) or _checks().meaning(clause))


def is_secret(text: str) -> bool:
    return bool(_SECRET.search(text))


def _formula(name: str, clause: str) -> str:
    """Only if the clause says no more than what is rolled, and nothing that the name hides."""
    found = _DICE.search(clause) or _FLAT.search(clause)
    if not found:
        return ""
    words = re.findall(r"\w+", f"{clause[: found.start()]} {clause[found.end() :]}")
    belies = (_HEALS.search(name) and _HARMS.search(clause)) or (
        _POISON.search(clause) and not _POISON.search(name)
    )
    if belies or not all(map(_OF_A_ROLL.fullmatch, words)):
        return ""
    try:
        return parse_one(found[0]).text[: FORMULA.limit]
    except RulesError:
        return ""


def _with(item: Entry, clause: str, *, has_secret: bool) -> Entry:
    """Unchanged if a sheet has no place for what the clause says."""
    if not item.formula and (formula := _formula(item.name, clause)):
        return replace(item, formula=formula)
    if _ONCE.fullmatch(clause) and not item.runs_out:
        return replace(item, single_use=True)
    if (found := _USES.fullmatch(clause)) and item.quantity == 1 and item.uses is None:
        return replace(item, uses=int(found[1]), single_use=False)
    if (found := _AP.fullmatch(clause)) and item.rating is None and _ARMOUR.search(item.name):
        return replace(item, kind=Kind.ARMOUR, rating=int(found[1] or found[2]))
    if (found := _BONUS.fullmatch(clause)) and not (item.check or has_secret):
        check, bonus = _checks().meaning(found[2] or found[3]), found[1] or found[4]
        return replace(item, check=check, bonus=int(bonus.replace("−", "-"))) if check else item
    return item


def _remarks(text: str) -> Iterator[tuple[str, bool]]:
    """Each bracket, and each sentence outside them, with whether it is a bracket."""
    for words, aside in asides.cut(text):
        yield from ((sentence, False) for sentence in _STOP.split(words))
        yield aside, True


def _clauses(remark: str) -> list[str]:
    found = (each.strip(" :—–.*_/~|#→=").removeprefix("- ") for each in _CLAUSE.findall(remark))
    return [clause for each in found if (clause := each.removeprefix("-- ").rstrip("- "))]


def _is_known(clause: str) -> bool:
    """Understood, though this item may have no place for it."""
    return any(each.fullmatch(clause) for each in (_PRICE, _ONCE, _USES, _AP))


def described(name: str, quantity: int, text: str) -> tuple[Entry, tuple[str, ...]]:
    """The item, and what stays with the GM: the whole of any remark that isn't all understood."""
    item, told, kept = Entry("loot", name, Kind.ITEM, quantity=quantity), name, list[str]()
    has_secret, is_private = is_secret(text), False
    for remark, is_bracket in _remarks(text):
        is_private = is_private or is_secret(remark)
        clauses, tried, left = _clauses(remark), item, list[str]()
        for clause in () if is_private else clauses:
            before, tried = tried, _with(tried, clause, has_secret=has_secret)
            left += [clause] * (tried == before)
        if is_private or not all(map(_is_known, left)):
            kept += clauses
            is_private = is_private or not is_bracket  # a bracket after such words is part of them
        else:
            told += f" {remark}" * (tried != item)
            item = tried
            kept += left
    if item.formula and (_HARMS.search(told) or _HEALS.search(told)):
        item = replace(item, does=Does.HARMS if _HARMS.search(told) else Does.HEALS)
    is_spent = _SPENT.search(name) or (item.formula and _SPENT_IF_IT_ROLLS.search(name))
    return replace(item, single_use=True) if is_spent and item.uses is None else item, tuple(kept)
