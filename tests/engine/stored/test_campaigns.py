"""Campaigns, their undo history, and fields that save themselves."""

import json
import re
from dataclasses import replace

import pytest

from rulebook.stored.journal.commands import NameCampaign
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.running.run import run
from tests.support.released import V1
from tests.support.sitting import Sitting

FIRST = "table/ddj/first"


@pytest.fixture
def party():
    return Sitting("ddj.party").do("sample").do(sheet="on")


def mira(party, field):
    return f"edit/{party.table.characters[0].id}/{field}"


def campaigns(sitting):
    return sitting.open("table.campaigns").do(campaigns="on")


def names(sitting):
    return sorted(
        campaign.name for _, campaign in sitting.library.readable() if not campaign.deleted
    )


def test_a_reader_with_one_group_meets_the_word_only_on_its_tab(party):
    tools = ("table.undo", "table.notes", "table.backup", "ddj.party", "ddj.encounter")
    said = [party.open(tool).text for tool in tools]
    said.append(Sitting("table.backup").upload(party.export().encode()).text)
    assert [text for text in said if "ampaign" in text] == []


def test_each_campaign_has_its_own_table_notes_history_and_rolls(party):
    party.do(party.offered("as/"))
    campaigns(party).type("edit/name", "Islands").type("edit/notes", "A storm").do("new")
    assert (party.table.characters, party.notes, party.campaign().step) == ((), "", None)
    assert json.loads(party.export("export/campaign/download"))["campaigns"][0]["rolls"] == []
    campaigns(party).do("switch/first").do("copy")
    assert names(party) == ["Campaign 2", "Islands", "Islands 2"]
    assert (len(party.table.characters), party.notes) == (4, "A storm")
    party.open("ddj.party").type(mira(party, "hp"), "1")
    assert campaigns(party).do("switch/first").table.characters[0].hp == 14

    other = Sitting("table.backup").upload(party.export().encode()).accept()
    assert (names(other), other.campaign().name) == (names(party), "Islands")
    assert not any(names(other.undo()))


def test_deleting_can_be_undone_at_once_or_restored_later(party):
    table = party.table
    assert campaigns(party).do("delete").table.characters == ()
    assert party.undo().table == table
    campaigns(party).do("delete").open("ddj.party").do("add")
    assert campaigns(party).do("switch/first").table == table


def test_only_a_deleted_campaign_can_be_erased_and_its_rolls_go_with_it(party):
    party.do(party.offered("as/"))
    assert "no longer open" in campaigns(party).do("erase/first").result
    party.do("delete").do("erase/first")
    assert (FIRST in party.stored, party.log) == (False, [])


def test_a_tap_never_lands_in_a_campaign_that_another_tab_has_opened(party):
    award = party.open("ddj.award")
    campaigns(Sitting("ddj.party", stored=party.stored)).do("copy")
    assert "no longer open" in award.do("give").result
    assert {c.table.characters[0].ledger.xp for _, c in party.library.readable()} == {90}


def test_a_tap_reads_one_campaign_and_no_roll(party):
    party.do(party.offered("as/"))
    campaigns(party).do("copy").open("ddj.encounter").do("party").do("start").do("next")
    stored = [name for name in party.reply["reads"] if not name.startswith(("drafts/", "shown/"))]
    assert stored == ["open/ddj", f"table/{party.stored['open/ddj']}"]


def test_undo_names_its_step_and_takes_back_no_other(party):
    party.do(f"remove/{party.table.characters[1].id}")
    undo = party.open("table.undo")
    assert "Removing a character · Boris" in undo.text
    Sitting("ddj.party", stored=party.stored).do("add")
    assert "no longer open" in undo.do(undo.offered("undo")).result
    assert len(party.table.characters) == 4


