"""What a GM prepares: enemies and other NPCs, encounters, and who has come tonight."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from itertools import count, islice
from typing import Annotated, Self

from rulebook.bounds import NAME, NOTES, AtMost, Range
from rulebook.systems import roster
from rulebook.systems.ddj.character import HP, Fighter
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.levels import XP
from rulebook.systems.roster import Id, Modifier, Name
from rulebook.systems.tracking import COUNT

BESTIARY = AtMost(200, "items")
ENCOUNTERS = AtMost(100, "items")
PACKS = AtMost(20, "items")
PACK_SIZE = Range(1, roster.COMBATANTS.limit)
LOOT = AtMost(1_000)
GIVEN = AtMost(1_000, "items")


class Ambush(StrEnum):
    """Who lies in wait."""

    NOBODY = "nobody"
    ENEMIES = "enemies"
    PARTY = "party"


@dataclass(frozen=True)
class Npc(Fighter):
    """Anyone whom the GM plays. A fight gets copies, so the prepared one is never wounded."""

    _: KW_ONLY
    intelligence: Modifier = 0
    charisma: Modifier = 0
    luck: Modifier = 0
    notes: Annotated[str, NOTES] = ""
    copy_of: Id = ""  # in a fight: the prepared one

    def like(self, model: Self) -> Self:
        """With the model's numbers, attacks and notes. Wounds stay, and nobody falls or rises."""
        hp = self.hp and max(1, min(HP.high, self.hp + model.max_hp - self.max_hp))
        own = replace(model, id=self.id, name=self.name, copy_of=self.copy_of)
        return replace(own, hp=hp, effects=self.effects)

    def modifier(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value


def free_names(name: str, size: int, taken: Collection[str]) -> list[str]:
    """Numbered, unless there is only one of its kind."""
    if size == 1 and name not in taken and f"{name} 1" not in taken:
        return [name]
    numbered = (
        f"{name[: NAME.limit - len(tail)]}{tail}"
        for tail in (f" {number}" for number in count(2 if name in taken else 1))
    )
    return list(islice((free for free in numbered if free not in taken), size))


@dataclass(frozen=True)
class Pack:
    """Several of one prepared NPC, whose id and name it bears."""

    id: Id
    name: Name
    count: Annotated[int, PACK_SIZE] = 1
    allied: bool = False
    _: KW_ONLY
    hidden: bool = False  # from the players, as it joins a fight


@dataclass(frozen=True)
class Encounter:
    id: Id
    name: Name
    packs: Annotated[tuple[Pack, ...], PACKS] = ()
    ambush: Ambush = Ambush.NOBODY
    notes: Annotated[str, NOTES] = ""
    xp: Annotated[int, XP] = 0  # for each character
    loot: Annotated[str, LOOT] = ""

    def __post_init__(self) -> None:
        roster.require_distinct(self.packs)
        roster.COMBATANTS.check_count(sum(pack.count for pack in self.packs))

    def keeping(self, known: set[str]) -> Self:
        packs = tuple([pack for pack in self.packs if pack.id in known])
        return self if len(packs) == len(self.packs) else replace(self, packs=packs)


@dataclass(frozen=True)
class Given:
    """How much of one line of loot has gone to the heroes."""

    id: Id
    count: Annotated[int, COUNT]
    # Its list, and the item's or the coins' name: by these the line is found once it is reworded.
    source: Id = ""
    name: Name = ""
    rolled: Annotated[int, COUNT] = 0  # how much there is, of a line such as "2d6 gold"


@dataclass(frozen=True)
class Tonight:
    """It names those who are away, so that a new character is present."""

    away: Annotated[tuple[Id, ...], roster.CHARACTERS] = ()
