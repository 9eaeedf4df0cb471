"""A 3d6 character: attributes and skills under any names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost
from rulebook.systems import roster
from rulebook.systems.roster import Id, Modifier, Name

ATTRIBUTES = AtMost(12, "attributes")
SKILLS = AtMost(50, "skills")


@dataclass(frozen=True)
class Trait:
    id: Id
    name: Name
    value: Modifier = 0


@dataclass(frozen=True)
class Character:
    id: Id
    name: Name
    attributes: Annotated[tuple[Trait, ...], ATTRIBUTES] = ()
    skills: Annotated[tuple[Trait, ...], SKILLS] = ()

    def __post_init__(self) -> None:
        roster.require_distinct((*self.attributes, *self.skills))


def named(traits: Sequence[Trait], name: str) -> Trait | None:
    return next((trait for trait in traits if name and trait.name == name), None)


def action_value(skill: Trait | None, attribute: Trait | None, modifiers: int = 0) -> int:
    """AV is a skill, an attribute or both, plus modifiers."""
    return sum(trait.value for trait in (skill, attribute) if trait) + modifiers
