"""An evening at a live table, with no number said aloud or typed twice."""

import json
import re

import pytest

from rulebook.strings import Words
from rulebook.view.roller import log
from tests.support.live_table import Group


class Evening(Group):
    def __init__(self):
        super().__init__()
        self.mira, self.boris = self.seat("Mira"), self.seat("Boris")

    def fight(self):
        """Mira is first."""
        self.gm.on("encounter").pick("begin/")
        self.settle().mira.pick("live-answer", [20])
        self.boris.pick("live-answer", [1])
        self.gm.dice.randint = lambda low, high: min(high, 10)
        self.settle().gm.on("encounter")
        assert self.gm.table.fight.current == self.mira.who
        return self

    def goblin(self, number):
        return next(npc for npc in self.gm.table.fight.npcs if npc.name == f"Goblin {number}")

    def aim(self, number):
        found = re.search(
            f'value="(live-aim/[^"]+)"[^>]*aria-label="Goblin {number}"', self.mira.do().html
        )
        return self.mira.press(found[1])


@pytest.fixture
def evening():
    return Evening()


def verdicts(device):
    return [
        (roll["throws"][0]["who"], roll["throws"][0]["faces"], roll["tone"])
        for roll in device.rolls
    ]


def test_a_check_is_asked_and_the_absent_are_rolled_for(evening):
    gm = evening.gm.on("group").press("roll", preset="dexterity", difficulty=12)
    assert gm.rolls == []
    evening.settle().mira.pick("live-answer", [9])
    evening.settle()
    assert "Mira 12 ✓" in gm.strip
    assert "Boris…" in gm.strip
    gm.on_strip("live-rest")
    assert verdicts(gm)[0] == ("Mira", [9], "success")
    assert [who for who, *_ in verdicts(gm)] == ["Mira", "Boris", "Lada", "Tim"]
    assert not evening.settle().boris.do().offered("live-answer")


def test_a_second_tap_asks_and_answers_once(evening):
    gm = evening.gm.on("group").press("roll").press("roll")
    action = evening.settle().mira.do().offered("live-answer")
    assert "refusal" in evening.mira.press(action).do(action).reply
    assert not evening.settle().mira.do().offered("live-answer")
    evening.boris.pick("live-answer")
    assert len(evening.settle().gm.rolls) == len(gm.table.characters)


def test_a_spontaneous_check_does_not_say_why_until_it_is_revealed(evening):
    gm, mira = evening.gm, evening.mira
    gm.on("group").press("hidden", preset="investigation", difficulty=17, purpose="TRAPDOOR")
    evening.settle()
    mira.pick("live-answer", [16]), evening.boris.pick("live-answer", [2])
    evening.settle()
    assert not any(
        word in mira.everything_received for word in ("TRAPDOOR", "investigation", "d20+")
    )
    assert gm.campaign().secret.records[0].throws[0].rolled.total == 17
    gm.on("group").pick("reveal")
    assert "TRAPDOOR" in evening.settle().mira.everything_received


def test_a_whisper_and_its_roll_reach_the_gm_alone(evening):
    gm, mira = evening.gm, evening.mira
    mira.pick("live-whisper/1", [11], whisper="I pocket the <b>key</b>")
    evening.settle()
    assert "14 · I pocket the <b>key</b>" in gm.strip
    gm.on_strip("live-covert", **{f"reply-{mira.key[:12]}": "Try again"})
    assert "Try again" in evening.settle().mira.strip
    mira.pick("live-answer", [2])
    assert verdicts(evening.settle().gm) == [("Mira", [11], "plain"), ("Mira", [2], "plain")]
    assert not any(
        word in evening.boris.everything_received for word in ("pocket", "again", "covert")
    )


def test_initiative_is_the_phones_roll(evening):
    fight = evening.fight().gm.table.fight
    assert (fight.order[0].initiative, fight.order[-1].initiative) == (20, 1)
    assert [faces for who, faces, _ in verdicts(evening.gm) if who == "Mira"] == [[20]]
    assert "Your turn" in evening.mira.strip
    assert "Your turn" not in evening.boris.strip


def test_a_turn_is_target_hit_damage_done(evening):
    mira = evening.fight().aim(2)
    mira.pick("hit/", [15])
    assert "Roll the damage" in evening.settle().mira.strip
    mira.pick("damage/", [4]).pick("live-done")
    evening.settle()
    assert [evening.goblin(n).hp for n in (1, 2, 3)] == [7, 3, 7]
    assert evening.gm.table.fight.current != mira.who
    assert "against_ap" not in mira.everything_received
    evening.gm.undo().undo()
    assert evening.goblin(2).hp == 7


def test_a_second_attack_or_damage_after_a_miss_changes_nothing(evening):
    mira = evening.fight().mira.pick("hit/", [2]).pick("damage/", [6]).pick("hit/", [20])
    evening.settle()
    assert not evening.gm.table.fight.damage_is_open
    assert {npc.hp for npc in evening.gm.table.fight.npcs} == {7}
    assert "already spent" in mira.strip


