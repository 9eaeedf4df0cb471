"""What of an adventure reaches the players' phones."""

import re

import pytest

from tests.support.live_table import Group

TEXT = "# Gate\n\n> The gate is shut.\n\nThe duke hides here: Investigation 12, Perception 14."


@pytest.fixture(params=[("ddj", "Mira"), ("3d6", "Vanya")])
def evening(request):
    game, name = request.param
    group = Group(game)
    player = group.seat(name)
    group.gm.open("table.notes").type("edit/notes", TEXT).open(f"{game}.adventure")
    return group, player


def test_a_phone_keeps_what_was_shown_and_gets_nothing_else(evening):
    group, player = evening
    group.settle()
    assert "gate" not in player.do().text
    group.gm.pick("aloud/")
    group.settle()
    assert "The GM reads: The gate is shut." in player.do().text
    assert 'class="read-aloud"' in player.html
    assert "duke" not in str(player.everything_received)


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_named_check_asks_the_phones_and_keeps_its_difficulty(evening, is_secret):
    group, player = evening
    gm = group.gm.pick("ask/")
    gm.do([action for action in gm.actions if action.startswith("roll/")][is_secret])
    assert gm.rolls == []
    group.settle()
    player.do().pick("live-answer")
    group.settle()
    assert bool(gm.campaign().secret) == bool(gm.do().offered("reveal")) == is_secret
    assert gm.log
    received = str(player.everything_received).lower()
    assert not re.search("roll/|difficulty|margin", received)
    assert ("ddj.investigation" in received) == (gm.game == "ddj" and not is_secret)
