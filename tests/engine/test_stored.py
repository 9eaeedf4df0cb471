import json
from dataclasses import replace
from pathlib import Path

import pytest

from rulebook.api import handle
from rulebook.stored.reading import VERSION
from tests.support.sitting import Sitting

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPORT = (FIXTURES / "v1/export.json").read_text("utf-8")
TODAY = EXPORT.replace('"mark":', '"counts_as": null, "mark":')  # with the fields added since
RELEASED = range(1, VERSION + 1)


def fresh():
    return Sitting("table.backup")


def stored_by(version):
    names = ("ddj", "3d6", "log", "values")
    return {name: (FIXTURES / f"v{version}/{name}.json").read_text("utf-8") for name in names}


@pytest.mark.parametrize("version", RELEASED)
def test_what_a_released_version_stored_opens_whole(version):
    sitting = Sitting("ddj.encounter", stored=stored_by(version))
    assert "Round 1" in sitting.text
    assert sitting.offered("step/dodge")
    assert json.loads(sitting.export()) == json.loads(TODAY)
    sitting.open("ddj.party")
    while sitting.save().history:
        assert "Undone" in sitting.do("undo").result
    assert sitting.table.characters == ()


@pytest.mark.parametrize("version", RELEASED)
def test_what_a_released_version_exported_imports_whole(version):
    content = (FIXTURES / f"v{version}/export.json").read_bytes()
    assert json.loads(fresh().upload(content).export()) == json.loads(TODAY)


def test_the_log_copies_as_plain_text():
    entries = [json.dumps(entry) for entry in json.loads(EXPORT)["log"]["rolls"][:2]]
    reply = handle(json.dumps({"ask": "log_text", "language": "en", "entries": entries}))
    assert json.loads(reply)["copy"].replace("\xa0", " ").splitlines() == [
        "1. сила · 4d6kh3 → [4 + 6 + 3; dropped: 1] = 13",
        "2. Check · d20+2 → [20] + 2 = 22 (critical success) · Success · difficulty 12, margin 10"
        " · A critical can’t be rerolled. Any extra effect is up to the GM. (undone)",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_imports(encoding):
    content = EXPORT.replace("\n", "\r\n").encode(encoding)
    assert json.loads(fresh().upload(content).export()) == json.loads(TODAY)


def changed(path, value):
    data = json.loads(EXPORT)
    holder = data
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return json.dumps(data).encode()


HERO = ["ddj", "table", "characters", 1]
BAD_FILES = {
    "ddj.table.characters[1].hp: Expected a whole number": changed([*HERO, "hp"], "7"),
    "ddj.table.characters[1].luck: Use a number": changed([*HERO, "luck"], 5000),
    "ddj.table.characters[1].mana: There is no such field": changed([*HERO, "mana"], 1),
    "ddj.table.characters[1].weapons[0]: You can’t divide": changed(
        [*HERO, "weapons", 0, "dice"], "d6/0"
    ),
    "ddj.table.fight: Nobody has the id": changed(["ddj", "table", "fight", "current"], "x"),
    "log.rolls[0].record.title": changed(["log", "rolls", 0, "record", "title"], 7),
    "newer edition": changed(["version"], VERSION + 1),
    "not valid JSON: see line": EXPORT[:900].encode(),
    "not Unicode": EXPORT.encode("cp1251", "replace"),
    "nested more than": b"[" * 200_000,
    "far too long": b'{"version": 1' + b"0" * 9999 + b"}",
    "not a Rulebook save": b"[]",
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_names_the_field_and_changes_nothing(message):
    sitting = fresh().upload(BAD_FILES[message])
    assert message in sitting.result
    assert sitting.stored == {}


def test_an_import_adds_and_never_replaces():
    sitting = fresh().upload(EXPORT.encode())
    mira, *others = sitting.table.characters
    sitting.open("ddj.party").type(f"edit/{mira.id}/hp", "1")
    for _ in range(2):
        sitting.upload(EXPORT.encode())
    *kept, copy = sitting.table.characters
    assert kept == [replace(mira, hp=1), *others]
    assert (copy.name, copy.hp) == (f"{mira.name} (2)", mira.hp)
    assert json.loads(sitting.stored["log"]) == json.loads(TODAY)["log"]


@pytest.mark.parametrize("text", ["{broken", "", '{"version": 2}', '{"version": 1}', "[" * 9999])
def test_unreadable_data_is_offered_and_never_overwritten(text):
    sitting = Sitting("ddj.party", stored={"ddj": text}).do("sample")
    assert 'data-rescue="ddj"' in sitting.html
    assert "would overwrite" in sitting.upload(EXPORT.encode()).result
    assert "ddj" not in json.loads(sitting.export())
    assert sitting.open("ddj.check").do("who", who="x").do("roll").rolls
    assert sitting.stored == {"ddj": text}


def test_an_import_neither_drops_a_secret_silently_nor_revives_a_settled_one():
    busy = Sitting("ddj.party").do("sample").open("ddj.group").do("hidden")
    assert "secret check is waiting" in busy.upload(EXPORT.encode()).result

    settled = fresh().upload(EXPORT.encode()).open("ddj.group")
    rolled = {**json.loads(settled.stored["log"])["rolls"][0], "tap": settled.save().secret.tap}
    settled.stored["log"] = json.dumps({"version": 1, "rolls": [rolled]})
    assert settled.do("forget").upload(EXPORT.encode()).save().secret is None


def test_an_imported_log_always_exports_again():
    sitting = fresh().upload(changed(["log", "rolls", 0, "number"], 10**12))
    assert "log" in json.loads(sitting.export())
