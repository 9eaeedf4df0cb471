"""A DDJ player's own sheet: playing, making, levelling, and the way to the GM and back."""

import json
import re

import pytest

from tests.support.devices import Device
from tests.support.released import V1_EXPORT
from tests.support.sitting import Sitting, unescape

SHEET = "ddj.character"


class Player(Sitting):
    @property
    def hero(self):
        return self.table.character(self.campaign().chosen)

    def press(self, verb, *rest, rolled=(), **values):
        """Only a button that is on the screen."""
        action = "/".join([verb, self.hero.id, *map(str, rest)])
        assert action in self.actions
        return self.do(action, rolled, **values)

    def set(self, verb, *path_and_text):
        *path, text = path_and_text
        field = "/".join([verb, self.hero.id, *path])
        assert f'name="{field}"' in self.html
        return self.type(field, text)

    def describe(self, kind, name):
        before = self.hero.entries
        (entry,) = set(self.press("propose", kind).hero.entries) - set(before)
        self.set("entry", entry.id, "name", name)
        return entry.id

    def receive(self, sender):
        sender.do(sender.offered("send/"))
        return self.do("preview", link=sender.link).accept()


@pytest.fixture
def mira():
    return Player(SHEET).do("sample")


def test_every_usual_roll_needs_no_number_from_the_gm(mira):
    assert "14 + 3 = 17 Tell the GM" in mira.press("hit", "bow", rolled=[14]).result.replace(
        "17", "17 "
    )
    shared = unescape(re.search('data-share-text="([^"]*)"', mira.html)[1])
    assert shared.startswith("Attack roll · Bow · Mira: d20+3 → [14] + 3 = 17")
    assert "to the target: 5" in mira.press("damage", "bow", rolled=[5]).result
    assert "9 + 1 = 10" in mira.press("check", "luck", rolled=[9]).result
    assert "9 + 3 = 12" in mira.press("dodge", rolled=[9]).result
    assert "critical" not in mira.press("initiative", rolled=[20], once=5).result
    assert mira.rolls[-1]["throws"][0]["formula"] == "d20"


def test_an_attack_must_exceed_its_number_and_a_check_or_a_dodge_meet_it(mira):
    mira.do("told/armour/12").do("told/difficulty/12")
    assert "To hit +3 (55%)" in mira.text
    assert "Dexterity +3 (60%)" in mira.text
    assert "Miss" in mira.press("hit", "bow", rolled=[9]).result
    assert "Hit" in mira.do(mira.offered("again"), [10]).result
    assert mira.rolls[-1]["label"] == "Bow"
    assert "Success" in mira.press("check", "dexterity", rolled=[9]).result
    assert "Dodged" in mira.press("dodge", rolled=[9], attack_total=12).result
    assert "Tell the GM" in mira.press("dodge", rolled=[9]).result
    assert "Tell the GM" in mira.press("check", "persuasion", rolled=[9]).result
    assert not mira.press("check", "luck", rolled=[1]).offered("again")
    assert "“x” is not a number" in mira.do(difficulty="x").text


def test_a_one_off_modifier_or_die_shows_first_and_is_used_once(mira):
    assert "Luck +3" in mira.do(once=2, die=6).text
    assert "data-repeats" not in mira.html
    assert "d6+3" in mira.press("check", "luck", rolled=[4]).result
    assert "d20+1" in mira.press("check", "luck", rolled=[4]).result
    assert "4 + 2 = 6" in mira.press("damage", "bow", rolled=[4], once=2).result
    assert "12 + 3 = 15" in mira.press("hit", "bow", real_dice="on", thrown=15).result
    assert "Real dice" in mira.result


@pytest.mark.parametrize(
    ("key", "typed", "rolled", "hp"),
    [
        ("7", "", [], 7),
        ("20", "", [], 0),
        ("2d6", "", [1, 2], 11),
        ("typed", " +5 ", [], 9),
        ("typed", "3+4", [], 7),
        ("typed", "2к4+1", [1, 1], 11),
        ("typed", "d4-9", [1], 14),
        ("typed", "-5", [], 14),
        ("typed", "2,5", [], 14),
    ],
)
def test_damage_as_people_give_it(mira, key, typed, rolled, hp):
    assert mira.press("wound", key, rolled=rolled, wound_amount=typed).hero.hp == hp
    assert ('class="refusal"' in mira.html) == (typed in ("-5", "2,5"))
    assert mira.press("heal", 20).hero.hp == 14


def test_hp_typed_above_the_maximum_is_marked_and_healing_leaves_it(mira):
    mira.do("view/edit").set("edit", "hp", "18").do("view/play")
    assert "18/14 HP over the maximum" in mira.press("heal", 3).text


def test_a_swap_says_that_it_costs_the_turn(mira):
    assert "Draw costs the turn" in mira.text
    assert "whole turn" in mira.press("ready", "dagger").result
    assert re.findall('data-hit="(.*?)"', mira.html) == ["dagger"]


