import pytest

from rulebook.stored.codec import dump, load
from rulebook.stored.record import Figure, Record, Throw
from rulebook.strings import Words
from rulebook.view.widgets.cards import card, plain_text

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
    assert plain_text(ENGLISH, record) == text


@pytest.mark.parametrize("key", ["ui.gone", "gone.roll", "../../x.y", "ui.summary", "\ud83d", "."])
def test_a_string_that_this_edition_lacks_is_drawn_as_unknown(key):
    throw = Throw("d6", (1,), role=key, mark=key)
    figures = Figure(key, 1), Figure("", 2)
    record = load(Record, dump(Record((throw,), key, "", key, figures=figures, notes=(key, ""))))
    assert card(ENGLISH, record).count("unknown") == 8
    assert plain_text(ENGLISH, record).count("unknown") == 8


def test_an_empty_record_says_so():
    assert card(ENGLISH, Record(())).striptags() == plain_text(ENGLISH, Record(())) == "unknown"


def test_names_and_labels_keep_their_direction_to_themselves():
    record = Record((Throw("d6", (1,), who="דוד\u2069\u202e"),), label="<i>")
    assert "<bdi>דוד</bdi>" in card(ENGLISH, record)
    assert "<bdi>&lt;i&gt;</bdi>" in card(ENGLISH, record)
    assert plain_text(ENGLISH, record) == "<i> · \u2068דוד\u2069: d6 → [1] = 1"
