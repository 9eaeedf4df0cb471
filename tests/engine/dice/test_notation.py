import json

import pytest

import rulebook
from rulebook import RulesError
from rulebook.bounds import MODIFIER
from rulebook.dice import parse, parse_amount, roll_formula
from rulebook.stored.migrations.notation_v1 import respelled
from rulebook.typed import faces, whole_number
from tests.support.cases import CASES_FOLDER

CASES = [
    case
    for name in ("typed-dice", "dice-notation")
    for case in json.loads((CASES_FOLDER / f"{name}.json").read_bytes())["cases"]
]
# The cause, its place, and then the suggestion or the two readings.
REFUSALS = {
    "": ("formula_missing", None),
    "# only a label": ("formula_missing", None),
    "/r": ("formula_missing", None),
    "d6 #" + "x" * 197: ("formula_too_long", None),
    "2d0": ("no_sides", 2),
    "d": ("no_sides", 1),
    "0d6": ("no_dice", 0),
    "1.5d6": ("not_whole", 0),
    "d2.5": ("not_whole", 1),
    "d20+": ("term_missing", 4, "d20"),
    "(d6": ("bracket_unclosed", 0, "(d6)"),
    "d6 [fire": ("bracket_unclosed", 3),
    "d6)": ("bracket_unopened", 2, "d6"),
    "d6+1)*2": ("bracket_unopened", 4),
    "2d6+": ("term_missing", 4, "2d6"),
    "d20+ vs 15 # a": ("term_missing", 5, "d20 vs 15 # a"),
    "(2d6+3": ("bracket_unclosed", 0, "(2d6+3)"),
    "2*(d6+3 vs 9 # a": ("bracket_unclosed", 2, "2*(d6+3) vs 9 # a"),
    "d20 5": ("operator_missing", 4),
    "1d2 0": ("operator_missing", 4),
    "d20+1 000": ("operator_missing", 6),
    "d20+5 2d6+3": ("operator_missing", 6),
    "4d6 d1": ("operator_missing", 4, "4d6 + d1"),
    "2d6d8": ("operator_missing", 3),
    "2(d6)": ("operator_missing", 1, "2*(d6)"),
    "d20 (+5)": ("operator_missing", 4, "d20 +5"),
    "12 (2d6+3)": ("operator_missing", 3),
    "d6%2": ("unknown_symbol", 2),
    "`d20`": ("unknown_symbol", 0, "d20"),
    "d6, d8": ("several_formulas", 2),
    # Limits
    "100000000d20": ("too_many_dice", 0),
    "600d6+401d6": ("too_many_dice", 6),
    "101d6!": ("too_many_rolls", 0),
    "501d6ro1": ("too_many_rolls", 0),
    "d1000rr<=999": ("too_many_rolls", 0),
    "20#51d6": ("too_many_rolls", 3),
    "d1001": ("too_many_sides", 1),
    "(" * 21 + "1" + ")" * 21: ("too_deep", 20),
    "21#d20": ("repeat_range", 0),
    "0#d20": ("repeat_range", 0),
    "6#4d6kh3": ("repeat_not_total", None),
    "6 № 4к6": ("repeat_not_total", None),
    # Near misses
    "d20+5 avd vs 15": ("slip", 6, "d20+5 adv vs 15"),
    "d20 stealth фвм": ("slip", 12, "d20 adv # stealth"),
    "к20 с памехой протв 12": ("slip", 6, "к20 с помехой против 12"),
    "d20+5 sv 15": ("slip", 6, "d20+5 vs 15"),
    "2d6 avd": ("slip", 4),
    "2кб": ("slip", 1, "2к6"),
    "2dd6": ("slip", 1, "2d6"),
    "4d6hk3": ("slip", 3, "4d6kh3"),
    "4d6kj3": ("slip", 3, "4d6kh3"),
    "1d2O": ("slip", 3, "1d20"),
    "d1OO vs 5о": ("slip", 2, "d100 vs 50"),
    "d20+5 AC 15": ("other_spelling", 6, "d20+5 vs 15"),
    "d20+2кс": ("unknown_word", 5),
    "4d6 qq3": ("unknown_word", 4),
    "4d6 stats kh3": ("unknown_word", 4, "4d6 kh3 # stats"),
    "d20+2 wis": ("unknown_word", 6, "d20+2 # wis"),
    "d20 is it shut": ("unknown_word", 4, "d20 # is it shut"),
    # Words
    "d20 banana": ("unknown_word", 4, "d20 # banana"),
    "1d8 + 3 slashing": ("unknown_word", 8, "1d8 + 3 # slashing"),
    "1к8+3 рубящего": ("unknown_word", 6, "1к8+3 # рубящего"),
    "1d20+6 !Stealth": ("unknown_word", 8, "1d20+6 # Stealth"),
    "d20 ! Stealth": ("unknown_word", 6, "d20 # Stealth"),
    "к20+5 к атаке": ("unknown_word", 6, "к20+5 # к атаке"),
    "attack: d20+5": ("unknown_word", 0, "d20+5 # attack"),
    "d20 stealth adv": ("unknown_word", 4, "d20 adv # stealth"),
    "d20 (attack) ": ("unknown_word", 5, "d20 # attack"),
    "d20+5 attack 2": ("unknown_word", 6, "d20+5 # attack 2"),
    "d8 two-handed + d6 fire": ("unknown_word", 3, "d8 + d6 # two-handed fire"),
    "2 атаки к20": ("unknown_word", 2),
    "d20+5 adv d4": ("operator_missing", 10),
    "d6+2 [fire] d4": ("operator_missing", 12),
    "d20+str+2": ("word_for_number", 4),
    "d20+[str]+2": ("term_missing", 4),
    "2d6 halved": ("unknown_rule", 4),
    "d6²": ("unknown_symbol", 2),
    "d20 advantge": ("other_spelling", 4, "d20 adv"),
    "d20 плюс 5": ("other_spelling", 4, "d20 + 5"),
    "4d6 drop lowest": ("other_spelling", 4, "4d6 dl"),
    "4d6-L": ("other_spelling", 3, "4d6dl1"),
    "2d6e6+1": ("other_spelling", 3, "2d6!+1"),
    "2d6mi2": ("other_spelling", 3, "2d6min2"),
    "4d6sa": ("unknown_modifier", 3),
    "/sr d20": ("chat_command", 0, "d20"),
    # Brackets and labels that would swallow part of a formula
    "10 (2d6 + 3)": ("average_given", 0, "2d6 + 3"),
    "2d6+3 (10)": ("average_given", 6, "2d6+3"),
    "10 (2d6+3) fire": ("average_given", 0, "2d6+3 # fire"),
    "d20 [+5]": ("square_brackets", 4, "d20 +5"),
    "2*[d6+1]": ("square_brackets", 2, "2*(d6+1)"),
    "d20 [adv]": ("square_brackets", 4, "d20 adv"),
    "d20 // adv": ("advantage_in_label", 4, "d20 adv"),
    "d6//2": ("double_slash", 2, "d6/2", "d6#2"),
    # Unsupported
    "(1d4)d6": ("computed_dice", 5),
    "2d(d4)": ("computed_dice", 2),
    "{d6,d8}kh1": ("sets", 0),
    "(d6, d8)kh1": ("sets", 3),
    "floor(d6/2)": ("functions", 0),
    "max(d6, d8)": ("functions", 0),
    "d6^2": ("powers", 2),
    # Division
    "d6/0": ("division_by_zero", 2),
    "d6/(d4-1)": ("divisor_may_be_zero", 2),
    "d6/(d6/2)": ("divisor_may_be_zero", 2),
    "d6/dF": ("divisor_may_be_zero", 2),
    "к6:2": ("division_sign", 2, "к6/2"),
    # Modifiers
    "4d6k3": ("bare_keep", 3, "4d6kh3"),
    "4к6к3": ("bare_keep", 3, "4к6kh3"),
    "2d6kh3": ("keeps_too_many", 3),
    "4d6dl4": ("keeps_nothing", 3),
    "4d6kh3dl1": ("modifier_twice", 6),
    "4d6kh3ro1": ("modifier_order", 3, "4d6ro1kh3"),
    "2d20+5kh1": ("stray_modifier", 6, "2d20kh1+5"),
    "d4-1 min 1": ("stray_bound", 5),
    "d6min5max2": ("min_above_max", 6),
    "d6ro": ("number_needed", 2, "d6ro1"),
    "4dFmin1": ("fudge_modifier", 3),
    "2d6r1": ("bare_reroll", 3, "2d6ro1", "2d6rr1"),
    "2d6ro<2": ("strict_relation", 3, "2d6ro1", "2d6ro<=2"),
    "5d10cs>7": ("strict_relation", 4, "5d10cs>=8", "5d10cs>=7"),
    "5d10cs8": ("count_relation", 4, "5d10cs>=8", "5d10cs=8"),
    "5d10kh3cs=8": ("keep_and_count_equal", 7),
    "d6rr<=6": ("no_face_left", 2),
    "d1!": ("always_explodes", 2),
    "4d6!kh3": ("explode_and_keep", 4),
    "2d6ro1!": ("explode_and_change", 6),
    "d6!!": ("explode_variant", 2, "d6!"),
    "d6!>=5": ("explode_or_target", 3),
    "d6!5": ("explode_condition", 3),
    "1d10x+2": ("x_before_sign", 4, "1d10!+2"),
    "1d6x-1": ("x_before_sign", 3, "1d6!-1"),
    "1к6 х -1": ("x_before_sign", 4, "1к6 ! -1"),
    # Targets and advantage
    "10d10>=8": ("total_or_each", 5, "10d10cs>=8", "10d10 vs 8"),
    "d20>10": ("strict_relation", 3, "d20>= 11", "d20>= 10"),
    "d100<=45": ("target_relation", 4),
    "d20 vs 10+2": ("target_not_number", 9),
    "d20 vs AP 12": ("target_not_number", 7),
    "(d20>=10)*5": ("target_in_brackets", 4),
    "d20 vs 1000000000": ("target_too_large", 7),
    "2d6 adv": ("advantage_needs_d20", 4),
    "d20+d20 adv": ("advantage_needs_d20", 8),
    "2d20 adv": ("advantage_needs_d20", 5, "d20 adv"),
    "d20 adv dis": ("advantage_twice", 8),
    "d20 (adv)": ("advantage_in_brackets", 4, "d20 adv"),
}


