import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.errors import DataError
from rulebook.sharing import gathering
from rulebook.sharing.carriers import file
from rulebook.stored.codec import dump
from rulebook.stored.patch import difference, packed, patched
from tests.support.released import V1_EXPORT
from tests.support.sitting import Sitting

states = st.fixed_dictionaries({"rows": st.lists(st.lists(st.integers(0, 2)))})


@given(states, states)
def test_a_patch_leads_from_any_state_to_any_other_and_leaves_the_first_alone(source, goal):
    before = dump(source)
    assert (patched(source, packed(difference(source, goal))), source) == (goal, before)


def test_every_export_imports_or_is_refused(monkeypatch):
    sitting = Sitting("table.backup").upload(V1_EXPORT.encode()).accept()
    everything = gathering.backup(sitting.library)
    monkeypatch.setattr(file, "MAX_BYTES", len(file.write(everything).encode()))
    compact = file.write(everything)
    other = Sitting("table.backup").upload(compact.encode()).accept()
    assert gathering.backup(other.library) == everything
    monkeypatch.setattr(file, "MAX_BYTES", len(compact.encode()))
    with pytest.raises(DataError, match="one campaign at a time"):
        file.write(everything)
