"""From a live table's link to a seat, and out again."""

import re

import pytest

from rulebook.errors import RulesError
from rulebook.sharing.live.seats import MOST_SEATS
from rulebook.sharing.live_address import relays_in
from tests.support.live_table import Group, Seated


def made(player, name):
    return player.on().pick("create/steps", name=name)


@pytest.fixture
def group():
    return Group()


def test_a_player_takes_a_free_character_and_gets_the_gms_sheet(group):
    mira = group.seat("Mira")
    assert mira.table.characters == (group.gm.table.characters[0],)
    assert "1 of 1 here" in group.gm.strip
    assert "Mira" not in group.visitor().do().text


def test_the_link_alone_tells_only_the_names(group):
    visitor = group.visitor()
    assert all(name in visitor.do().text for name in ("Mira", "Boris", "Lada", "Tim"))
    assert visitor.table.characters == ()
    told = visitor.everything_received
    assert not any(word in told for word in ("sample", "Goblin", "hp", "Bow"))
    assert '"table_key": ""' in told


def test_a_player_brings_a_character_and_it_travels_from_then_on(group):
    player = made(Seated(group.wire), "Anna")
    group.visitor(player).pick("live-claim/bring")
    assert "Anna" not in group.settle().gm.on("party").text
    group.admit(player)
    assert group.gm.sheet(player.who) == player.sheet(player.who)


def test_a_player_makes_a_character_and_the_approval_comes_back(group):
    player = made(group.admit(group.visitor().pick("live-claim/make")), "Anna")
    who = player.campaign().chosen
    player.press(f"making/{who}/4")
    assert group.settle().gm.sheet(who).name == "Anna"
    assert "you needn’t send anything" in player.strip
    assert not any(words in player.text for words in ("Send it to the GM", "Example"))
    group.gm.on_strip("live-approve")
    group.settle()
    assert not player.sheet(who).making


def test_a_brought_character_is_approved_with_the_gms_numbers(group):
    player = made(Seated(group.wire), "Anna")
    who = player.campaign().chosen
    group.visitor(player.press(f"making/{who}/4")).pick("live-claim/bring")
    assert "you needn’t send anything" in player.strip
    group.admit(player)
    group.gm.on("party").write(f"edit/{who}/max_hp", 17).on_strip("live-approve")
    group.settle()
    assert (player.sheet(who).max_hp, player.sheet(who).making) == (17, 0)


def test_a_second_tap_on_let_in_does_nothing_more(group):
    visitor = group.visitor().pick("live-claim/take")
    action = group.settle().gm.open("table.undo").offered("live-admit")
    assert "refusal" in group.gm.press(action).do(action).reply
    group.settle()
    assert len(visitor.table.characters) == 1


def test_a_player_who_thinks_again_moves_no_card_of_the_gms(group):
    def cards():
        return re.findall(r'id="live-(\w{64})"', group.settle().gm.open("table.undo").html)

    first, second = group.visitor().pick("live-claim/take"), group.visitor().pick("live-claim/make")
    assert cards() == [first.key, second.key]
    first.pick("live-unclaim")
    assert cards() == [first.key, second.key]
    assert not group.gm.offered(f"live-admit/{first.key}")
    first.pick("live-claim/take")
    assert cards() == [first.key, second.key]


def test_two_who_want_one_character_get_it_once(group):
    first, second = group.visitor(), group.visitor()
    first.pick("live-claim/take"), second.pick("live-claim/take")
    group.admit(first)
    assert "That character is taken" in group.gm.strip
    assert not group.gm.open("table.undo").offered("live-admit")
    assert second.table.characters == ()


def test_a_new_phone_takes_over_a_seat_and_the_old_one_is_cut_off(group):
    old = group.seat("Mira")
    old.press(f"wound/{old.who}/3")
    new = group.admit(group.visitor().pick("live-claim/return"))
    assert new.sheet(old.who).hp == 11
    assert "disconnected this device" in old.strip
    old.press(f"wound/{old.who}/5")
    assert group.settle().gm.sheet(old.who).hp == 11


def test_a_removed_player_can_read_nothing_more(group):
    mira, boris = group.seat("Mira"), group.seat("Boris")
    key = mira.listen["table_key"]
    group.gm.open("table.live").pick("open").pick(f"live-remove/{mira.key}")
    before = len(group.wire.history)
    group.gm.on("encounter").pick("begin/")
    group.settle()
    later = group.wire.history[before:]
    assert all(used != key for _, to, _, used in later if to == "table")
    assert boris.listen["table_key"] != key
    assert mira.listen is None


def test_a_voided_link_lets_nobody_in_and_the_seated_stay(group):
    mira, link = group.seat("Mira"), group.link
    group.gm.pick("live-void")
    late = group.visitor(link=link)
    assert "no longer works" in late.strip
    assert "Boris" not in late.everything_received
    mira.press(f"wound/{mira.who}/2")
    assert group.settle().gm.sheet(mira.who).hp == 12
    assert group.seat("Boris").table.characters