def refusal_of(read, *arguments):
    with pytest.raises(RulesError) as refusal:
        read(*arguments)
    return refusal.value


@pytest.mark.parametrize("case", [c for c in CASES if "total" in c], ids=lambda c: c["text"])
def test_formulas_as_people_type_them(case):
    rolled = rulebook.roll(case["text"], faces=case["faces"])
    assert (rolled.total, list(rolled.faces)) == (case["total"], case["faces"])
    assert rolled.verdict == case.get("verdict")
    assert rolled.label == case.get("label", case["text"].partition("# ")[2])


@pytest.mark.parametrize("text", sorted({*REFUSALS, *(c["text"] for c in CASES if "refused" in c)}))
def test_a_refusal_names_the_cause_the_place_and_the_way_out(text):
    error = refusal_of(rulebook.roll, text)
    code, position, *offers = REFUSALS[text]
    assert (error.code, error.position) == (code, position)
    assert list(getattr(error, "readings", ())) == offers
    assert error.suggestion == (offers[0] if len(offers) == 1 else None)
    assert error.message("ru") != error.message("en") == str(error)


@pytest.mark.parametrize("case", [c for c in CASES if "suggestion" in c], ids=lambda c: c["text"])
def test_a_suggestion_means_what_was_meant(case):
    ours, meant = parse(refusal_of(parse, case["text"]).suggestion), parse(case["suggestion"])
    assert (ours.tree, ours.label) == (meant.tree, meant.label)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("adv d20+2", "2d20kh1+2"),
        ("d20 with disadvantage +d4 vs. 12", "2d20kl1+d4 >= 12"),
        ("к20+5 против СЛ 15 с преимуществом", "2d20kh1+5 >= 15"),
        ("d20 DC15", "d20 >= 15"),
        ("d20vs.15", "d20 >= 15"),
        ("d20 ≥ −1", "d20 >= -1"),
        ("2d20kh1>=15", "2d20kh1 vs 15"),
        ("d6! >= 5", "d6! vs 5"),
        ("3к6мин2макс5", "3d6min2max5"),
        ("4d6kh3min2", "4d6min2kh3"),
        ("5к10сs≥8", "5d10cs>=8"),
        ("4кФ", "4dF"),
        ("4д6д1", "4d6dl1"),
        ("d6ro=1÷2", "d6ro1/2"),
        ("2x-3", "2*-3"),
        ("/roll@bot 2d6", "2d6"),
        ("/r1d20", "d20"),
        ("/d20", "d20"),
        ("[[d20+5]]", "d20+5"),
        ("2d6[fire]+d4 [cold]+2 // bite", "2d6+d4+2 # fire, cold, bite"),
        ("d20 // 2nd attack", "d20 # 2nd attack"),
        ("5 # instead of d6", "5 [instead of d6]"),
        ("/r 3 № к20+2 # стрелы", "3#d20+2 # стрелы"),
    ],
)
def test_two_spellings_of_one_meaning(text, meaning):
    ours, theirs = ((f.tree, f.target, f.repeats, f.label) for f in map(parse, (text, meaning)))
    assert ours == theirs


