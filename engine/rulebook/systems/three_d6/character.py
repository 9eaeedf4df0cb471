"""A 3d6 character: attributes and skills under any names."""

from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost
from rulebook.systems import roster
from rulebook.systems.roster import Id, Modifier, Name


@dataclass(frozen=True)
class Trait:
    id: Id
    name: Name
    value: Modifier = 0


@dataclass(frozen=True)
class Character:
    id: Id
    name: Name
    attributes: Annotated[tuple[Trait, ...], AtMost(12, "attributes")] = ()
    skills: Annotated[tuple[Trait, ...], AtMost(50, "skills")] = ()

    def __post_init__(self) -> None:
        roster.require_distinct((*self.attributes, *self.skills))


def action_value(skill: Trait | None, attribute: Trait | None, modifiers: int = 0) -> int:
    """AV is a skill, an attribute or both, plus modifiers."""
    return sum(trait.value for trait in (skill, attribute) if trait) + modifiers
