"""A field for one of a fighter's numbers, which saves itself."""

from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.sheet_commands import CorrectHp, Score, SetScore
from rulebook.view.fields import Number
from rulebook.view.widgets.saved_fields import Saved, saved, total


def field(fighter: Fighter, number: Number) -> Saved:
    """The field is named after its score."""
    who, path, score = fighter.id, f"edit/{fighter.id}", Score(number.name)
    if score is Score.HP:
        return total(path, number, fighter.hp, lambda by: CorrectHp(who, by))
    return saved(path, number, getattr(fighter, score), lambda new: SetScore(who, score, new))
