"""Where a link leaves its reader, in both games."""

import pytest

from tests.support.devices import Device

pytestmark = pytest.mark.parametrize("game", ["ddj", "3d6"])


def newcomer(game, name, invitation=None):
    player = Device(game, is_gm=False)
    if invitation:
        player.take(invitation)
    return player.on().press("create/steps" if game == "ddj" else "create", name=name)


def link_of(player):
    return player.link_to(player.campaign().chosen)


def test_an_invitation_greets_by_name_and_offers_the_first_scene(game):
    gm = Device(game).open("table.campaigns").write("edit/name", "The mill")
    player = Device(game, is_gm=False).take(gm.invitation())
    assert "Welcome to “The mill”!" in player.text
    assert f'data-path="{game}/"' in player.html


def test_a_gm_lands_at_each_new_sheet_and_still_plays_their_own(game):
    gm = Device(game).press("sample")
    chosen, invitation = gm.campaign().chosen, gm.invitation()
    for name in ("Ann", "Bob"):
        player = newcomer(game, name, invitation)
        gm.take(link_of(player))
        assert "Send it back" in gm.text
        assert gm.offered("send/") == f"send/character+{player.campaign().chosen}"
        gm.press("view/play")
        assert gm.offered("send/") == f"send/character+{chosen}"


@pytest.mark.parametrize("is_invited", [False, True])
def test_another_players_link_leaves_the_reader_at_their_own_sheet(game, is_invited):
    invitation = is_invited and Device(game).invitation()
    ann = newcomer(game, "Ann", invitation)
    own = ann.campaign().chosen
    for name in ("Bob", "Cat"):
        ann.take(link_of(newcomer(game, name, invitation)))
        assert ann.campaign().chosen == own
        assert ann.offered("send/") == f"send/character+{own}"
