"""What a GM writes after an item's name. Only its numbers reach a sheet, and never its words."""

import re
from dataclasses import replace
from functools import cache

from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.strings import LANGUAGES, Words
from rulebook.systems.ddj.entries import BONUS_CHECKS, FORMULA, Does, Entry, Kind
from rulebook.view.adventure.mentions import Names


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


def _formula(clause: str) -> str:
    found = _DICE.search(clause) or _FLAT.search(clause)
    try:
        return parse_one(found[0]).text[: FORMULA.limit] if found else ""
    except RulesError:
        return ""


def _with(item: Entry, clause: str, *, has_secret: bool) -> Entry:
    """Unchanged if a sheet has no place for what the clause says."""
    if not item.formula and (formula := _formula(clause)):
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


def described(name: str, quantity: int, remark: str) -> tuple[Entry, tuple[str, ...]]:
    """The item, and the clauses that stay with the GM: among them, all from a secret onwards."""
    item, told, kept = Entry("loot", name, Kind.ITEM, quantity=quantity), name, list[str]()
    secret = _SECRET.search(remark)
    for found in _CLAUSE.finditer(remark):
        clause, before = found[0].strip(" :—–.*_").removeprefix("- "), item
        if not (secret and found.end() > secret.start()):
            item, told = _with(item, clause, has_secret=bool(secret)), f"{told} {clause}"
        if clause and item == before:
            kept.append(clause)
    if item.formula and (_HARMS.search(told) or _HEALS.search(told)):
        item = replace(item, does=Does.HARMS if _HARMS.search(told) else Does.HEALS)
    is_spent = _SPENT.search(name) or (item.formula and _SPENT_IF_IT_ROLLS.search(name))
    return replace(item, single_use=True) if is_spent and item.uses is None else item, tuple(kept)
