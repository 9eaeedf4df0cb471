"""`+10` in a field that saves itself adds to what was typed or stepped before it."""

import pytest

from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("base", "total"),
    [("9", 19), ("11\n9", 19), ("11\n9\n+5", 24), ("11\n-20", 10), ("11\nmany\n-1", 20)],
)
def test_it_counts_what_the_page_has_had_no_answer_to(base, total):
    party = Sitting("ddj.party").do("sample")
    party.type(f"edit/{party.table.characters[0].id}/armour", "+10", base=base)
    assert party.table.characters[0].armour == total
