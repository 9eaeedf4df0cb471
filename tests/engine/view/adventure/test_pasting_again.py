"""A second paste brings what changed at the source, loses no edit, and doubles nothing."""

import random
import re

import pytest

from tests.support.sitting import Sitting

GATE = "# Gate\n\nA guard sleeps here.\n\nThe key is under the mat."
YARD = "# Yard\n\nA well with a broken chain."
BOTH = f"{GATE}\n\n{YARD}"
AWAKE = BOTH.replace("sleeps", "paces")
NOTE = BOTH.replace("here.", "here.\n\nMira bribed him.")


def previewed(gm, text):
    return gm.open("3d6.adventure").do("paste").do(pasted=text)


def pasted(gm, text):
    return previewed(gm, text).do(gm.offered("accept/"), pasted=text)


def edited(first, here):
    return pasted(Sitting("3d6.adventure"), first).open("table.notes").type("edit/notes", here)


def yard(text, title="Court"):
    return text.replace("# Yard", f"# {title}")


@pytest.mark.parametrize(
    ("here", "again", "expected"),
    [
        (BOTH, AWAKE, AWAKE),
        (NOTE, BOTH, NOTE),
        (AWAKE, BOTH, AWAKE),
        (NOTE, AWAKE, NOTE.replace("sleeps", "paces")),
        (BOTH, yard(BOTH), yard(BOTH)),
        (BOTH, yard(BOTH).replace("broken", "long"), yard(BOTH).replace("broken", "long")),
        (yard(BOTH), AWAKE, yard(AWAKE)),
        (yard(BOTH), yard(BOTH, "Garden"), yard(BOTH)),
        (yard(BOTH), YARD, yard(BOTH)),
        (BOTH, f"{GATE}\n\n# Hall\n\nDust.\n\n{YARD}", f"{GATE}\n\n# Hall\n\nDust.\n\n{YARD}"),
        (f"Mine\n\n{BOTH}", f"# Road\n\n{AWAKE}", f"Mine\n\n# Road\n\n{AWAKE}"),
        (BOTH, "# Yard\n\nOnly nettles.", f"{GATE}\n\n# Yard\n\nOnly nettles."),
        (
            BOTH,
            "# Sea\n\nSalt.\n\n# Yard\n\nShips.",
            f"{BOTH}\n\n# Sea\n\nSalt.\n\n# Yard\n\nShips.",
        ),
        (
            BOTH.replace("sleeps", "snores"),
            AWAKE,
            AWAKE.replace("A guard", "A guard snores here.\n\nA guard"),
        ),
    ],
)
def test_what_a_second_paste_leaves(here, again, expected):
    gm = edited(BOTH, here)
    assert pasted(gm, again).notes == expected
    assert pasted(gm, again).notes == expected


def test_a_text_with_no_heading_is_updated_too():
    plain = GATE.removeprefix("# Gate\n\n")
    gm = pasted(pasted(Sitting("3d6.adventure"), YARD), plain)
    assert pasted(gm, f"{plain}\nA dog.").notes == f"{YARD}\n\n# Notes\n\n{plain}\nA dog."


def test_another_adventure_with_numbered_scenes_comes_after():
    first, second = (
        "Scene 1\nMice in the barn.\n\nScene 2\nCats.",
        "Scene 1\nPirates.\n\nScene 2\nGold.",
    )
    assert pasted(edited(first, first), second).notes == f"{first}\n\n{second}"


def test_a_paste_that_was_undone_can_be_made_again():
    gm = edited(BOTH, BOTH.replace("sleeps", "snores"))
    after = pasted(gm, AWAKE).notes
    assert pasted(gm.undo(), AWAKE).notes == after


def test_another_device_keeps_every_line_and_can_replace_a_scene_instead():
    gm = Sitting("table.notes", game="3d6").type("edit/notes", NOTE)
    assert re.search("stay:.*sleeps.*bribed", previewed(gm, AWAKE).text)
    way = re.search('name="(way-[^"]+)"', gm.html)[1]
    assert re.search("go,.*sleeps.*bribed", gm.do(pasted=AWAKE, **{way: "replace"}).text)
    assert gm.do(gm.offered("accept/"), pasted=AWAKE).notes == AWAKE
    assert {*NOTE.split("\n"), *AWAKE.split("\n")} == set(
        pasted(gm.undo(), AWAKE).notes.split("\n")
    )


def test_random_edits_on_both_sides_keep_each_new_line_once():
    dice = random.Random(20)

    def line():
        return " ".join(dice.randbytes(3).hex() for _ in range(4))

    def changed(lines):
        lines = list(lines)
        for _ in range(3):
            at = dice.randrange(1, len(lines))
            if lines[at].startswith("#"):
                lines[at] = f"# {line()}" if dice.random() < 0.5 else lines[at]
            else:
                lines[at : at + dice.randint(0, 1)] = [line()] * dice.randint(0, 1)
        return lines

    for _ in range(40):
        first = [f"# {line()}" if n % 9 == 0 else line() for n in range(36)]
        here, again = changed(first), changed(first)
        gm = edited("\n\n".join(first), "\n\n".join(here))
        lines = pasted(gm, "\n\n".join(again)).notes.split("\n\n")
        wanted = {*here, *again} - {each for each in first if each not in here or each not in again}
        assert sorted(n for n in lines if n[0] != "#") == sorted(n for n in wanted if n[0] != "#")
        assert sum(n[0] == "#" for n in lines) == 4
