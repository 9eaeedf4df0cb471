"""What a new maximum does to current HP."""

import pytest

from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("hp", "keystrokes", "expected"),
    [
        (14, ["2", "22"], (22, 22)),
        (14, ["9"], (9, 9)),
        (10, ["2", "22"], (10, 22)),
        (10, ["9"], (9, 9)),
        (0, ["2", "22"], (0, 22)),
        (20, ["9"], (20, 9)),
    ],
)
def test_the_unhurt_stay_unhurt_and_nobody_is_healed(hp, keystrokes, expected):
    party = Sitting("ddj.party").do("sample")
    path = f"edit/{party.table.characters[0].id}"
    party.type(f"{path}/hp", str(hp))
    for text in keystrokes:
        party.type(f"{path}/max_hp", text, visit="one")
    mira = party.table.characters[0]
    assert (mira.hp, mira.max_hp) == expected