def test_an_effect_ends_when_its_countdown_does(mira):
    assert "Type a name" in mira.press("add_effect").result
    mira.press("add_effect", effect="<b>dazed", countdown=2).press("add_effect", effect="cursed")
    assert "<b>dazed · 1" in mira.do(mira.offered("count_down")).text
    assert [e.name for e in mira.do(mira.offered("count_down")).hero.effects] == ["cursed"]
    assert not mira.offered("count_down")


def test_a_character_goes_to_the_gm_in_words_and_comes_back_with_numbers():
    ann = Player(SHEET)
    assert "Type a name" in ann.do("create/steps").result
    ann.do("create/steps", name="Ann").set("edit", "dexterity", "7")
    assert "1 point too many" in ann.text
    assert "2 points left" in ann.set("edit", "dexterity", "4").text
    assert "65% Roll" in ann.text
    assert "5 + 4 = 9" in ann.press("check", "dexterity", rolled=[5]).result
    ann.press("making", 3)
    bow, mail, herbs = map(
        ann.describe, ("weapon", "worn_armour", "item"), ("Bow", "Mail", "Herbs")
    )
    assert not re.search('name="[^"]*/(formula|rating)"', ann.press("propose", "ability").html)
    ann.press("making", 4)

    gm = Player(SHEET).receive(ann)
    assert "Needs numbers: Bow, Mail, Herbs Points spread: 4 of 6." in gm.text.replace(
        "Points", " Points"
    )
    assert 'class="refusal"' in gm.press("arm", bow, "ranged").html
    gm.set("entry", bow, "formula", "d8").press("arm", bow, "ranged")
    gm.set("entry", mail, "rating", "15").set("entry", herbs, "formula", "d4+1")
    gm.do(gm.offered("send/"))
    assert "Needs numbers" not in gm.text

    ann.receive(gm)
    assert ann.table.characters == gm.table.characters
    assert (ann.hero.armour, ann.hero.points, ann.hero.inventory_used) == (15, 2, 1)
    assert "Herbs" in ann.press("formula", herbs, rolled=[3]).result
    assert "d8" in ann.press("damage", bow, rolled=[3]).result


def test_points_spent_while_the_gm_had_the_sheet_are_not_given_again():
    ann = Player(SHEET).do("create/steps", name="Ann").press("making", 3).press("making", 4)
    gm = Player(SHEET).receive(ann)
    ann.press("finish").do(view="level").press("point", "luck", 1)
    ann.receive(gm)
    assert (ann.hero.luck, ann.hero.points) == (1, 5)


def test_a_gm_who_sends_a_new_sheet_back_thereby_approves_it():
    ann = Player(SHEET).do("create/steps", name="Ann").press("making", 3).press("making", 4)
    gm = Player(SHEET).receive(ann).do("view/switch").press("choose")
    assert "Points spread" in gm.text
    assert "Step 4" in ann.text
    assert "Step 4" not in ann.receive(gm).text


def test_a_changed_pick_reaches_the_gm_and_their_old_copy_does_not_undo_it():
    ann = Player(SHEET).do("create/finished", name="Ann").do("view/level")
    ann.press("gain", amount="150").press("pick", 3, 0, "hp")
    gm = Player(SHEET).receive(ann)
    ann.do("view/level", **{f"repick-{ann.hero.id}": "on"}).press("repick", 3, 0, "modifier_point")
    changed = ann.hero
    assert (changed.hp, changed.max_hp, changed.points) == (14, 14, 2)
    assert ann.receive(gm).hero == gm.receive(ann).hero == changed


def test_a_described_weapon_waits_in_sight_and_is_not_rolled():
    ann = Player(SHEET).do("create/steps", name="Ann").press("making", 3)
    ann.describe("weapon", "Bow")
    assert "Bowwaits for the GM" in ann.press("making", 4).press("finish").text
    assert re.findall('data-hit="(.*?)"', ann.html) == ["hands"]


def test_a_finished_sheet_skips_the_steps():
    gm = Player(SHEET).do("create/finished")
    assert (gm.hero.making, gm.hero.points) == (0, 0)
    assert gm.set("edit", "max_hp", "30").hero.max_hp == 30


@pytest.mark.parametrize("tried_the_samples", [False, True])
def test_an_invitation_leads_to_the_first_step_with_the_gms_numbers(tried_the_samples):
    gm = Device().press("house/ties_hit", ties_hit="on")
    gm.write("starting/points", 9).write("starting/hp", 20)
    invitation = gm.open("table.campaigns").write("edit/name", "The mill").invitation()
    ann = Player(SHEET).do("sample" * tried_the_samples).do("preview", link=invitation).accept()
    assert "You will have 9 points" in ann.text
    assert "9 points left" in ann.do("create/steps", name="Ann").text
    assert (ann.hero.hp, ann.table.house.ties_hit) == (20, True)