@pytest.mark.parametrize("verb", ["reveal", "forget"])
def test_revealing_or_dropping_a_secret_can_be_undone(party, verb):
    party.open("ddj.group").do("hidden", purpose="The trap").do(verb).undo()
    assert party.offered("reveal")
    assert "The trap" not in json.dumps(party.log)


def test_a_copy_is_offered_after_an_evenings_changes_until_one_leaves(party):
    assert "Save a copy" not in party.open("table.undo").text
    for _ in range(20):
        party.open("ddj.award").do("give", amount=1)
    assert "Save a copy" in party.open("table.undo").text
    party.open("table.backup").do("left/everything/share")
    assert "Save a copy" not in party.open("table.undo").text


@pytest.mark.parametrize(
    ("field", "keystrokes", "expected"),
    [
        ("hp", ["+", "+5"], 19),
        ("hp", ["−", "−5"], 9),
        ("hp", ["1", "12", "12-", "12-5"], 7),
        ("hp", ["-1", "-10", "-100"], 0),
        ("hp", ["+5", "+5 - 2"], 17),
        ("hp", ["1", "1x"], 14),
        ("dexterity", ["-", "-2"], -2),
        ("dexterity", ["+2"], 2),
        ("dexterity", ["-2+5"], 3),
    ],
)
def test_sums_in_a_number_field(party, field, keystrokes, expected):
    base = getattr(party.table.characters[0], field)
    for text in keystrokes:
        party.type(mira(party, field), text, visit="one", base=base)
    assert getattr(party.table.characters[0], field) == expected


def test_a_gain_typed_into_xp_adds_once_even_if_it_is_sent_again(party):
    for _ in range(2):
        party.type(mira(party, "xp"), "+1 400 XP", visit="one", base=90).do("add")
    assert party.table.characters[0].ledger.xp == 1490


@pytest.mark.parametrize("text", ["2d", "2dd6"])
def test_a_refused_formula_leaves_the_old_one_and_stays_as_a_draft(party, text):
    field = next(name for name in party.values if name.endswith("/bow/dice"))
    for length in range(1, len(text) + 1):
        party.type(field, text[:length], visit="one")
    assert (party.table.characters[0].weapons[0].dice, party.reply["accepted"]) == ("d6", False)
    party.stored[f"drafts/ddj/first/{field}"] = json.dumps({"text": text, "base": ""})
    party.type(mira(party, "hp"), "5")
    assert (party.values[field], "This is not saved" in party.text) == (text, True)


@pytest.mark.parametrize("by_file", [False, True])
def test_restoring_the_only_campaign_leaves_no_empty_one_behind(party, by_file):
    backup, table = party.export().encode(), party.table
    party.open("table.campaigns").do("delete")
    party.upload(backup).accept() if by_file else party.do("switch/first")
    assert (party.library.all_keys(), party.table) == (["ddj/first"], table)
    assert party.undo().table.characters == ()


def test_a_stand_in_that_was_rolled_in_stays(party):
    party.open("table.campaigns").do("delete").open("ddj.check").do("roll")
    assert len(party.open("table.campaigns").do("switch/first").library.all_keys()) == 2


def test_deleting_a_campaign_opens_the_one_that_was_changed_last(party):
    played = party.open("table.campaigns").do("new").open("ddj.party").do("add").table
    assert party.open("table.campaigns").do("copy").do("delete").table == played


def test_a_secret_is_logged_when_revealed_even_if_the_log_was_cleared(party):
    party.open("ddj.group").do("hidden", purpose="trap")
    party.stored = {name: text for name, text in party.stored.items() if name[:6] != "rolls/"}
    assert [(e["number"], e["record"]["label"]) for e in party.do("reveal").log] == [
        (number, "trap") for number in (5, 6, 7, 8)
    ]
    assert "trap" not in json.dumps(party.undo().log)


def damaged(party, change):
    data = json.loads(party.stored[FIRST])
    change(data)
    party.stored[FIRST] = json.dumps(data)
    return party.stored[FIRST]


