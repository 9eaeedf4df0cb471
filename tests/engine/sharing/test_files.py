"""Files and links between devices."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from rulebook.stored.log import LOG_LENGTH
from tests.support.devices import Device
from tests.support.released import FIXTURES, V1_EXPORT, holds_all_of_v2
from tests.support.sitting import Sitting


def send(source, target, **choices):
    return target.upload(source.export().encode()).accept(**choices)


def set_field(sitting, field, text, index=0):
    who = sitting.open("ddj.party").table.characters[index].id
    return sitting.type(f"edit/{who}/{field}", text, visit=sitting.tap)


def party_of(sitting):
    return [(character.name, character.hp) for character in sitting.table.characters]


@pytest.fixture
def phone():
    return Device().press("sample")


@pytest.fixture
def laptop(phone):
    return phone.copy()


def test_eight_trips_leave_one_character_with_the_latest_hp(phone, laptop):
    for hp in range(8):
        here, there = (phone, laptop) if hp % 2 else (laptop, phone)
        assert party_of(send(set_field(here, "hp", hp), there))[0] == ("Mira", hp)
    assert (
        party_of(phone)
        == party_of(laptop)
        == [("Mira", 7), ("Boris", 20), ("Lada", 12), ("Tim", 14)]
    )
    assert laptop.campaign().chosen == laptop.table.characters[0].id


def test_nothing_changes_before_the_yes_and_the_preview_tells_each_change(phone, laptop):
    set_field(laptop, "hp", 9).do("add")
    before = dict(phone.stored)
    phone.upload(laptop.export().encode())
    assert "5 damage" in phone.text
    assert "New character: Character 5" in phone.text
    assert "Boris" not in phone.text
    assert "data-accept" not in phone.do("decline").html
    assert phone.stored == before


def test_what_was_undone_or_refused_is_no_newer_than_it_was(phone, laptop):
    set_field(laptop, "armour", 16)
    set_field(laptop, "max_hp", 22).open("ddj.encounter").do(laptop.offered("begin"))
    mira = phone.open("ddj.party").table.characters[0].id
    phone.do(f"remove/{mira}").undo()
    for text in ("2", "2o"):
        phone.type(f"edit/{mira}/max_hp", text, visit="one")
    phone.open("ddj.encounter").do(phone.offered("begin")).undo()
    wanted = laptop.table
    assert send(phone, laptop).table == wanted
    assert send(laptop, phone).table == wanted


def test_an_undo_reaches_the_device_that_already_has_the_change(phone, laptop):
    before = phone.table
    set_field(phone, "hp", 3).open("ddj.encounter").do(phone.offered("begin"))
    send(phone, laptop)
    assert send(laptop, phone.undo().undo()).table == before
    assert send(phone, laptop).table == before


def test_a_slow_clock_does_not_undo_one_change_with_another(phone, laptop):
    Sitting.clock -= 10**9
    set_field(set_field(phone, "hp", 3), "armour", 16).undo()
    Sitting.clock += 10**9
    mira = send(phone, laptop).table.characters[0]
    assert (mira.hp, mira.armour) == (3, 12)


def lines(text):
    return sorted(text.splitlines())


def write_notes(sitting, text):
    return sitting.open("table.campaigns").type("edit/notes", text, visit=sitting.tap)


def test_notes_written_on_both_devices_keep_both_but_a_later_rewrite_replaces(phone, laptop):
    send(write_notes(phone, "inn"), laptop)
    write_notes(laptop, "inn\nduke")
    assert lines(send(write_notes(phone, "inn\nrope"), laptop).notes) == ["duke", "inn", "rope"]
    assert send(laptop, phone).notes == laptop.notes
    write_notes(write_notes(phone, "inn"), "castle")
    assert send(phone, laptop).notes == "castle"
    older = write_notes(phone, "castle\nmoat").export().encode()
    write_notes(laptop, "castle\ngate").upload(older).accept()
    assert lines(laptop.notes) == ["castle", "gate", "moat"]
    assert write_notes(laptop, "ruin").upload(older).accept().notes == "ruin"


def test_a_line_removed_there_does_not_take_a_line_added_here_with_it(phone, laptop):
    send(write_notes(phone, "inn\nrope"), laptop)
    write_notes(laptop, "inn\nrope\nduke")
    assert "duke" in send(write_notes(phone, "inn"), laptop).notes


def send_sheet(source, target):
    return (
        target.open("table.backup")
        .do("preview", link=source.link_to(source.table.characters[0].id))
        .accept()
    )


def sheet_notes(sitting):
    return sitting.table.characters[0].notes


@pytest.mark.parametrize("carry", [send, send_sheet])
def test_a_sheets_notes_written_on_both_devices_keep_both(phone, laptop, carry):
    carry(set_field(phone, "notes", "inn"), laptop)
    set_field(laptop, "notes", "inn\nduke")
    set_field(set_field(phone, "notes", "inn\nrope"), "hp", "3")
    assert lines(sheet_notes(carry(phone, laptop))) == ["duke", "inn", "rope"]
    assert party_of(laptop) == party_of(phone)
    merged = laptop.table
    assert carry(phone, laptop).table == merged
    assert lines(sheet_notes(carry(laptop, phone))) == ["duke", "inn", "rope"]


@pytest.mark.parametrize("carry", [send, send_sheet])
@pytest.mark.parametrize("rewrites", [1, 30])
def test_a_sheets_notes_rewritten_on_one_device_replace_the_old(phone, laptop, carry, rewrites):
    carry(set_field(laptop, "notes", "99 arrows"), phone)
    for left in reversed(range(rewrites)):
        set_field(phone, "notes", f"{left} arrows")
    assert sheet_notes(carry(phone, laptop)) == "0 arrows"


@pytest.mark.parametrize("carry", [send, send_sheet])
def test_notes_whose_import_was_undone_there_do_not_count_as_rewritten(phone, laptop, carry):
    carry(set_field(phone, "notes", "inn"), laptop)
    carry(set_field(phone, "notes", "inn\nrope"), laptop).undo()
    set_field(laptop, "notes", "inn\nduke")
    assert lines(sheet_notes(carry(laptop, phone))) == ["duke", "inn", "rope"]


def test_notes_too_long_to_join_lose_no_text(phone, laptop):
    set_field(laptop, "notes", "a" * 3000)
    laptop.take(set_field(phone, "notes", "b" * 3000).export())
    assert "5,000" in laptop.previewed
    (left_out,) = {"a" * 3000, "b" * 3000} - {sheet_notes(laptop)}
    assert left_out in laptop.previewed


def test_a_character_removed_there_is_named_and_stays_if_the_reader_says(phone, laptop):
    before = phone.table
    file = phone.on().press(f"remove/{before.characters[-1].id}").export()
    assert laptop.take(file).table == phone.table
    assert laptop.undo().take(file, "Tim leaves the party").table == before
    assert send(laptop, phone).table == before


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda table: table["bestiary"][0].update(mana=5), "“Goblin”"),
        (lambda table: table["characters"][1].update(mana=5), "“Boris”"),
        (lambda table: table["characters"][1]["weapons"][0].pop("id"), "“Boris · Sword”"),
        (lambda table: table["fight"]["npcs"][0]["weapons"][0].update(dice="2d"), "· Knife”"),
    ],
)
def test_damage_in_a_file_takes_nothing_from_what_is_here(phone, laptop, spoil, named):
    send(phone.open("ddj.encounter").do(phone.offered("begin")), laptop)
    before, whole = laptop.table, phone.open("ddj.encounter").do("next").export()
    file = {**json.loads(whole), "comment": "my backup"}
    spoil(file["campaigns"][0]["table"])
    assert named in laptop.upload(json.dumps(file).encode()).text
    after = laptop.accept().table
    assert (after.combatants, after.encounters) == (before.combatants, before.encounters)
    assert laptop.upload(whole.encode()).accept().table == phone.table


def test_each_side_keeps_the_fields_that_it_changed_last(phone, laptop):
    set_field(phone, "notes", "owes 5 gold")
    mira = send(set_field(laptop, "hp", 9), phone).table.characters[0]
    assert (mira.hp, mira.notes) == (9, "owes 5 gold")


@pytest.mark.parametrize(
    ("take", "expected"),
    [
        ("mine", [("Mira", 3)]),
        ("theirs", [("Mira", 14)]),
        ("both", [("Mira", 3), ("Mira (2)", 14)]),
    ],
)
def test_with_no_journal_the_reader_chooses_once(phone, take, expected):
    older = json.dumps({**json.loads(phone.export())["campaigns"][0], "journal": {}}).encode()
    choice = {f"choice-0-take-characters-{set_field(phone, 'hp', 3).table.characters[0].id}": take}
    phone.upload(older).accept(**choice)
    assert [sheet for sheet in party_of(phone) if "Mira" in sheet[0]] == expected
    before = dict(phone.stored)
    assert "Nothing changed" in phone.upload(older).accept().result
    assert phone.stored == before


def test_two_identical_guards_stay_two(phone):
    for index in (4, 5):
        set_field(phone.open("ddj.party").do("add"), "name", "Guard", index)
    assert len(send(phone, send(phone, phone)).table.characters) == 6


def test_a_file_edited_by_hand_counts_as_newer(phone):
    assert phone.upload(phone.export().replace('"hp": 14', '"hp": 1', 1).encode()).accept()
    assert party_of(phone)[0] == ("Mira", 1)


def test_an_older_file_brings_back_no_one_who_was_removed_unless_everyone_was(phone):
    backup = phone.export().encode()
    for character in phone.table.characters:
        assert len(phone.upload(backup).accept().table.characters) <= 4
        assert character in phone.table.characters
        phone.open("ddj.party").do(f"remove/{character.id}")
        assert (character in phone.upload(backup).accept().table.characters) == (
            character.name == "Tim"
        )


def test_an_older_file_neither_revives_a_fight_nor_drops_or_revives_a_secret(phone):
    before_secret = phone.open("ddj.encounter").do("party").do("start").export().encode()
    phone.open("ddj.encounter").do("end").open("ddj.group").do("hidden", purpose="The trap")
    with_secret = phone.export().encode()
    phone.upload(before_secret)
    assert (phone.accept().table.fight.order, bool(phone.campaign().secret)) == ((), True)
    phone.open("ddj.group").do("forget").upload(with_secret)
    assert "The trap" not in phone.html
    assert phone.accept().campaign().secret is None


def test_a_fight_and_a_secret_go_on_at_the_other_device(phone, laptop):
    phone.open("ddj.encounter").do("party").do("start").open("ddj.group").do(
        "hidden", purpose="Trap"
    )
    send(phone, laptop).open("ddj.encounter").do("next").open("ddj.group").do("reveal")
    assert (send(laptop, phone).table, phone.campaign().secret) == (laptop.table, None)
    assert [entry["record"] for entry in phone.log] == [entry["record"] for entry in laptop.log]


def test_a_strangers_file_leaves_my_fight_alone_and_is_kept_apart(phone):
    fight = phone.open("ddj.encounter").do("party").do("start").table.fight
    stranger = Sitting("ddj.party").do("sample").open("ddj.encounter").do("enemies").do("start")
    assert (send(stranger, phone).table.fight, len(phone.table.characters)) == (fight, 4)
    assert [len(c.table.characters) for _, c in phone.library.readable()] == [4, 4]
    assert "Nothing changed" in send(stranger, phone).result


def test_one_undo_takes_back_the_whole_import_in_both_games(phone):
    phone.do(phone.offered("as/"))
    table, log = phone.table, phone.log
    phone.upload(V1_EXPORT.encode()).accept()
    assert len(phone.campaign("3d6").table.characters) == 2
    phone.undo()
    assert (phone.table, phone.log, phone.campaign("3d6").is_blank) == (table, log, True)
    assert not [name for name in phone.stored if name.startswith("values/")]
    phone.upload(V1_EXPORT.encode()).accept()
    assert sum(len(c.table.characters) for _, c in phone.library.readable()) == 10


def test_undoing_an_import_spares_a_game_that_has_changed_since(phone):
    phone.upload(V1_EXPORT.encode()).accept().open("3d6.party").do("add")
    assert "left as it is: 3d6" in phone.open("ddj.party").undo().undone
    assert (len(phone.table.characters), len(phone.campaign("3d6").table.characters)) == (4, 3)


def test_a_yes_counts_only_for_the_differences_that_were_shown(phone, laptop):
    phone.upload(set_field(laptop, "hp", 9).export().encode())
    set_field(Sitting("ddj.party", stored=phone.stored), "hp", 5)  # another tab
    assert "has just changed" in phone.do(phone.offered("accept")).result
    assert party_of(phone)[0] == ("Mira", 5)


@pytest.mark.parametrize(
    ("later", "said", "taken"),
    [(10**6, "The oldest will go for good: 3", 3), (-1, "left out: 3", 0)],
)
def test_a_full_log_takes_a_files_later_rolls_and_leaves_out_older_ones(phone, later, said, taken):
    (own,), file = phone.do(phone.offered("as/")).log, json.loads(phone.export())
    phone.stored |= {f"rolls/ddj/first/t{n}/0": json.dumps(own) for n in range(LOG_LENGTH - 1)}
    rolls = [{**own, "tap": f"new{n}", "time": own["time"] + later} for n in range(3)]
    file["campaigns"][0]["rolls"] = rolls
    assert said in phone.upload(json.dumps(file).encode()).text
    assert [roll["came_after"] for roll in phone.accept().log if "new" in roll["tap"]] == [
        1
    ] * taken


def test_a_file_holds_one_campaign_or_everything_and_claims_nothing_by_itself(phone):
    phone.open("3d6.party").do("sample")
    games = [c["game"] for c in json.loads(phone.export())["campaigns"]]
    (one,) = json.loads(phone.export("export/campaign/download"))["campaigns"]
    assert (games, one["game"]) == (["3d6", "ddj"], "3d6")
    assert "No copy has left" in phone.text
    assert "A copy last left" in phone.do("left/campaign/download").text
    assert phone.campaign("ddj").copied == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_2_imports_whole_even_from_notepad(encoding):
    text = (FIXTURES / "v2/export.json").read_text("utf-8")
    sitting = Sitting("table.backup").upload(text.replace("\n", "\r\n").encode(encoding))
    assert holds_all_of_v2(sitting.accept().export())


def changed(path, value):
    data = json.loads(V1_EXPORT)
    holder = data
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return json.dumps(data).encode()


HERO = ["ddj", "table", "characters", 1]
BAD_RECORDS = {
    "characters[1].hp: Expected a whole number": changed([*HERO, "hp"], "7"),
    "characters[1].armour: Expected a whole number": changed([*HERO, "armour"], 14.0),
    "characters[1].luck: Use a number": changed([*HERO, "luck"], 5000),
    "characters[1].mana: There is no such field": changed([*HERO, "mana"], 1),
    "characters[1].weapons: Expected a list": changed([*HERO, "weapons"], 5),
    "characters[1]: Expected an object": changed(HERO, 5),
}


@pytest.mark.parametrize("message", BAD_RECORDS)
def test_a_bad_record_is_named_and_costs_only_itself(message):
    Sitting("table.backup").upload(V1_EXPORT.encode())  # no cache may vouch for the next one
    sitting = Sitting("table.backup").upload(BAD_RECORDS[message])
    assert message in sitting.text
    assert [name for name, _ in party_of(sitting.accept())] == ["Мира", "Лада", "Тим"]
    assert "Round 1" in sitting.open("ddj.encounter").text


@pytest.mark.parametrize(
    "content",
    [
        changed(["log", "rolls", 1, "record", "figures", 0, "name"], ""),
        changed(["log", "rolls", 1, "record", "title"], "../../x.y"),
        changed(
            ["ddj", "secret", "records", 0, "throws", 0],
            {**dict.fromkeys(("who", "role", "mark"), ""), "formula": "5", "faces": []},
        ),
        changed(["ddj", "secret", "records", 0, "throws"], []),
    ],
    ids=["nameless figure", "unknown title", "secret without dice", "secret without throws"],
)
def test_an_odd_record_imports_and_draws(content):
    sitting = Sitting("table.backup").upload(content).accept()
    assert "Борис" in sitting.open("ddj.group").result
    assert "Ловушка" in sitting.do("reveal").result
    entries = [json.dumps(entry) for entry in sitting.log]
    assert len(sitting.ask({"ask": "log", "entries": entries}).reply["entries"]) == len(entries)


BAD_FILES = {
    "newer edition": b'{"version": 4}',
    "not valid JSON: see line": V1_EXPORT[:900].encode(),
    "not Unicode": V1_EXPORT.encode("cp1251", "replace"),
    "nested more than": b"[" * 200_000,
    "far too long": b'{"version": 1' + b"0" * 9999 + b"}",
    "not a Rulebook save": b"[]",
    "nothing to import": b'{"version": 2}',
    "“mana” does not belong": b'{"version": 2, "mana": 1}',
    "campaigns[0].game: Expected one of": b'{"version": 2, "campaigns": [{"game": "chess"}]}',
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_names_the_cause_and_offers_nothing(message):
    sitting = Sitting("table.backup").upload(BAD_FILES[message])
    assert message in sitting.result
    assert (sitting.stored, sitting.offered("accept")) == ({}, None)


def test_a_link_brings_the_same_as_a_file(phone):
    link = phone.open("table.backup").do("link").link
    other = Sitting("table.backup").do("preview", link=f"Here you are: https://a.b/{link}. Bye")
    assert other.accept().table == phone.table


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        *((lambda link, cut=cut: link[:-cut], "cut off") for cut in (1, 2, 3, 4, 200)),
        (lambda link: link[:-9] + "AAAAAAAAA", "changed on its way"),
        (lambda link: link.partition("#")[0], "no “#data=”"),
        (lambda _: "#data=AAAA" + urlsafe_b64encode(zlib.compress(b" " * 2**25)).decode(), "2 MB"),
    ],
)
def test_a_spoilt_link_names_the_cause_and_changes_nothing(phone, spoil, cause):
    other = Sitting("table.backup").do(
        "preview", link=spoil(phone.open("table.backup").do("link").link)
    )
    assert (cause in other.result, other.stored) == (True, {})


def test_a_copy_of_a_campaign_is_never_taken_for_its_source(phone, laptop):
    backup = phone.export().encode()
    set_field(phone.open("table.campaigns").do("copy"), "hp", 1)
    laptop.upload(phone.export("export/campaign/download").encode()).accept()
    hit_points = {c.name: c.table.characters[0].hp for _, c in laptop.library.readable()}
    assert hit_points == {"": 14, "My campaign 2": 1}
    laptop.open("table.campaigns").type("edit/name", "Islands")
    laptop.stored = {n.replace("ddj/first", "ddj/z"): text for n, text in laptop.stored.items()}
    laptop.stored["open/ddj"] = "ddj/z"
    assert "Islands" in laptop.upload(backup).text


def test_undoing_an_import_that_opened_a_new_campaign_leads_back_to_the_old_one(phone):
    link = Device().open("table.campaigns").write("edit/name", "Islands").invitation()
    table = phone.table
    assert phone.open("table.backup").do("preview", link=link).accept().campaign().name == "Islands"
    assert (phone.undo().table, phone.library.all_keys()) == (table, ["ddj/first"])


@pytest.mark.parametrize("values", [{"file": "x"}, {"file": "я"}, {"file": "", "file_size": "x"}])
@pytest.mark.parametrize("action", ["", "preview"])
def test_an_address_that_poses_as_a_file_is_refused(values, action):
    assert "holds nothing" in Sitting("table.backup").do(action, **values).text
