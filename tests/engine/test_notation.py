import json
from pathlib import Path

import pytest

import rulebook
from rulebook import RulesError
from rulebook.bounds import MODIFIER
from rulebook.typed import faces, whole_number

CASES = json.loads((Path(__file__).parent / "cases/typed-dice.json").read_bytes())["cases"]
CAUSES = {
    "": ("formula_missing", None),
    "2d0": ("no_sides", 2),
    "0d6": ("no_dice", 0),
    "d20 5": ("operator_missing", 4),
    "1d2 0": ("operator_missing", 4),
    "d20+": ("term_missing", 4),
    "d20 advantage": ("unknown_word", 4),
    "d6!": ("exploding", 2),
    "d6/2": ("division", 2),
    "4d6k3": ("bare_keep", 3),
    "2d6kh3": ("keeps_too_many", 3),
    "1.5d6": ("not_whole", 0),
    "100000000d20": ("too_many_dice", 0),
    "# only a label": ("formula_missing", None),
    "d": ("no_sides", 1),
    "d6 d6": ("operator_missing", 3),
    "2(d6)": ("operator_missing", 1),
    "(d6": ("bracket_unclosed", 0),
    "d6)": ("bracket_unopened", 2),
    "d6²": ("unknown_word", 2),
    "d20>10": ("unknown_symbol", 3),
    "4d6kh3dl1": ("stray_selector", 6),
    "4d6dl4": ("keeps_nothing", 3),
    "d20 для атаки": ("unknown_word", 4),
    "d20+1 000": ("operator_missing", 6),
    "d1001": ("too_many_sides", 1),
    "600d6+401d6": ("too_many_dice", 6),
    "(" * 21 + "1" + ")" * 21: ("too_deep", 20),
    "d6 #" + "x" * 197: ("formula_too_long", None),
}


@pytest.mark.parametrize("case", [c for c in CASES if "total" in c], ids=lambda c: c["text"])
def test_formulas_as_people_type_them(case):
    rolled = rulebook.roll(case["text"], faces=case["faces"])
    assert (rolled.total, list(rolled.faces)) == (case["total"], case["faces"])


@pytest.mark.parametrize("text", sorted({*CAUSES, *(c["text"] for c in CASES if "refused" in c)}))
def test_a_refusal_names_the_cause_and_the_place(text):
    with pytest.raises(RulesError) as refusal:
        rulebook.roll(text)
    assert (refusal.value.code, refusal.value.position) == CAUSES[text]
    assert refusal.value.message("ru") != refusal.value.message("en") == str(refusal.value)


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("２ｄ６＋１", [4, 3], 8),
        ("\ufeffd20\u00a0+\u202f2\u200b", [5], 7),
        ("d20—2", [5], 3),
        ("-d6", [5], -5),
        ("+d6--1", [5], 6),
        ("2d20KH", [5, 9], 9),
        ("4к6кh3", [1, 2, 3, 4], 9),
        ("2xd6", [5], 10),
        ("2d6 X 2", [1, 2], 6),
        ("к20 № атака", [5], 5),
        ("(" * 20 + "d6" + ")" * 20, [5], 5),
        ("1000d1000", [7] * 1000, 7000),
    ],
)
def test_other_spellings(text, dice, total):
    assert rulebook.roll(text, faces=dice).total == total


def test_a_label_is_kept_as_typed():
    assert rulebook.roll("d6 # <b>— d20 #2").label == "<b>— d20 #2"


@pytest.mark.parametrize(
    "given", [[1, 2], [1, 2, 3, 4], [1, 2, 7], [0, 1, 2], [1, 2, 2.0], 5, "123"]
)
def test_wrong_faces_are_refused(given):
    with pytest.raises(RulesError):
        rulebook.roll("3d6", faces=given)


@pytest.mark.parametrize(("text", "value"), [("−3", -3), ("– 3", -3), (" +2 ", 2), ("０７", 7)])
def test_every_number_field_reads_signs_alike(text, value):
    assert whole_number(text, MODIFIER) == value


@pytest.mark.parametrize("text", ["1 2", "0.400", "1,5", "1e2", "--1", "1_0", "1000"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(RulesError):
        whole_number(text, MODIFIER)


def test_real_dice_show_their_highest_face_as_zeros():
    assert (faces("0", 10), faces("00", 100), faces("1, 4+6", 6)) == ([10], [100], [1, 4, 6])
