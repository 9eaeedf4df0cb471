"""What a sheet lists in words: abilities, skills, subclasses and gear."""

from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Annotated, Self

from rulebook.bounds import AtMost, Range
from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.systems.ddj.checks import CONTESTS, NAMED_CHECKS
from rulebook.systems.roster import Id, Modifier, Name

ENTRIES = AtMost(100, "items")
ENTRIES_WITH_REWARDS = AtMost(150, "items")  # a full list still takes what levels give
ABOUT = AtMost(1_000)
FORMULA = AtMost(60)
RATING = Range(0, 999)
QUANTITY = Range(0, 9_999)
USES = Range(1, 999)
HANDED = AtMost(20, "items")
BONUS_CHECKS = (*NAMED_CHECKS, *CONTESTS)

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


class Does(StrEnum):
    """What the GM says that an entry's roll is."""

    NOTHING = "nothing"
    HEALS = "heals"
    HARMS = "harms"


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
    # No rule gives any of these: they record what the GM says.
    quantity: Annotated[int, QUANTITY] = 1
    single_use: bool = False  # using an item takes one from its quantity
    uses: Annotated[int, USES] | None = None  # of an ability with a limit, or an item with charges
    used: Annotated[int, Range(0, USES.high)] = 0
    refills: bool = False  # with a rest
    does: Does = Does.NOTHING
    check: Id = ""  # the named check that `bonus` adds to
    bonus: Modifier = 0

    def __post_init__(self) -> None:
        if self.formula:
            parse_one(self.formula)
        if self.check and self.check not in BONUS_CHECKS:
            raise RulesError("unknown_choice")

    @property
    def runs_out(self) -> bool:
        return self.single_use or self.uses is not None

    @property
    def left(self) -> int:
        return self.quantity if self.uses is None else max(0, self.uses - self.used)

    def counted(self, by: int) -> Self:
        left = max(0, self.left + by)
        if self.uses is not None:
            return replace(self, used=max(0, self.uses - left))
        QUANTITY.check(left)
        return replace(self, quantity=left)

    @property
    def is_blank(self) -> bool:
        return not (self.name or self.about or self.raises)


Entries = Annotated[tuple[Entry, ...], ENTRIES_WITH_REWARDS]


@dataclass(frozen=True)
class Handed:
    """An item that has left its owner's bag, and is not yet on another's sheet."""

    id: Id
    to: Name
    item: Entry
