"""What format 3 has stored and sent goes on opening. A fixture gains entries, and loses none."""

import json
from typing import get_args

import pytest

from rulebook.stored.journal.commands import OfCampaign
from rulebook.stored.journal.reading import ABOUT_CHANGES, as_data, command_from
from rulebook.systems.policy import commands_of
from rulebook.view.game import table_kinds
from tests.support.devices import Device
from tests.support.released import FIXTURES, holds


def fixture(name):
    return json.loads((FIXTURES / f"v3/{name}.json").read_bytes())


@pytest.mark.parametrize("game", table_kinds())
def test_every_command_that_travels_is_pinned(game):
    shared = [*ABOUT_CHANGES, *(kind.__name__ for kind in get_args(OfCampaign))]
    assert fixture("commands")[game].keys() == {*commands_of(table_kinds()[game]), *shared}


@pytest.mark.parametrize("game", table_kinds())
def test_a_pinned_command_reads_with_each_argument_in_its_place(game):
    for name, arguments in fixture("commands")[game].items():
        command = command_from(table_kinds()[game], [name, *arguments.values()])
        assert holds(dict(zip(command._fields, as_data(command)[1:], strict=True)), arguments), name
        assert list(arguments) == list(command._fields[: len(arguments)])


def stored():
    gm = Device()
    gm.stored = fixture("documents")
    return gm.on()


def test_stored_documents_open_whole_and_undo():
    gm = stored()
    assert holds(json.loads(gm.export()), fixture("export"))
    assert gm.on().undo().table.characters[0].hp == 14


def test_an_export_imports_whole():
    other = Device().take(json.dumps(fixture("export")))
    assert (other.table, other.notes, len(other.log)) == (
        stored().table,
        "A storm",
        len(stored().log),
    )


def test_a_players_link_adds_up():
    mira = stored().take(fixture("links")["player"]).table.characters[0]
    assert (mira.hp, mira.ledger.xp) == (14 - 3 - 2, 95)
