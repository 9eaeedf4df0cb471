"""Three devices add lines to the same notes, and pass files of any age to each other."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sitting import Sitting

# A device writes a line, exports, or imports one of the files made so far, and may undo that.
moves = st.tuples(
    st.integers(0, 2), st.sampled_from(["write", "export"]) | st.integers(0, 9), st.booleans()
)


def sheet(device):
    character = device.open("ddj.party").table.characters[0]
    return f"edit/{character.id}/notes", character.notes


def campaign(device):
    return "edit/notes", device.open("table.campaigns").campaign().notes


@pytest.mark.parametrize("notes_of", [sheet, campaign])
@settings(max_examples=30)
@given(st.lists(moves, min_size=8, max_size=20))
def test_an_import_leaves_every_line_of_both_sides_once(notes_of, played):
    first = Sitting("ddj.party").do("add")
    start = first.export().encode()
    devices = [first, *(Sitting("ddj.party").upload(start).accept() for _ in range(2))]
    files = [(start, [])]
    for number, (at, move, regrets) in enumerate(played):
        device = devices[at]
        path, notes = notes_of(device)
        if move == "write":
            device.type(path, "\n".join([*notes.splitlines(), f"line {number}"]), visit=number)
        elif move == "export":
            files.append((device.export().encode(), notes.splitlines()))
        else:
            content, theirs = files[-1 - move % len(files)]
            steps = device.campaign().history
            _, merged = notes_of(device.upload(content).accept())
            assert sorted(merged.splitlines()) == sorted({*notes.splitlines(), *theirs})
            if regrets and device.campaign().history != steps:
                assert notes_of(device.undo())[1] == notes
