"""A total that a player calls out, held against what the formula can come to."""

from rulebook.dice.cost import estimate
from rulebook.dice.counting import distribution_of
from rulebook.dice.limits import ODDS_BUDGET
from rulebook.dice.rolling import CalledTotal, FaceSource, ScriptedFaces, roll_formula
from rulebook.dice.tree import Formula
from rulebook.errors import RulesError


def check(formula: Formula, total: int) -> FaceSource:
    """Where a single die has just one face that gives the total, that face is known."""
    _require_possible(formula, total)
    if formula.dice_count == 1 and not formula.has_extra_rolls:
        faces = range(1, formula.groups[0].sides + 1)
        fitting = [f for f in faces if roll_formula(formula, ScriptedFaces([f])).total == total]
        if len(fitting) == 1:
            return ScriptedFaces(fitting)
    return CalledTotal(total)


def amount(formula: Formula, total: int, cap: int | None = None) -> FaceSource:
    """A player calls any amount below 0 as 0, and any above `cap` as that: no face follows."""
    rough = estimate(formula.tree)
    is_floored, is_capped = total == 0 >= rough.lowest, total == cap and rough.highest >= total
    if not (is_floored or is_capped):
        _require_possible(formula, total)
    return CalledTotal(total)


def _require_possible(formula: Formula, total: int) -> None:
    """Where the totals are too many to count, any between the ends will do."""
    rough = estimate(formula.tree)
    exact = distribution_of(formula.tree) if rough.work <= ODDS_BUDGET else None
    ends = exact or rough
    if not ends.lowest <= total <= ends.highest:
        raise RulesError(
            "total_out_of_reach", formula=formula.text, low=ends.lowest, high=ends.highest
        )
    if exact and not exact.exactly(total):
        raise RulesError("total_skipped", formula=formula.text, total=total)
