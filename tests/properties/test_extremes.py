import json
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import get_args, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rulebook.stored.sending import gathering
from rulebook.view.table.differences import field_name

from rulebook.errors import DataError
from rulebook.sharing.carriers import file
from rulebook.stored.codec import dump
from rulebook.stored.patch import difference, packed, patched
from rulebook.strings import Words
from rulebook.view.game import games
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
    assert json.loads(
        Sitting("table.backup").upload(compact.encode()).accept().export()
    ) == json.loads(compact)
    monkeypatch.setattr(file, "MAX_BYTES", len(compact.encode()))
    with pytest.raises(DataError, match="one campaign at a time"):
        file.write(everything)


def names_in(hint, is_summarised):
    """Of every field and choice that a preview may have to name."""
    if is_dataclass(hint) and not is_summarised(hint):
        for field in fields(hint):
            yield field.name
            yield from names_in(get_type_hints(hint)[field.name], is_summarised)
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from (member.value for member in hint)
    for argument in get_args(hint):
        yield from names_in(argument, is_summarised)


@pytest.mark.parametrize("game", games().values(), ids=lambda game: game.id)
def test_a_preview_has_a_name_for_every_stored_field(game):
    words = Words("en")
    names = set(names_in(game.table, lambda kind: kind.__name__ in ("Fight", "Clock", "Pick")))
    unknown = field_name(words, game.id, "no such field")
    assert {name for name in names if field_name(words, game.id, name) == unknown} <= {
        "id",
        "characters",
    }