@pytest.mark.parametrize(
    ("text", "plain"),
    [("/r 2к6! [fire]", "2к6!"), ("d20 adv # x", "2d20kh1"), ("d6 [a] + d4 // b", "d6+d4")],
)
def test_an_amount_is_plain_notation_that_can_be_added_to(text, plain):
    assert parse_amount(text).text == plain
    assert rulebook.odds(f"{plain}+3").mean == rulebook.odds(text).mean + 3


@pytest.mark.parametrize(
    ("text", "code", "suggestion"),
    [
        ("2d6 vs 9 # axe", "target_not_amount", "2d6 # axe"),
        ("3#d6", "repeat_not_total", None),
        ("!rr 3 d6", "chat_command", None),
    ],
)
def test_an_amount_has_no_target_and_no_repeat(text, code, suggestion):
    error = refusal_of(parse_amount, text)
    assert (error.code, error.suggestion) == (code, suggestion)


@pytest.mark.parametrize(
    ("text", "suggestion"), [("2r6+1", "2d6+1"), ("l20", "d20"), ("ld20", "d20"), ("f20+3", None)]
)
def test_a_mistyped_die_is_never_offered_as_a_label(text, suggestion):
    assert refusal_of(parse, text).suggestion == suggestion


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("2d20 take highest", ["2d20 kh"]),
        ("2к20 худший", ["2к20 kl"]),
        ("4d6 best 3", ["4d6 kh 3"]),
        ("4к6 без наименьшего", ["4к6 dl"]),
        ("4к6лр3", ["4к6kh3"]),
        ("4к6 три лучших", []),
        ("1d8 [+1d6 fire]", ["1d8 +1d6 # fire", "1d8 # +1d6 fire"]),
        ("5d10>7", ["5d10cs>=8", "5d10cs>=7", "5d10 vs 8", "5d10 vs 7"]),
        ("6 4d6kh3", ["6#4d6kh3", "6+4d6kh3"]),
        ("/r d20+5 6 times", ["6#d20+5"]),
        ("DC 15 d20+5", ["d20+5 vs 15"]),
        ("8d6*0.5", ["8d6/2"]),
    ],
)
def test_what_is_offered_rolls_what_the_words_ask_for(text, readings):
    assert list(refusal_of(parse, text).readings) == readings


