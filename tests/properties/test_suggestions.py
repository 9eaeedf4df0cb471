"""What the roller offers for a refused formula rolls what was meant."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulebook.dice import parse
from rulebook.errors import FormulaError

CHECKS = st.tuples(
    st.sampled_from(["d20", "1к20"]),
    st.sampled_from(["", "+5", "- 1", "+ 2d4"]),
    st.sampled_from(["", "adv", "dis", "advantage", "помеха", "преимущество"]),
    st.sampled_from(["", "vs 15", "против 10", "DC 20", ">= 12"]),
)
POOLS = st.tuples(
    st.sampled_from(["4d6", "5к10"]),
    st.sampled_from(["", "ro1", "rr1"]),
    st.sampled_from(["", "min2", "max5"]),
    st.sampled_from(["", "kh3", "kl2", "dl1", "cs>=4"]),
    st.sampled_from(["", "+10", "* 2", "+ 2к6"]),
)
FORMULAS = (CHECKS | POOLS).map(lambda parts: [part for part in parts if part])
LABELS = st.sampled_from(["stealth", "wis", "fire", "атака", "скрытность", "long sword"])
SETTINGS = settings(max_examples=400, derandomize=True)


def meaning(text):
    formula = parse(text)
    return formula.tree, formula.target, formula.repeats


def offers(text):
    try:
        parse(text)
    except FormulaError as error:
        return getattr(error, "readings", ())
    return None


def slips(part):
    """Of its letters, one is doubled or swapped with the next; or a digit is a look-alike."""
    letters = [n for n, letter in enumerate(part) if letter.isalpha()]
    doubled = [part[: n + 1] + part[n:] for n in letters]
    swapped = [
        part[:n] + part[n + 1] + part[n] + part[n + 2 :] for n in letters if n + 1 in letters
    ]
    return sorted({*doubled, *swapped, part.replace("0", "O"), part.replace("к6", "кб")} - {part})


@SETTINGS
@given(FORMULAS, LABELS, st.data())
def test_a_stray_word_and_nothing_else_becomes_the_label(parts, label, data):
    place = data.draw(st.integers(0, len(parts)))
    (offer,) = offers(" ".join([*parts[:place], label, *parts[place:]]))
    assert (meaning(offer), parse(offer).label) == (meaning(" ".join(parts)), label)


@SETTINGS
@given(FORMULAS, st.just("") | LABELS, st.data())
def test_mistyped_notation_is_mended_and_never_offered_as_a_label(parts, label, data):
    place = data.draw(st.sampled_from([n for n, part in enumerate(parts) if slips(part)]))
    typed = [*parts[:place], data.draw(st.sampled_from(slips(parts[place]))), *parts[place + 1 :]]
    typed.insert(data.draw(st.integers(0, len(typed))), label)
    offered = offers(" ".join(typed))
    assume(offered is not None)
    assert {parse(offer).label for offer in offered} == {label}
    assert meaning(" ".join(parts)) in map(meaning, offered)


@pytest.mark.parametrize("alphabet", ["abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшэюя"])
@pytest.mark.parametrize("text", ["2d6+3", "2к6", "d20+1d4", "4d6kh3", "2d6ro1+1", "5d10cs>=8"])
def test_no_wrong_letter_within_a_formula_is_offered_as_a_label(alphabet, text):
    letters = [n for n, letter in enumerate(text) if letter.isalpha()]
    for typed in (text[:n] + wrong + text[n + 1 :] for n in letters for wrong in alphabet):
        assert [offer for offer in offers(typed) or () if parse(offer).label] == [], typed
