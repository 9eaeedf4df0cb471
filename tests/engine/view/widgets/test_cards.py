import re

import pytest

from rulebook import roll
from rulebook.stored.codec import dump, load
from rulebook.stored.record import Figure, Record, Throw
from rulebook.strings import Words
from rulebook.view.cards import card, for_a_chat

ENGLISH = Words("en")


@pytest.mark.parametrize(
    ("formula", "counts_as", "large", "text"),
    [
        ("d4+3", 4, "4", "d4+3 → [4] + 3 = 7 → 4"),
        ("d4-6", 0, "0", "d4−6 → [4] − 6 = −2 → 0"),
        ("d4+3", 7, "7", "d4+3 → [4] + 3 = 7"),
        ("d4+3", None, "7", "d4+3 → [4] + 3 = 7"),
    ],
)
def test_the_large_number_is_the_one_that_counts(formula, counts_as, large, text):
    record = load(Record, dump(Record((Throw(formula, (4,), counts_as=counts_as),))))
    assert f'<b class="total">{large}</b>' in card(ENGLISH, record)
    assert card(ENGLISH, record).striptags().endswith(text.partition(" = ")[2])
    assert for_a_chat(ENGLISH, record) == text


@pytest.mark.parametrize("key", ["ui.gone", "gone.roll", "../../x.y", "ui.summary", "\ud83d", "."])
def test_a_string_that_this_edition_lacks_is_drawn_as_unknown(key):
    throw = Throw("d6", (1,), role=key, mark=key)
    figures = Figure(key, 1), Figure("", 2)
    record = load(Record, dump(Record((throw,), key, "", key, figures=figures, notes=(key, ""))))
    assert card(ENGLISH, record).count("unknown") == 8
    assert for_a_chat(ENGLISH, record).count("unknown") == 8


def test_an_empty_record_says_so():
    assert card(ENGLISH, Record(())).striptags() == for_a_chat(ENGLISH, Record(())) == "unknown"


def test_names_and_labels_keep_their_direction_to_themselves():
    record = Record((Throw("d6", (1,), who="דוד\u2069\u202e"),), label="<i>")
    assert "<bdi>דוד</bdi>" in card(ENGLISH, record)
    assert "<bdi>&lt;i&gt;</bdi>" in card(ENGLISH, record)
    assert for_a_chat(ENGLISH, record) == "<i> · \u2068דוד\u2069: d6 → [1] = 1"


@pytest.mark.parametrize(
    ("formula", "faces", "drawn", "text"),
    [
        (
            "2d6!*2",
            [6, 2, 3],
            "(6! + 2 + 3) × 2 = 22",
            "[6! + 2 + 3] × 2 = 22 (exploded: 6)",
        ),
        (
            "3d6ro1kh2",
            [4, 1, 5, 1, 2],
            "4 + 1 rerolled↻51 rerolled↻2 dropped = 9",
            "[4 + 5; dropped: 2] = 9 (rerolled: 1 → 5, 1 → 2)",
        ),
        (
            "3d6min2max5",
            [1, 3, 6],
            "2↑ + 3 + 5↓ = 10",
            "[2↑ + 3 + 5↓] = 10 (raised: 1 → 2; lowered: 6 → 5)",
        ),
        ("3d10cs>=8", [8, 7, 10], "8✓ 7 10✓ = 2", "[8✓ 7 10✓] = 2 (counted: 2 of 3 (8, 10))"),
        ("2d10cs>=8+1", [1, 7], "(1 7 → 0) + 1 = 1", "[1 7 → 0] + 1 = 1 (counted: 0 of 2)"),
        ("3dF+2", [1, 2, 1], "(−1 0 −1 → −2) + 2 = 0", "[−1 0 −1 → −2] + 2 = 0"),
        (
            "(d4-8)/2",
            [1],
            "(1 − 8) ÷ 2 = −4",
            "([1] − 8) ÷ 2 = −4 (rounded down: −7 ÷ 2 → −4)",
        ),
        ("2d6/2", [1, 3], "(1 + 3) ÷ 2 = 2", "[1 + 3] ÷ 2 = 2"),
    ],
)
def test_a_result_explains_itself_in_marks_and_in_words(formula, faces, drawn, text):
    record = Record.of(roll(formula, faces))
    assert drawn in card(ENGLISH, record).striptags()
    assert for_a_chat(ENGLISH, record).partition(" → ")[2] == text
    explanation = re.search(r"= \S+(?: \((.*)\))?$", text)[1] or ""
    assert card(ENGLISH, record).striptags().endswith(drawn + explanation)


def test_many_dice_are_summed_up_and_listed_in_a_fold():
    shown = card(ENGLISH, Record.of(roll("20d2!", [2] * 10 + [1] * 19))).striptags()
    assert "[20d2! → 39] = 39exploded: ×9; a die explodes at most 9 times" in shown
    assert "20d2!: " + "2! " * 9 + "2 1" in shown


@pytest.mark.parametrize(
    ("language", "face", "text"),
    [
        ("en", 10, "d20+5 vs 15, chance 55% → [10] + 5 = 15 · Success · margin 0"),
        ("ru", 9, "d20+5 против 15, шанс 55% → [9] + 5 = 14 · Провал"),
    ],
)
def test_a_target_gives_a_verdict_and_its_chance(language, face, text):
    record = load(Record, dump(Record.of(roll("d20+5 >= 15", [face]))))
    assert for_a_chat(Words(language), record).replace("\xa0", " ").startswith(text)
    assert text.partition(" → ")[0] in card(Words(language), record)


def test_a_right_to_left_name_is_isolated_in_any_sentence():
    assert Words("en")("table.removed", name="שרה 2") == "Removed: \u2068שרה 2\u2069."
    assert Words("en")("table.removed", name="Мира") == "Removed: Мира."
