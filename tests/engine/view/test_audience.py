"""What of the GM's rolls reaches the players, on their view and in a copy."""

import json
import re

import pytest

from rulebook.stored.record import UNTOLD, Record, Throw
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.running.run import run
from tests.support.sitting import Sitting, unescape

PRIVATE = "Known only to the GM"
GAMES = {"ddj": 457, "3d6": 38}  # each with a difficulty that nobody meets


@pytest.fixture
def gm():
    """Mira, Goblin 1, Boris, Goblin 2, Lada, Tim, Goblin 3."""
    sitting = Sitting("ddj.party").do("sample").open("ddj.encounter")
    return sitting.do(sitting.offered("begin"), [20, 16, 12, 10, 18, 14, 2])


def copied(sitting, last=0):
    """The log's lines, without their numbers."""
    entries = [json.dumps(entry) for entry in sitting.log[-last:]]
    copy = Sitting("ui.roll").ask({"ask": "log_text", "entries": entries}).reply["copy"]
    return [line.partition(". ")[2] for line in copy.replace("\xa0", " ").splitlines()]


def seen(gm):
    return Sitting("ddj.screen", stored=gm.stored).text


def who(gm, name):
    return next(fighter.id for fighter in gm.table.fighters if fighter.name == name)


def only(gm, *ticked):
    return {f"on-{f.id}": "on" * (f.name in ticked) for f in gm.table.combatants}


@pytest.mark.parametrize(
    ("kind", "for_players"),
    [({"at_table": True}, UNTOLD), ({"at_table": True, "players_own": True}, None), ({}, None)],
)
def test_a_roll_on_a_gms_screen_is_private_though_its_tool_says_nothing(kind, for_players):
    actions = {"roll": lambda call: call.log(Record((Throw("d20", (7,)),)))}
    call = Call(Tool("ddj.check", lambda _: None, actions, **kind), Words("en"), action="roll")
    run(call)
    assert call.last_logged.for_players == for_players


@pytest.mark.parametrize("game", GAMES)
def test_a_roll_in_the_book_copies_whole(game):
    check = Sitting(f"{game}.check").do("roll", difficulty=GAMES[game])
    assert "difficulty " in copied(check)[0]


def test_a_players_own_rolls_copy_and_share_whole():
    player = Sitting("ddj.party").do("sample").open("ddj.character")
    mira = who(player, "Mira")
    player.do(next(action for action in player.actions if "covert_action" in action), [9])
    shared = unescape(re.search('data-share-text="([^"]*)"', player.html)[1])
    player.do(f"wound/{mira}/2d6", [1, 2])
    assert shared.startswith("Covert action · Mira: d20+3 → [9] + 3 = 12")
    assert copied(player) == [shared, "Damage · Mira: 2d6 → [1 + 2] = 3"]
    assert "Mira: " not in seen(player)


def test_the_dice_that_wound_a_hero_from_the_party_tab_are_the_gms(gm):
    gm.open("ddj.party").do(f"wound/{who(gm, 'Mira')}/2d6", [1, 2])
    gm.do(f"heal/{who(gm, 'Mira')}/2")
    assert copied(gm, 2) == ["Damage · Mira · 3", "Healing · Mira · 2"]


def test_a_copied_3d6_check_has_the_dice_and_the_verdict_but_no_difficulty():
    gm = Sitting("3d6.party").do("sample")
    woody = gm.table.characters[0]
    skill = woody.skills[0]
    gm.do(f"roll/{woody.id}/{skill.id}/", [4, 5, 6], difficulty=15 + skill.value)
    line = f"{skill.name} · Woody: 3d6+{skill.value} → [4 + 5 + 6] + {skill.value}"
    assert copied(gm) == [f"Action Result · {line} = {15 + skill.value} · Success"]


def test_two_3d6_heroes_against_each_other_both_keep_their_dice():
    gm = Sitting("3d6.rolls").do("sample")
    for hero in gm.table.characters[:2]:
        gm.do(f"pick/{hero.id}/{hero.skills[0].id}")
    (line,) = copied(gm.do("roll/2", [1, 1, 1, 6, 6, 6]))
    assert re.search(r"Woody: .*\[1 \+ 1 \+ 1\].*Vanya: .*\[6 \+ 6 \+ 6\].*\(wins\)", line)


@pytest.mark.parametrize("game", GAMES)
def test_a_revealed_check_copies_with_its_purpose_but_not_its_difficulty(game):
    gm = Sitting(f"{game}.party").do("sample").open(f"{game}.group")
    before = copied(gm.do("hidden", purpose="rustle", difficulty=GAMES[game]))
    assert all(line.startswith("Spontaneous check · ") for line in before)
    assert "difficulty " in gm.do("reveal").result
    assert all(re.search("rustle.*Failure$", line) for line in copied(gm))
    assert copied(gm.undo()) == before


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_looks_at_a_secret_check_and_nobody_else_learns_of_it(game):
    gm = Sitting(f"{game}.party").do("sample").open(f"{game}.group")
    stored = dict(gm.do("hidden", purpose="rustle", difficulty=GAMES[game]).stored)
    assert gm.do("look").result.count("Failure") == len(gm.table.characters)
    assert gm.stored == stored
    assert not re.search("rustle|Failure|difficulty", gm.do(gm.offered("cover")).html)
    assert not re.search("rustle|Failure|difficulty", gm.do("look").open(f"{game}.group").html)


