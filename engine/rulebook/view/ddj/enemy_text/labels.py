"""The words that label an enemy's numbers, in a line or over a column, in either language."""

import re
from enum import StrEnum

from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.sheet_commands import Score


class Column(StrEnum):
    """One that holds a number bears the name of its `Score`."""

    NAME = "name"
    COUNT = "how_many"
    HP = "max_hp"
    AP = "armour"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    INTELLIGENCE = "intelligence"
    CHARISMA = "charisma"
    LUCK = "luck"
    ATTACK = "attack"
    DICE = "dice"
    KIND = "kind"
    NOTES = "notes"


# НР and АР are HP and AP in the Russian letters that look the same.
SCORES = {
    Score.MAX_HP: r"(?:max\.? |макс\.? )?(?:[hн][pр]|хп)|hit ?points|health|hits|оз|пз|"
    "хит(?:ы|а|ов)?|(?:очк(?:и|а|ов) )?здоровь[ея]|жизн(?:[иь]|ей)",
    Score.ARMOUR: "[aа][pр]|ac|armou?r(?: class| points)?|defen[cs]e|ап|кд|кб|"
    "(?:класс|очки) (?:брони|доспеха)|брон[яи]|защит[аы]",
    Score.STRENGTH: "strength|str|сила|сил",
    Score.DEXTERITY: "dexterity|dex|ловкость|ловк|лов|лвк",
    Score.INTELLIGENCE: "intelligence|int|интеллект|инт",
    Score.CHARISMA: "charisma|cha|харизма|хар",
    Score.LUCK: "luck|lck|удача|удч|уд",
}
NUMBERS = frozenset(map(Column, SCORES))
NAME = "names?|enemy|enemies|monster|creature|npc|who|имя|название|враги?|противники?|монстр|кто|"
NAME += "существо|персонаж"
FIGHT = "encounter|fight|enemies|стычка|бой|враги|противники"
ATTACK = "attacks?|weapons?|atk|атак[аи]|оружие"
DAMAGE = "damage|dmg|урона?"
NOTES = "notes?|description|comments?|заметк[аи]|примечани[ея]|описание|комментарий"
KINDS = {
    DamageKind.MELEE: r"melee|ближн\w+(?: бой)?",
    DamageKind.RANGED: r"ranged|дальн\w+(?: бой)?",
    DamageKind.MAGIC: r"magic(?:al)?|psychic|магия|магическ\w+|психическ\w+",
}
SHOOTS = re.compile(
    r"\b(?:(?:long|short|cross)?bows?|sling(?:shot)?s?|blowguns?|darts?|muskets?|pistols?|rifles?"
    r"|луки?|арбалеты?|пращ[аи]|самострелы?|дротики?|мушкеты?|пистолеты?|ружь[её])\b",
    re.IGNORECASE,
)
_HEADINGS = {
    **{Column(score): words for score, words in SCORES.items()},
    Column.NAME: NAME,
    Column.COUNT: "count|qty|quantity|number|how many|кол-во|кол|количество|сколько|шт",
    Column.ATTACK: ATTACK,
    Column.DICE: f"{DAMAGE}|dice|damage dice|кубики?|кости",
    Column.KIND: "kind|(?:kind of attack|attack type)|(?:вид|тип) атаки",
    Column.NOTES: NOTES,
}
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<{column}>{words})" for column, words in _HEADINGS.items()) + ")"
    r"(?:(?P<nth>[ _]?[1-9])| \(.*\)| mod| modifier)?[.:*]*",
    re.IGNORECASE,
)
_KIND = re.compile("|".join(f"(?P<{k}>{words})" for k, words in KINDS.items()), re.IGNORECASE)


def column(heading: str) -> Column | None:
    """There may be an "Attack 2", but "HP 4" is a number."""
    if (match := _HEADING.fullmatch(heading)) is None:
        return None
    found = next(each for each in _HEADINGS if match[each])
    return None if match["nth"] and found in NUMBERS else found


def kind(word: str) -> DamageKind | None:
    match = _KIND.fullmatch(word)
    return DamageKind(str(match.lastgroup)) if match else None
