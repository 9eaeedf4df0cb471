"""A browser's whole storage may be copied to a new machine, or put back from a backup."""

import pytest

from tests.support.devices import Device


def cloned(device):
    clone = Device(is_gm=device.is_gm)
    clone.stored = dict(device.stored)
    return clone


def wound(device, who, *amounts):
    for amount in amounts:
        device.on().press(f"wound/{who}/{amount}")
    return device


def hp_of_every(device, name="Mira"):
    return sorted(each.hp for each in device.table.characters if each.name.startswith(name))


def keeping_both(device, message, who):
    choice = f"choice-0-take-characters-{who}"
    assert choice in device.look_at(message).html
    return device.accept(**{choice: "both"})


@pytest.mark.parametrize("amounts", [(2,), (2, 3), (2, 3, 4)])
def test_two_copies_of_a_gms_browser_are_compared_and_then_add_up_again(amounts):
    old = Device().press("sample")
    who, new = old.table.characters[0].id, cloned(old)
    wound(old, who, 1, 6), wound(new, who, *amounts)
    keeping_both(old, new.export(), who)
    assert hp_of_every(old) == sorted([14 - 7, 14 - sum(amounts)])
    assert new.take(old.export()).table == old.table
    wound(old, who, 1), wound(new, who, 2)
    assert old.take(new.take(old.export()).export()).table == new.table
    assert old.sheet(who).hp == 14 - 7 - 3


def restored_player():
    """The GM has had two wounds that the player's phone no longer remembers."""
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    player = gm.player(who)
    backup = cloned(player)
    gm.take(wound(player, who, 1, 2).link_to(who))
    return gm, wound(backup, who, 5), who


def test_a_restored_players_new_wound_does_not_pass_for_one_that_the_gm_has_seen():
    gm, player, who = restored_player()
    assert hp_of_every(keeping_both(gm, player.link_to(who), who)) == [14 - 5, 14 - 3]


def test_nor_does_the_gms_link_pass_for_an_answer_to_it():
    gm, player, who = restored_player()
    assert hp_of_every(keeping_both(player, gm.link_to(who), who)) == [14 - 5, 14 - 3]


def test_undo_brings_back_the_journal_that_was_set_aside():
    gm, player, who = restored_player()
    before = gm.campaign()
    after = gm.take(player.link_to(who)).undo().campaign()
    assert (after.table, after.author, after.end) == (before.table, before.author, before.end)


def test_words_that_a_link_has_blanked_are_no_sign_of_a_copy():
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    player = gm.player(who)
    gm.take(player.on().write(f"edit/{who}/notes", "Owes Foma").link_to(who))
    gm.on().write(f"edit/{who}/notes", "Paid")
    assert "can’t be added up" not in player.take(gm.link_to(who)).previewed
    assert player.sheet(who).notes == "Paid"
