"""What a formula may ask for."""

MAX_LENGTH = 200
MAX_DICE = 1_000  # extra rolls and repeats included
MAX_SIDES = 1_000
MAX_BRACKETS = 20
MAX_EXPLOSIONS = 9  # of one die
MAX_REPEATS = 20
MAX_TARGET = 999_999_999

# In additions of small integers: see `cost.py`.
ODDS_BUDGET = 5_000_000
QUICK_BUDGET = 100_000  # for odds that nobody asked for: a divisor's, a card's

KEPT_ODDS_BYTES = 8_000_000
