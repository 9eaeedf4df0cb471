"""The time scale, in seconds."""

from rulebook.errors import RulesError

PHASE = 3
PHASES_IN_ROUND = 4
ROUNDS_IN_MINUTE = 5
ROUND = PHASES_IN_ROUND * PHASE
MINUTE = ROUNDS_IN_MINUTE * ROUND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

# Ruling: the steps past a week are names with no fixed length.
SCALE: dict[str, int | None] = {
    "phase": PHASE,
    "round": ROUND,
    "minute": MINUTE,
    "five_minutes": 5 * MINUTE,
    "twenty_minutes": 20 * MINUTE,
    "hour": HOUR,
    "six_hours": 6 * HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": None,
    "three_months": None,
    "year": None,
}
EXACT_STEPS = {step: length for step, length in SCALE.items() if length}
UNITS = ("week", "day", "hour", "minute", "round", "phase")
LONGEST_ORDINARY_ACTION = EXACT_STEPS["five_minutes"]


def seconds(amount: int, step: str) -> int:
    if step not in EXACT_STEPS:
        raise RulesError("no_fixed_length")
    return amount * EXACT_STEPS[step]


def attempts(span: int, attempt: int) -> tuple[int, int]:
    """The whole attempts that fit in a span, and the seconds left over."""
    if attempt < 1 or span < 0:
        raise RulesError("no_duration")
    return divmod(span, attempt)


def convert(amount: int, step: str, into: str) -> tuple[int, int]:
    """Whole steps of `into`, and the seconds left over."""
    return attempts(seconds(amount, step), seconds(1, into))


def is_long_action(attempt: int) -> bool:
    return attempt > LONGEST_ORDINARY_ACTION


def in_units(span: int) -> list[tuple[int, str]]:
    """A span as it is said aloud: 2 minutes, 1 round."""
    parts = []
    for unit in UNITS:
        amount, span = divmod(span, EXACT_STEPS[unit])
        if amount:
            parts.append((amount, unit))
    return parts
