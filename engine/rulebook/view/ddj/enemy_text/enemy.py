"""What a text says about one enemy. Whatever it doesn't say is absent."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook.errors import RulesError
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.typed import whole_number


class TypedAttack(NamedTuple):
    name: str
    dice: str
    kind: DamageKind | None = None


@dataclass
class TypedEnemy:
    line: int  # where it starts, from 1
    called: str = ""  # its name with any count, for `counts.read`
    scores: dict[Score, int] = field(default_factory=dict)
    attacks: list[TypedAttack] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # the notes that seem to be meant as numbers
    is_set_apart: bool = False  # laid out as no sentence would be: a row, or "Foma, Charisma +2"

    def score(self, score: Score, number: str) -> bool:
        """Whether it was taken. A second value for one score is not."""
        try:
            value = whole_number(number, score.allowed)
        except RulesError:
            return False
        return self.scores.setdefault(score, value) == value

    def puzzle_over(self, text: str) -> None:
        self.notes.append(text)
        self.unread.append(text)

    @property
    def is_unmistakable(self) -> bool:
        """Unlike "the potion heals 5 HP" or "Climbing: Strength 12"."""
        has_vitals = Score.MAX_HP in self.scores or Score.ARMOUR in self.scores
        several = has_vitals and len(self.scores) + len(self.attacks) > 1
        return bool(self.called and self.scores) and (several or self.is_set_apart)