def test_an_unmet_enemy_is_not_named_by_a_change_of_hp():
    gm = Sitting("ddj.party").do("sample").open("ddj.encounter").do("party")
    gm.do("enemies", enemy="Lurker").do("panel/wound").do("wound/d4", [2], **only(gm, "Lurker"))
    gm.do("panel/wound").do("wound/d4", [3], **only(gm, "Lurker", "Mira"))
    assert copied(gm) == [PRIVATE, "Damage · Mira · 3"]
    assert "Lurker" not in seen(gm)


def test_an_undone_start_leaves_no_enemys_name_behind(gm):
    assert copied(gm)[:2] == ["Initiative · Mira: d20 → [20] = 20", PRIVATE]
    gm.do(gm.offered("attack"), [15]).undo().undo()
    assert set(copied(gm)) == {f"{PRIVATE} (undone)"}
    assert "Goblin" not in seen(gm)


def test_a_fights_rolls_leave_the_players_view_with_it(gm):
    gm.do(gm.offered("attack"), [15]).do(f"check/{who(gm, 'Boris')}/luck")
    during, first = seen(gm), gm.table.encounters[0].id
    assert all(roll in during for roll in ("Attack roll", "Luck"))
    assert not re.search("Attack roll|Luck", seen(gm.do("end")))
    assert seen(gm.undo()) == during
    assert not re.search("Attack roll|Luck", seen(gm.do("end").do(f"begin/{first}/0")))


def test_a_won_fights_rolls_do_not_follow_into_the_next(gm):
    gm.do("panel/wound").do("wound/20", **only(gm, "Goblin 1", "Goblin 2", "Goblin 3"))
    assert "Luck" in seen(gm.do(f"check/{who(gm, 'Boris')}/luck"))
    shown = seen(gm.do(f"begin/{gm.table.encounters[-1].id}/0"))
    assert ("Round 1" in shown, "Luck" in shown, "Goblin 3" in shown) == (True, False, False)


def test_the_players_see_an_enemys_effect_only_while_the_gm_shows_it(gm):
    def told():
        menu = Sitting("ddj.encounter", stored=gm.stored).do("panel/menu").html
        order = re.search('data-copy-text="([^"]*)"', menu)[1]
        return seen(gm).count("Cursed"), order.count("Cursed")

    gm.do("panel/effect")
    gm.do(gm.offered("add_effect"), effect="Cursed", **only(gm, "Mira", "Goblin 1", "Goblin 2"))
    assert told() == (1, 1)
    show = gm.do(f"open/{who(gm, 'Goblin 1')}").offered("show_effect")
    gm.do(show).do(show)
    assert told() == (2, 2)
    gm.do(gm.offered("show_effect"))
    assert told() == (1, 1)


def test_a_hidden_fighter_is_named_by_no_roll_until_it_attacks(gm):
    goblin = who(gm, "Goblin 1")
    gm.do(gm.offered("attack"), [15]).do(f"open/{goblin}")
    assert "Mira → Goblin 1" in seen(gm)
    gm.do(gm.offered("hide/")).do("step/dodge", [2]).do("step/damage", [1])
    gm.do("panel/wound").do("wound/d4", [1], **only(gm, "Goblin 1"))
    assert copied(gm, 3) == [PRIVATE, "Ranged damage · Mira → … · Mira: d6 → [1] = 1", PRIVATE]
    assert "Goblin 1" not in seen(gm)
    gm.do("next").do(gm.offered("attack"), [17])
    assert copied(gm, 1) == ["Attack roll · Goblin 1 → Mira · Hit"]


def test_rolls_stored_before_there_was_a_filter_copy_as_they_did():
    throw = {"formula": "d20+3", "faces": [15], "who": "Mira", "role": "", "mark": ""}
    told = {"title": "ddj.attack_roll", "about": "", "heros_throw": throw, "amount": None}
    told |= {"verdict": "ddj.hit", "tone": "success", "note": ""}
    record = {"throws": [throw], "title": "ddj.attack_roll", "label": "", "verdict": "ddj.hit"}
    record |= {"tone": "success", "figures": [{"name": "ddj.against_ap", "value": 12}], "notes": []}
    entry = {"time": 1, "tap": "t", "undone": False, "came_with": ""}
    stored = {
        f"rolls/ddj/first/t/{n}": json.dumps(
            {**entry, "number": n, "record": {**record, "for_players": for_players}}
        )
        for n, for_players in ((1, told), (2, None))
    }
    old, line = Sitting("ui.roll", stored=stored), "Attack roll · Mira: d20+3 → [15] + 3 = 18 · Hit"
    assert copied(old) == [line, f"{line} · against AP 12"]
    cards = old.ask({"ask": "log", "entries": list(stored.values())}).reply["entries"]
    assert ["against AP" in card for card in cards] == [True, True]


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_a_gm_is_told_that_the_player_sees_a_sheets_notes(game):
    gm = Sitting(f"{game}.party").do("sample")
    who = gm.table.characters[0].id
    assert "Notes, which the player sees" in gm.do(f"choose/{who}").do(sheet="on").text
    assert "the player sees" not in gm.open(f"{game}.character").do("view/notes").text