def test_a_turns_commands_are_not_saved_up(evening):
    gm, mira = evening.fight().gm, evening.mira
    evening.wire.asleep.add(mira)
    mira.pick("hit/", [19]).pick("damage/", [6]).pick("live-done")
    assert "not sent yet: 3" in evening.settle().mira.strip
    for _ in gm.table.fight.order:
        gm.pick("next")
    evening.wire.asleep.clear()
    evening.settle()
    assert (gm.table.fight.current, gm.table.fight.round) == (mira.who, 2)
    assert {npc.hp for npc in gm.table.fight.npcs} == {7}
    assert "not sent yet" not in mira.strip


@pytest.mark.parametrize(("dodge", "hp"), [(20, 7), (1, 3)])
def test_the_gm_allows_a_dodge_after_the_damage(evening, dodge, hp):
    evening.fight().aim(1).pick("hit/", [12]).pick("damage/", [4])
    evening.settle().gm.on_strip("live-react", [dodge])
    assert evening.goblin(1).hp == hp


def test_a_character_whom_the_gm_undoes_can_be_brought_back_from_the_phone(evening):
    gm, mira = evening.gm.undo(), evening.mira
    evening.settle()
    assert "no longer in the GM’s party" in mira.strip
    gm.on_strip(f"live-restore/{mira.key}")
    assert evening.settle().gm.table.characters == mira.table.characters
    assert "no longer" not in mira.strip


def test_a_live_phone_does_not_ask_for_numbers_to_be_said(evening):
    assert "Tell the GM" not in evening.mira.pick("hit/").text


def test_an_enemys_hit_asks_for_the_dodge_and_the_wound_arrives(evening):
    gm, mira = evening.fight().gm, evening.mira
    gm.press(f"turn/{evening.goblin(1).id}").pick("attack/", [18]).pick("step/dodge")
    evening.settle().mira.pick("live-answer", [3])
    evening.settle().gm.pick("step/damage", [5])
    assert evening.settle().mira.sheet(mira.who).hp == 9
    assert "5" in mira.strip


def test_xp_arrives_with_the_levels_pick(evening):
    gm, mira = evening.gm, evening.mira
    gm.on("award").pick("give", amount=300)
    assert evening.settle().mira.sheet(mira.who) == gm.sheet(mira.who)
    assert "+300" in mira.strip
    assert mira.sheet(mira.who).ledger.level.number > 1
    assert mira.sheet(mira.who).ledger.xp == 390


def test_a_wound_that_both_noted_while_cut_off_counts_once(evening):
    gm, mira = evening.gm, evening.mira
    evening.wire.asleep.add(mira)
    mira.press(f"wound/{mira.who}/4")
    gm.on("party").press(f"wound/{mira.who}/4")
    evening.settle().wire.asleep.clear()
    evening.settle()
    assert gm.sheet(mira.who).hp == mira.sheet(mira.who).hp == 10
    assert "Count both" in gm.strip
    gm.on_strip("live-overrule")
    assert evening.settle().gm.sheet(mira.who).hp == mira.sheet(mira.who).hp == 6


@pytest.mark.parametrize(
    ("action", "values"),
    [("wound/{}/4", {}), ("gain/{}", {"amount": 300}), ("add_effect/{}", {"effect": "Dazed"})],
)
def test_the_gm_undoes_a_players_slip_on_the_sheet(evening, action, values):
    gm, mira = evening.gm, evening.mira
    before = mira.sheet(mira.who)
    mira.press(action.format(mira.who), **values)
    assert evening.settle().gm.sheet(mira.who) != before
    gm.on("party").press(f"wound/{evening.boris.who}/1")
    undo = gm.open("table.undo").offered("live-overrule")
    assert "refusal" in gm.press(undo).do(undo).reply
    assert evening.settle().gm.sheet(mira.who) == mira.sheet(mira.who) == before
    assert gm.sheet(evening.boris.who).hp == 19


def test_what_arrives_goes_after_the_gms_buttons(evening):
    evening.fight().aim(1).pick("hit/", [12]).pick("damage/", [4])
    before = evening.settle().gm.open("table.undo").actions
    evening.boris.pick("live-whisper/0", whisper="Psst")
    after = evening.settle().gm.do().actions
    assert before[-1] == "live-react"
    assert after[: len(before)] == before != after


def test_a_phone_that_only_confirms_sheets_gets_no_answer(evening):
    gm, mira, history = evening.gm.on("party"), evening.mira, evening.wire.history
    history.clear()
    for _ in range(9):
        gm.press(f"wound/{mira.who}/1")
        evening.settle()
    writers = [writer for writer, to, *_ in history if mira.key in (writer, to)]
    assert (writers.count(gm.key), writers.count(mira.key)) == (9, 2)
    assert "not sent yet" not in mira.strip