def test_ending_the_table_leaves_everyone_their_sheet(group):
    mira = group.seat("Mira")
    group.gm.open("table.live").pick("open").pick("live-end")
    group.settle()
    assert "has ended the live table" in mira.strip
    assert mira.pick("live-leave").sheet(mira.who).name == "Mira"
    assert not [name for name in mira.stored if name.startswith(("live/", "posted/"))]


def test_the_gms_own_link_is_refused_on_the_gms_device(group):
    assert "your own table" in group.gm.look_at(group.link).accept().reply["refusal"]


def test_a_tv_shows_the_players_view(group):
    tv = group.visitor().pick("live-claim/watch")
    number = re.search(r"Your number is (\d+)", tv.on("screen").text)[1]
    assert f"No. {number}" in group.settle().gm.strip
    group.admit(tv).on("screen")
    group.gm.on("encounter").pick("begin/")
    group.settle()
    assert all(words in tv.do().text for words in ("Goblin 1", "the GM is here"))
    assert tv.table.characters == ()
    group.gm.open("table.live").pick("open").pick(f"live-remove/{tv.key}")
    group.settle()
    assert "disconnected this device" in tv.do().text
    assert "Goblin" not in tv.text


def test_past_the_limit_a_table_is_full(group):
    for _ in range(MOST_SEATS):
        visitor = group.admit(group.visitor().pick("live-claim/watch"))
        group.devices.remove(visitor)
    assert f"it seats {MOST_SEATS}" in group.visitor().do().text


def test_no_export_holds_a_key(group):
    mira = group.seat("Mira")
    secrets = group.gm.key, mira.key, mira.listen["table_key"]
    assert not any(secret in device.export() for secret in secrets for device in (group.gm, mira))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Relay.Example.org/, wss://b.example:444",
            ("wss://relay.example.org", "wss://b.example:444"),
        ),
        (" https://a.example\n a.example ", ("wss://a.example",)),
        ("127.0.0.1:7447", ("ws://127.0.0.1:7447",)),
    ],
)
def test_relays_as_people_type_them(typed, meant):
    assert relays_in(typed) == meant


@pytest.mark.parametrize("typed", ["ws://a.example", "javascript:alert(1)", "a b c d", "wss://<b>"])
def test_what_is_no_relay_is_refused(typed):
    with pytest.raises(RulesError):
        relays_in(typed)


@pytest.mark.parametrize("wish", ["take", "make", "watch"])
def test_once_let_in_undo_cannot_take_back_the_joining(group, wish):
    player = group.admit(group.visitor().pick(f"live-claim/{wish}"))
    assert player.campaign().step is None
    assert player.take(group.link).campaign().step is None
    assert group.settle().devices[-1].listen["table_key"]


def test_an_unanswered_whisper_outlasts_its_phone(group):
    group.seat("Mira").pick("live-whisper/1", [11], whisper="Psst")
    new = group.admit(group.visitor().pick("live-claim/return"))
    assert "14 · Psst" in group.gm.strip
    group.gm.on_strip("live-reply", **{f"reply-{new.key[:12]}": "Go on"})
    group.settle()
    assert "The GM: Go on" in new.strip


def test_a_weapon_without_dice_keeps_the_gms_reminder(group):
    player = made(group.admit(group.visitor().pick("live-claim/make")), "Anna")
    who = player.campaign().chosen
    player.press(f"making/{who}/3").press(f"propose/{who}/weapon")
    axe = player.sheet(who).entries[-1].id
    player.write(re.search(f'name="([^"]*{axe}/name)"', player.html)[1], "Axe")
    for action in (f"making/{who}/4", f"finish/{who}"):
        player.press(action)
        assert "Anna needs your dice for: Axe" in group.settle().gm.strip
        assert not group.gm.open("table.undo").offered("live-approve")


def test_a_player_who_starts_without_waiting_is_still_put_before_the_gm(group):
    player = made(group.admit(group.visitor().pick("live-claim/make")), "Anna")
    who = player.campaign().chosen
    player.write(f"edit/{who}/luck", 9).press(f"making/{who}/4").press(f"finish/{who}")
    gm = group.settle().gm.open("table.undo")
    assert all(words in gm.text for words in ("Anna: look the sheet over", "3 points too many"))
    address = re.search(r'href="\.\./sheet/(#review=\w+)"', gm.html)[1]
    assert f"edit/{who}/luck" in gm.on("character").do("preview", link=address).html
    assert "Send it back" not in gm.text
    assert gm.press(f"live-approve/{who}").reply["go"] == "ddj/table/#party"
    player.press(f"wound/{who}/1")
    assert "look the sheet over" not in group.settle().gm.strip