def test_a_level_says_what_it_gave_and_what_waits(mira):
    mira.do(view="level").press("gain", amount=160)
    assert "Level 3 reached: +5 HP or +1 modifier point; +1 ability upgrade." in mira.result
    assert "3 rewards to pick · 1 point to spend · 1 reward to describe" in mira.do(view="").text
    mira.do(view="level").press("pick", 3, 0, "hp")
    assert "no longer open" in mira.do(f"pick/{mira.hero.id}/3/0/hp").result
    assert (mira.hero.hp, mira.hero.max_hp, mira.hero.inventory_slots) == (19, 19, 6)

    mira.press("point", "luck", 1).press("pick", 4, 1, "skill_level")
    skill = mira.do("view/edit").press("add_entry", "skill").hero.abilities[-1].id
    mira.set("entry", skill, "name", "Tracking")
    mira.do(view="level", **{f"blank-{mira.hero.id}-level4line1n0": "on"})
    assert "Tracking level 2" in mira.press("raise", "level4line1n0", skill).text

    assert "Level 4 lost" in mira.press("lose", amount=999).result
    assert "Tracking level 1" in mira.text
    assert "1 point to return" in mira.text
    assert "Tracking level 2" in mira.press("gain", amount=250).text
    assert (mira.hero.hp, mira.hero.max_hp, mira.hero.points) == (14, 19, 0)


def test_a_migrated_sheet_keeps_its_numbers_and_its_open_picks():
    exported = json.loads(V1_EXPORT.replace('"xp": 130', '"xp": 160'))
    moved = Player("table.backup").upload(json.dumps(exported).encode()).accept().open(SHEET)
    picked, undecided, *_ = moved.table.characters
    assert (picked.max_hp, picked.points, picked.ledger.open_picks) == (14, 0, [])
    assert (undecided.max_hp, undecided.points, undecided.entries) == (20, 0, ())
    moved.do(f"choose/{undecided.id}").do(view="level").press("pick", 3, 0, "hp")
    assert moved.hero.max_hp == 25


def test_damage_is_the_likely_next_tap_after_an_attack_that_may_have_hit(mira):
    def filled():
        return re.findall('value="damage/[^"]*/([^"]*)" class="primary"', mira.html)

    assert filled() == []
    mira.press("hit", "bow", rolled=[9])
    assert filled() == ["bow"]
    mira.do("told/armour/12").press("hit", "bow", rolled=[9])
    assert filled() == []


@pytest.mark.parametrize(
    ("tab", "kind"), [("gear", "item"), ("gear", "worn_armour"), ("abilities", "skill")]
)
def test_an_entry_is_added_and_edited_on_its_own_tab(mira, tab, kind):
    (entry,) = mira.do(view=tab).press("add_entry", kind).hero.entries
    mira.set("entry", entry.id, "name", "Rope").set("entry", entry.id, "formula", "d4")
    assert "Rope" in mira.press("formula", entry.id, rolled=[3]).result
    assert mira.press("drop_entry", entry.id).hero.entries == ()
    assert mira.values["view"] == tab


@pytest.mark.parametrize(("formula", "kept"), [("", 0), ("d4", 1)])
def test_closing_an_entrys_form_drops_it_only_if_nothing_was_written(mira, formula, kept):
    (entry,) = mira.do(view="gear").press("add_entry", "worn_armour").hero.entries
    closing = f"close_entry/{mira.hero.id}/{entry.id}"
    assert f'data-action="{closing}"' in mira.html
    if formula:
        mira.set("entry", entry.id, "formula", formula)
    assert len(mira.do(closing).hero.entries) == kept


def test_a_weapon_is_added_and_edited_under_gear(mira):
    added = mira.do(view="gear").press("add_weapon").hero.weapons[-1]
    assert mira.set("weapon", added.id, "dice", "2d8").hero.weapons[-1].dice == "2d8"


def test_notes_and_the_story_are_written_on_their_tab_and_not_in_the_editor(mira):
    hero = mira.do(view="story").set("edit", "notes", "Key").set("edit", "story", "Scout").hero
    assert (hero.notes, hero.story) == ("Key", "Scout")
    assert not re.search('name="edit/[^"]*/(notes|story)"', mira.do("view/edit").html)


def test_an_invited_player_is_asked_only_for_a_name_an_emblem_and_a_story():
    ann = Player(SHEET).do("preview", link=Device().invitation()).accept()
    assert re.findall('<(?:input(?! type="hidden")|textarea)[^>]* name="(.*?)"', ann.html) == [
        "name",
        "story",
    ]
    verbs = {action for action in ann.actions if not re.match("emblem|colour|view|undo", action)}
    assert verbs == {"create/steps"}
    assert 'type="file"' in ann.do("view/switch").html
    hero = ann.do("view/new").do("emblem//paw").do("colour//rose").do("create/steps", name="A").hero
    assert (hero.emblem, hero.colour) == ("paw", "rose")
    assert "Every attack hits with Dexterity, spells too" in ann.text
    assert ann.do("view/new").do("create/steps", name="Bob").hero.emblem == ""


def test_a_gm_who_sets_numbers_sees_samples_and_the_players_story():
    ann = Player(SHEET).do("create/steps", name="Ann", story="A scout").press("making", 3)
    ann.describe("weapon", "Bow")
    gm = Player(SHEET).receive(ann.press("making", 4))
    assert "Samples to go by, not rulesd4 Staff d6 Bow, Dagger d8 Sword 2d4 Fire bolt" in gm.text
    assert re.search("<textarea[^>]*>\nA scout", gm.html)