def test_an_unknown_undo_label_shows_as_unknown_and_still_undoes(party):
    damaged(party, lambda data: data["step"].update(what="table.renamed_since"))
    assert "unknown" in party.open("table.undo").text.lower()
    assert party.undo().table.characters == ()


def test_a_change_to_everyone_adds_little_to_what_every_tap_carries():
    sitting = Sitting("ddj.party")
    for _ in range(20):
        sitting.do("sample")
    before = sitting.open("ddj.award").do("give").table
    size = len(sitting.stored[FIRST])
    sitting.do("take")
    assert len(sitting.stored[FIRST]) - size < 200
    assert sitting.undo().table == before


@pytest.mark.parametrize("step", [5, {"what": 1}])
def test_an_unreadable_step_is_dropped_and_locks_nobody_out(party, step):
    damaged(party, lambda data: data.update(step=step))
    assert (len(party.undo().table.characters), party.campaign().step) == (4, None)


@pytest.mark.parametrize("back", [5, [[["x", 9], 1]], "eJxLTEo", "ы"])
def test_an_unreadable_way_back_is_dropped_and_locks_nobody_out(party, back):
    entry = "journal/ddj/first/0"
    party.stored[entry] = json.dumps({**json.loads(party.stored[entry]), "back": back})
    assert (len(party.undo().table.characters), party.campaign().step) == (4, None)


def test_a_damaged_character_is_set_aside_before_anything_is_saved_over_it(party):
    text = damaged(party, lambda data: data["table"]["characters"][1].update(hp=1.5))
    assert "characters[1].hp" in party.open("table.backup").text
    assert "damaged" in party.open("ddj.party").do("add").open("table.undo").text
    (kept,) = (text for name, text in party.stored.items() if name.startswith("damaged/"))
    assert kept == text
    assert "1 character added" in party.upload(kept.replace("1.5", "15").encode()).accept().result


def spoil_the_bow(campaign):
    campaign["table"]["characters"][0]["weapons"][0]["dice"] = "d6+"


def test_a_damaged_attack_costs_only_itself_and_comes_back_repaired(party):
    whole, *others = party.table.characters
    text = damaged(party, spoil_the_bow)
    assert party.table.characters == (replace(whole, weapons=whole.weapons[1:]), *others)
    assert "characters[0].weapons[0]" in party.open("table.backup").text
    party.open("ddj.party").do("add").upload(text.replace("d6+", "d6").encode())
    party.accept(**{f"choice-0-take-characters-{whole.id}": "theirs"})
    assert set(party.table.characters[0].weapons) == set(whole.weapons)


def test_an_attack_that_is_damaged_in_a_file_does_not_remove_the_one_here(party):
    before, file = party.table, json.loads(party.export())
    spoil_the_bow(file["campaigns"][0])
    assert "weapons[0]" in party.upload(json.dumps(file).encode()).text
    assert party.accept().table == before


@pytest.mark.parametrize("text", ["{broken", "", '{"version": 4}', '{"version": 3}', "[" * 9999])
def test_an_unreadable_campaign_is_offered_and_never_overwritten(text):
    stored = {FIRST: text, "open/ddj": "ddj/first"}
    sitting = Sitting("ddj.party", stored=dict(stored)).do("sample")
    assert f'data-rescue="{FIRST}"' in sitting.html
    assert "would overwrite" in sitting.upload(V1["ddj"].encode()).text
    assert "not in the file" in sitting.do("left/everything/download").result
    campaigns(sitting).type("edit/notes", "x").do("delete")
    assert sitting.stored == stored
    assert sitting.open("ddj.check").do("who", who="x").do("roll").rolls


