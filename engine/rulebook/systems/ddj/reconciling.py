"""After a merge has taken some fields from each side, the numbers must follow the levels again."""

from collections import Counter
from dataclasses import replace
from typing import Any

from rulebook.systems.ddj.character import HP, Character
from rulebook.systems.ddj.ledger import Ledger
from rulebook.systems.ddj.levelling import NUMBERS, POINT
from rulebook.systems.ddj.levels import LEVELS


def _given(ledger: Ledger, levels: set[int]) -> Counter[str]:
    """Typed levels were on the sheet to begin with, so only losing them counts."""
    given: Counter[str] = Counter()
    for level in LEVELS:
        times = (level.number in levels) - (level.number in ledger.typed_in)
        for line in ledger.lines_of(level) if times else ():
            if line.granted:
                given[line.granted.kind] += times * line.granted.amount
    return given


def _on_sheet(ledger: Ledger) -> Counter[str]:
    return _given(ledger, {*range(ledger.level.number + 1), *ledger.kept})


def _hp_ever_given(ledger: Ledger) -> int:
    return _given(ledger, set(range(ledger.reached + 1)))["hp"]


def _value(character: Character, field: str) -> int:
    value: int = getattr(character.ledger if field == "points" else character, field)
    return value


def _ledger(mixed: Ledger, mine: Ledger, theirs: Ledger) -> Ledger:
    """Which levels were typed or kept goes with the XP. Picks are gathered from both sides."""
    if mixed in (mine, theirs):
        return mixed
    with_the_xp = (side for side in (mine, theirs) if side.xp == mixed.xp)
    base = min(with_the_xp, key=lambda side: (len(side.typed_in), -side.reached), default=mixed)
    picks = {(p.level, p.line): p for side in (mine, theirs, mixed) for p in side.picks}
    return replace(base, picks=tuple(sorted(picks.values())), points=mixed.points)


def _points_spent(mixed: Character, mine: Character, theirs: Character) -> int:
    """A point that each side spent on another modifier is owed."""
    only_spent = mine.points_spread == theirs.points_spread and mixed.points_spent
    return mixed.points_spent + (mixed.points_spread - mine.points_spread if only_spent else 0)


def reconciled(mixed: Character, mine: Character, theirs: Character) -> Character:
    """Each number gains or loses whatever its own side's levels lack or have too many of."""
    ledger = _ledger(mixed.ledger, mine.ledger, theirs.ledger)
    due = _on_sheet(ledger)

    def source(field: str) -> Ledger:
        sides = [c.ledger for c in (mine, theirs) if _value(c, field) == _value(mixed, field)]
        return ledger if ledger in sides or not sides else sides[0]

    def moved(field: str, reward: str) -> int:
        return _value(mixed, field) + due[reward] - _on_sheet(source(field))[reward]

    numbers: dict[str, Any] = {
        field: min(max(moved(field, reward), 0), allowed.high)
        for reward, (field, allowed) in NUMBERS.items()
    }
    hp = max(mixed.hp + _hp_ever_given(ledger) - _hp_ever_given(source("hp")), min(mixed.hp, 1))
    was_typed_over = any(c.hp == mixed.hp > c.max_hp for c in (mine, theirs))
    hp = min(hp, HP.high if was_typed_over else numbers["max_hp"])
    return replace(
        mixed,
        hp=hp,
        ledger=replace(ledger, points=moved("points", POINT)),
        points_spent=_points_spent(mixed, mine, theirs),
        making=mixed.making if mine.making and theirs.making else 0,  # made on either side is made
        **numbers,
    )
