"""A 3d6 character: attributes and skills under any names."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from rulebook.bounds import NOTES, AtMost
from rulebook.systems import roster
from rulebook.systems.roster import Id, Modifier, Name
from rulebook.systems.tracking import Counters, Effects

ATTRIBUTES = AtMost(12, "attributes")
SKILLS = AtMost(50, "skills")


@dataclass(frozen=True)
class Trait:
    id: Id
    name: Name
    value: Modifier = 0
    _: KW_ONLY
    usual: Id = ""  # the attribute that a skill is mostly rolled with: a habit, not a rule


@dataclass(frozen=True)
class Character:
    id: Id
    name: Name
    attributes: Annotated[tuple[Trait, ...], ATTRIBUTES] = ()
    skills: Annotated[tuple[Trait, ...], SKILLS] = ()
    _: KW_ONLY
    notes: Annotated[str, NOTES] = ""
    counters: Counters = ()
    effects: Effects = ()
    emblem: Id = ""
    colour: Id = ""

    def __post_init__(self) -> None:
        for records in ((*self.attributes, *self.skills), self.counters, self.effects):
            roster.require_distinct(records)

    def usual_attribute(self, skill: Trait | None) -> Trait | None:
        return next((a for a in self.attributes if skill and a.id == skill.usual), None)


def plain(name: str) -> str:
    """Names that differ only in capitals, spaces or the dots over a Russian letter are one name."""
    return " ".join(name.casefold().replace("ё", "е").split())


def named(traits: Sequence[Trait], name: str) -> Trait | None:
    """An older sheet may have both spellings, and then the exact one counts."""
    wanted = plain(name)
    alike = [trait for trait in traits if wanted and plain(trait.name) == wanted]
    return min(alike, key=lambda trait: trait.name != name, default=None)


def distinct_names(traits: Iterable[Trait]) -> list[str]:
    """Each name once, as it was first spelled."""
    names: dict[str, str] = {}
    for trait in traits:
        names.setdefault(plain(trait.name), trait.name)
    return [name for key, name in names.items() if key]


def action_value(skill: Trait | None, attribute: Trait | None, modifiers: int = 0) -> int:
    """AV is a skill, an attribute or both, plus modifiers."""
    return sum(trait.value for trait in (skill, attribute) if trait) + modifiers