def test_the_log_copies_as_plain_text():
    entries = [json.dumps(entry) for entry in json.loads(V1["log"])["rolls"][:2]]
    copy = Sitting("ui.roll").ask({"ask": "log_text", "entries": entries}).reply["copy"]
    assert re.sub("[\u2068\u2069]", "", copy).replace("\xa0", " ").splitlines() == [
        "1. сила · 4d6kh3 → [4 + 6 + 3; dropped: 1] = 13",
        "2. Check · d20+2 → [20] + 2 = 22 (critical success) · Success · difficulty 12, margin 10"
        " · Can’t be rerolled. Any extra effect is up to the GM. (undone)",
    ]


@pytest.mark.parametrize(
    "draw",
    [lambda call: call.fill("a", "b"), lambda call: call.do(NameCampaign("x"))],
)
def test_drawing_can_change_nothing(draw):
    with pytest.raises(RuntimeError, match="Drawing changes nothing"):
        run(Call(Tool("ddj.check", draw), Words("en")))


@pytest.mark.parametrize(("text", "slots"), [("+50", 6), ("140", 5)])
def test_xp_typed_as_a_gain_brings_its_level_and_typed_as_a_total_does_not(party, text, slots):
    character = party.type(mira(party, "xp"), text).table.characters[0]
    assert (character.ledger.xp, character.inventory_slots) == (140, slots)


def test_undoing_the_deletion_of_the_only_campaign_leaves_no_empty_one(party):
    campaigns(party).type("edit/name", "Islands").do("delete").undo()
    assert names(party) == ["Islands"]


def test_undoing_a_restore_never_leaves_the_reader_playing_in_the_bin(party):
    campaigns(party).do("delete").do("switch/first").undo()
    assert (party.campaign().deleted, party.table.characters) == (False, ())
    party.open("ddj.party").do("add")
    assert len(json.loads(party.export())["campaigns"][0]["table"]["characters"]) == 1


@pytest.mark.parametrize("action", ["erase/first", "switch/first"])
def test_undo_stops_offering_a_deletion_that_it_cannot_take_back(party, action):
    campaigns(party).type("edit/name", "Islands").do("new")
    other = party.stored["open/ddj"].partition("/")[2]
    party.do("switch/first").do("delete").do(action).do(f"switch/{other}")
    assert "Deleting" not in party.open("table.undo").text


def test_a_refused_draft_never_passes_for_saved(party):
    field = mira(party, "hp")
    draft = {"text": "5", "base": "14", "refused": True}
    party.stored[f"drafts/ddj/first/{field}"] = json.dumps(draft)
    assert (party.do().values[field], "This is not saved" in party.text) == ("5", True)
    del party.stored[f"drafts/ddj/first/{field}"]
    assert party.type(field, "+5", base="?").table.characters[0].hp == 19


@pytest.mark.parametrize("page", ["known", "0"])
def test_a_campaign_whose_journal_is_damaged_is_still_exported(party, page):
    party.stored[f"journal/ddj/first/{page}"] = "5"
    assert Sitting("table.backup").upload(party.export().encode()).accept().table == party.table


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.update(joined=1),
        lambda data: data["table"]["fight"].update(
            unclaimed=[{"xp": 5, "loot": "", "heroes": [1]}]
        ),
        lambda data: data.update(weather="rain"),
        lambda data: data["table"].update(weather="rain"),
        lambda data: data["table"].update(bestiary=None),
        lambda data: data["table"].pop("fight"),
        lambda data: data["table"]["characters"].append(data["table"]["characters"][0]),
    ],
)
def test_damage_outside_the_characters_costs_none_of_them(party, spoil):
    characters = party.table.characters
    damaged(party, spoil)
    assert party.table.characters == characters
    assert "data-rescue" in party.open("table.backup").html


@pytest.mark.parametrize("junk", ["{", "5", "[" * 9999])
def test_junk_from_a_link_in_a_hidden_field_is_passed_over(party, junk):
    assert (
        party.open("ddj.check").do(preset="dexterity", **{"screen-state": junk}).values["modifier"]
        == "3"
    )
