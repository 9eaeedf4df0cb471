from dataclasses import replace

import pytest

from rulebook.dice import ScriptedFaces
from rulebook.systems.ddj.fight import Fight, Place, Side
from rulebook.systems.ddj.turn import Part, Turn


def fight_of(ids, faces, ambush=""):
    return Fight(tuple(Place(i, Side.ENEMY, i in ambush) for i in ids)).started(
        ScriptedFaces(faces)
    )


@pytest.fixture
def abc():
    return fight_of("ABC", [15, 10, 5])


def test_ambushers_go_first_by_roll_and_ties_are_marked():
    fight = fight_of("ABCDE", [20, 2, 7, 7, 7], ambush="BC")
    assert (fight.ids, fight.tied, fight.round) == (list("CBADE"), {"D", "E"}, 1)


def test_removing_the_last_on_their_turn_starts_the_next_round(abc):
    fight = abc.next_turn().next_turn().keeping("AB")
    assert (fight.current, fight.round) == ("A", 2)


def test_removing_an_earlier_one_keeps_the_turn(abc):
    fight = abc.next_turn().keeping("BC")
    assert (fight.current, fight.next_turn().current, fight.next_turn().round) == ("B", "C", 1)


@pytest.mark.parametrize(("face", "order"), [(20, "DABC"), (10, "ABDC"), (1, "ABCD")])
def test_a_latecomer_changes_neither_turn_nor_round(abc, face, order):
    fight = abc.next_turn().joined_by([Place("D", Side.ENEMY)], ScriptedFaces([face]))
    assert (fight.ids, fight.current, fight.round) == (list(order), "B", 1)


def test_settling_a_tie_decides_who_begins_only_before_anyone_acts():
    fight = fight_of("ABC", [9, 9, 9])
    assert fight.moved("B", -1).current == "B"
    assert fight.next_turn().moved("C", -1).current == "B"


def rest_of_round(fight):
    turns, number = "", fight.round
    while fight.round == number:
        turns, fight = turns + fight.current, fight.next_turn()
    assert (fight.current, fight.waiting) == (fight.ids[0], fight.ids[1:])
    return turns


@pytest.mark.parametrize(
    ("who", "steps", "begun", "turns"),
    [
        ("B", 1, False, "CBD"),  # waits, and the next one goes
        ("B", 1, True, "BCD"),
        ("B", -1, False, "BCD"),
        ("A", 1, False, "BCD"),
        ("A", 3, False, "BCD"),
        ("C", -1, False, "BCD"),
        ("D", -3, False, "BDC"),
    ],
)
def test_everyone_acts_once_in_a_round_whose_order_changes(who, steps, begun, turns):
    fight = fight_of("ABCD", [15, 10, 5, 2]).next_turn()
    if begun:
        fight = replace(fight, turn=Turn().spending(Part.MOVE))
    assert rest_of_round(fight.moved(who, steps)) == turns


def test_a_typed_initiative_moves_a_fighter_as_later_and_earlier_do(abc):
    assert rest_of_round(abc.next_turn().with_initiative({"A": 2, "B": 1})) == "CB"


def test_handing_the_turn_over_costs_nobody_else_theirs(abc):
    assert rest_of_round(abc.turn_given_to("C")) == "CB"
    assert rest_of_round(abc.next_turn().turn_given_to("A")) == "ABC"


def test_a_turn_has_the_action_or_the_longer_move_and_a_swap_takes_it_all():
    longer = Turn().spending(Part.LONGER_MOVE)
    assert [part for part in Part if longer.allows(part)] == [Part.PASSIVE]
    assert not Turn().spending(Part.ACTION).allows(Part.LONGER_MOVE)
    assert not any(Turn().swapping_gear().allows(part) for part in Part)


def test_a_swap_stays_spent_when_the_gm_marks_more():
    turn = Turn().swapping_gear().spending(Part.PASSIVE)
    assert (turn.allows(Part.ACTION), turn.allows_swap) == (False, False)


def test_an_ambusher_marked_late_goes_first_only_if_nobody_has_acted(abc):
    early, late = (fight.with_ambush("C", ambush=True) for fight in (abc, abc.next_turn()))
    assert (early.ids, early.current) == (list("CAB"), "C")
    assert (late.ids, late.current) == (list("ABC"), "B")


def test_ambushers_added_before_anyone_has_acted_go_first(abc):
    ambushers = [Place(name, Side.ENEMY, ambush=True) for name in "XY"]
    early, late = (f.joined_by(ambushers, ScriptedFaces([2, 3])) for f in (abc, abc.next_turn()))
    assert (early.ids, early.current, early.round) == (list("YXABC"), "Y", 1)
    assert (late.ids, late.current, late.round) == (list("YXABC"), "B", 1)