def test_a_target_may_be_called_ac_but_not_ap_which_a_tie_misses():
    assert parse("d20+5 vs AC 15").target == parse("к20 против КД 15").target == 15
    assert refusal_of(parse, "d20+5 vs AP 15").code == "target_not_number"


def test_another_rollers_repeat_is_respelled():
    assert refusal_of(parse, "!rr 3 d20+2").suggestion == "3#d20+2"


@pytest.mark.parametrize(
    ("old", "dice", "total"),
    [("1d10x+2", [3], 6), ("d6 Х -1 + d4x+2 # x+", [3, 1], -1), ("6#4d6kh3", [], 6)],
)
def test_version_1_formulas_keep_their_meaning(old, dice, total):
    assert rulebook.roll(respelled(old), dice).total == total


def test_respelling_leaves_the_rest_alone_and_passes_no_limit():
    assert [respelled(text) for text in ("2к6х2 # 3", "2x-3")] == ["2к6х2 # 3", "2x-3"]
    assert [len(respelled("6#d6".ljust(limit, "."))) for limit in (60, 200)] == [60, 200]


def test_rerolling_stops_at_the_dice_limit():
    error = refusal_of(roll_formula, parse("d6rr1"), lambda _: 1)
    assert error.code == "rerolls_ran_out"
    assert len(rulebook.roll("100d2!", [2] * 1000).faces) == 1000


@pytest.mark.parametrize("given", [[6], [6, 2, 3], [2, 3]])
def test_extra_rolls_need_their_faces_and_no_more(given):
    assert refusal_of(rulebook.roll, "d6!", given).code == "face_count"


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


@pytest.mark.parametrize(
    ("text", "face"),
    [("70 3", "73"), ("3, 70", "73"), ("7 3", "73"), ("00 3", "3"), ("00 0", "100")],
)
def test_two_real_dice_for_a_d100_get_a_hint(text, face):
    error = refusal_of(faces, text, 100)
    assert error.suggestion == face
    assert str(error).endswith(f"type {face}.")
    assert len(faces(text, 100, count=2)) == 2