def test_undo_travels_both_ways(evening):
    gm, mira = evening.gm, evening.mira
    mira.press(f"wound/{mira.who}/4")
    evening.settle().gm.on("party").press(f"wound/{mira.who}/1")
    evening.settle().mira.pick("undo")
    assert evening.settle().gm.sheet(mira.who).hp == 13
    gm.undo()
    assert evening.settle().mira.sheet(mira.who).hp == 14


@pytest.mark.parametrize("how", ["roll", "hidden"])
def test_everyone_of_a_large_party_gets_their_own_verdict(evening, how):
    gm, tv = evening.gm, evening.admit(evening.visitor().pick("live-claim/watch"))
    anna = evening.admit(evening.visitor().pick("live-claim/make"))
    anna.pick("create/steps", name="Anna")
    gm.dice.randint = lambda *_: 10
    for face, verdict in ((19, "Success"), (2, "Failure")):  # only her roll differs
        evening.settle().gm.on("group").press(how, preset="luck", difficulty=12)
        evening.settle().gm.open("table.undo")
        anna.pick("live-answer", [face])
        evening.settle().gm.on_strip("live-rest")
        if how == "hidden":
            gm.on("group").pick("reveal")
        evening.settle()
        assert f"Anna · Luck: {face}, {verdict}" in anna.strip
        assert "Boris · Luck: 11, Failure" in evening.boris.strip
        for screen in (tv.on("screen"), evening.mira.do()):
            assert all(
                line in screen.text for line in ("Mira 11 Failure", f"Anna {face} {verdict}")
            )


def test_a_late_roll_is_marked_in_the_log_and_kept_from_the_players(evening):
    gm, mira = evening.fight().gm, evening.mira
    evening.wire.asleep.add(mira)
    mira.pick("hit/", [19]).pick("damage/", [6])
    gm.pick("next")
    evening.wire.asleep.clear()
    evening.settle()
    for roll in gm.rolls[-2:]:
        entry = next(text for text in gm.stored.values() if json.dumps(roll) in text)
        line, _ = log.drawn(Words("en"), entry)
        assert '<strong class="undone">Not counted' in line
    assert "attack_roll" not in evening.boris.everything_received
    assert "too late" in mira.strip


def test_an_ask_never_takes_the_place_of_done(evening):
    room = 'style="visibility:hidden">Done'
    evening.gm.on("encounter").pick("begin/")
    assert room in evening.settle().mira.do().html
    evening.fight().gm.on("group").press("roll", preset="luck")
    verbs = [action.partition("/")[0] for action in evening.settle().mira.do().actions]
    assert verbs[verbs.index("live-answer") + 1] == "live-done"
    assert room in evening.boris.do().html


@pytest.mark.parametrize("count", [1, 3])
def test_an_answer_moves_none_of_the_gms_cards(evening, count):
    gm, mira = evening.gm, evening.mira

    def cards():
        return re.findall(r'class="line callout" id="([^"]+)"', gm.open("table.undo").html)

    evening.boris.pick("live-whisper/0", whisper="Psst")
    for preset in ("luck", "strength", "charisma")[:count]:
        gm.on("group").press("roll", preset=preset, **{f"in-{evening.boris.who}": ""})
    evening.settle()
    before = cards()
    assert len(before) == 2
    for left in reversed(range(count)):
        mira.pick("live-answer", [9])
        evening.settle()
        assert cards() == before
        assert sum(action.startswith("live-rest") for action in gm.actions) == left
    assert "Mira 10" in gm.text
    gm.on("party").press(f"wound/{mira.who}/1")
    assert cards() == before[1:]


def test_a_hidden_enemys_turn_changes_nothing_on_the_next_players_phone(evening):
    gm, boris = evening.fight().gm, evening.boris
    seen, hidden, _ = (place.id for place in gm.table.fight.order[-3:])
    gm.press(f"open/{hidden}").pick("hide/")
    assert "you’re next" not in evening.settle().boris.strip
    while gm.table.fight.current != seen:
        gm.press("next")
    shown = evening.settle().boris.strip
    assert "you’re next" in shown
    gm.press("next")
    assert shown.partition("Whisper")[0] == evening.settle().boris.strip.partition("Whisper")[0]
    assert "Boris" in evening.mira.strip
    gm.press("next")
    assert "Your turn" in evening.settle().boris.strip
    assert boris.offered("live-done")


def test_the_fight_says_that_it_waits_for_initiative(evening):
    gm = evening.gm.on("encounter").pick("begin/")
    assert "when the players have rolled initiative" in gm.do().html
    assert "No fight yet" in gm.on_strip("live-drop").on("encounter").html


def test_an_item_that_a_player_proposes_is_approved_from_the_strip(evening):
    mira = evening.mira.press(f"propose/{evening.mira.who}/item")
    mira.write(f"entry/{mira.who}/{mira.sheet(mira.who).gear[-1].id}/name", "Salve")
    evening.settle().gm.on_strip("live-approve")
    assert not evening.settle().mira.sheet(mira.who).awaiting_gm
    assert "look the sheet over" not in evening.gm.strip
