"""Links and files, as chats, mail programs and editors hand them on."""

import json
import random
import re

import pytest

from rulebook.sharing.carriers import file, link
from tests.support.cases import CASES_FOLDER
from tests.support.sitting import Sitting

# Written by commit 995d272. It has __ and -- in it.
RELEASED = json.loads((CASES_FOLDER / "released-link.json").read_bytes())
LINK = RELEASED["link"]


def broken(by, every=70):
    return by.join(re.findall(f".{{1,{every}}}", LINK))


MANGLED = {
    "untouched": LINK,
    "wrapped": broken("\n"),
    "wrapped inside the mark": broken("\r\n", every=3),
    "spaces": broken(" "),
    "quoted": "> " + broken("\n> "),
    "quoted in HTML": broken("\n&gt; "),
    "zero-width spaces": broken("\u200b"),
    "soft hyphens": broken("\u00ad"),
    "direction marks": broken("\u200e\u2060\ufeff"),
    "in the address bar": broken("%20%3E%20%E2%80%8B"),
    "escaped =": LINK.replace("=", "%3D"),
    "escaped twice": LINK.replace("#", "%2523").replace("=", "%253d"),
    "escaped for Markdown": LINK.replace("_", "\\_"),
    "smart dashes": LINK.replace("--", "—"),
    "among words": f"Вот она, 100% моя:\n<{LINK}>\nSee you at 7 = #friday",
    "in a fence": f"```\n{LINK}\n```",
    "after its own shortened caption": f"[{LINK[:80]}…]({LINK})",
}


def pasted(text):
    return Sitting("table.backup").do("preview", link=text)


def picked(text):
    return Sitting("table.backup").upload(text.encode())


def from_notepad(text):
    return Sitting("table.backup").upload(text.encode("utf-16"))


@pytest.mark.parametrize("bring", [pasted, picked, from_notepad])
@pytest.mark.parametrize("how", MANGLED)
def test_a_whole_link_opens_whatever_was_put_into_it(bring, how):
    (hero,) = bring(MANGLED[how]).accept().table.characters
    assert (hero.name, hero.notes) == (RELEASED["name"], RELEASED["notes"])


@pytest.mark.parametrize("bring", [pasted, picked])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (broken("\n> ")[:-100] + "\nBye", "cut off"),
        (broken("\n")[:-30] + "A" * 30, "changed on its way"),
    ],
    ids=["cut", "altered"],
)
def test_a_wrapped_link_that_is_not_whole_is_still_refused(bring, text, cause):
    sitting = bring(text)
    assert (cause in sitting.result, sitting.offered("accept")) == (True, None)


def test_a_link_never_has_two_underscores_in_a_row():
    chance = random.Random(1)
    data = {"version": 2, "noise": chance.randbytes(60_000).hex()}
    text = link.write(data)
    assert ("__" in text, "_._" in text, link.read(text)) == (False, True, data)


@pytest.fixture(scope="module")
def gm():
    sitting = Sitting("ddj.party").do("sample")
    sitting.do(sitting.offered("as/"))
    return sitting.open("table.campaigns").type("edit/notes", f"```{{a}}``` {LINK}")


@pytest.mark.parametrize("bring", [pasted, picked])
@pytest.mark.parametrize(
    "around",
    [
        "@",
        "```json\n@\n```",
        "Our {new} party:\r\n\r\n```\r\n@\r\n```\r\nHave fun {all}",
        "```json@```",  # a one-line field drops the line breaks
        "~~~ json\n@\n~~~\n",
        "`@`",
        "```json\n@",
    ],
)
def test_an_export_opens_in_a_fence_and_is_not_taken_for_a_link_in_its_notes(gm, bring, around):
    other = bring(around.replace("@", gm.export())).accept()
    assert (other.table, other.notes) == (gm.table, gm.notes)
    assert len(other.log) == 1


def test_a_fence_may_be_quoted_and_indented_with_hard_spaces_but_text_stays_as_it_is():
    text = '> ```json\n> {\n> \xa0"version":\xa02, "notes": "a >\xa0b"\n> }\n> ```'
    assert file.read(text) == {"version": 2, "notes": "a >\xa0b"}


def test_an_empty_file_is_called_empty():
    assert "holds nothing" in picked("\r\n").result


def test_a_mistake_in_a_fence_is_named_by_its_line_in_the_file():
    assert "line 4, column 2" in picked('Here:\n```json\n{"version": 2,\n oops}\n```').result


def test_a_file_is_indented_with_a_roll_on_each_line():
    data = {"a": [{"b": "я\n", "c": []}, 1], "d": {}}
    assert file.write(data) == json.dumps(data, ensure_ascii=False, indent=1)
    assert file.write({"rolls": [{"a": [1]}, 2]}) == '{\n "rolls": [\n  {"a":[1]},\n  2\n ]\n}'
