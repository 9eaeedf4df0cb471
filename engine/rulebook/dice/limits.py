"""What a formula may ask for."""

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_BRACKETS = 20

# In additions of small integers: see `cost.py`.
ODDS_BUDGET = 5_000_000
