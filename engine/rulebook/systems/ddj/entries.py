"""What a sheet lists in words: abilities, skills, subclasses and gear."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Annotated

from rulebook.bounds import AtMost, Range
from rulebook.dice.parser import parse_one
from rulebook.systems.roster import Id, Name

ENTRIES = AtMost(100, "items")
ENTRIES_WITH_REWARDS = AtMost(150, "items")  # a full list still takes what levels give
ABOUT = AtMost(1_000)
FORMULA = AtMost(60)
RATING = Range(0, 999)

About = Annotated[str, ABOUT]
FromLevel = Annotated[int, Range(0, 999)]  # the level whose reward it is, or 0


class Kind(StrEnum):
    ABILITY = "ability"
    ABILITY_UPGRADE = "ability_upgrade"
    SKILL = "skill"
    SKILL_LEVEL = "skill_level"
    SUBCLASS = "subclass"
    WEAPON = "weapon"  # described, and not yet given the dice that make it an attack
    ARMOUR = "worn_armour"
    ITEM = "item"

    @property
    def is_gear(self) -> bool:
        return self in (Kind.WEAPON, Kind.ARMOUR, Kind.ITEM)


@dataclass(frozen=True)
class Entry:
    id: Id
    name: Name
    kind: Kind
    _: KW_ONLY
    about: About = ""
    formula: Annotated[str, FORMULA] = ""
    # A skill's level, the AP that armour gives, or the slots that an item takes.
    rating: Annotated[int, RATING] | None = None
    worn: bool = False
    raises: Id = ""  # the skill that a skill level went to
    awaits_gm: bool = False
    from_level: FromLevel = 0
    reward: Annotated[str, AtMost(60)] = ""

    def __post_init__(self) -> None:
        if self.formula:
            parse_one(self.formula)

    @property
    def is_blank(self) -> bool:
        return not (self.name or self.about or self.raises)


Entries = Annotated[tuple[Entry, ...], ENTRIES_WITH_REWARDS]
