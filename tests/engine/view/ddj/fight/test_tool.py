"""The Fight tab, and what the players' view may know of it."""

import json
import re

import pytest

from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.projection import Scene, SeenNpc
from tests.support.fighting import fight_at_the_tower, who
from tests.support.fighting import ticks as only
from tests.support.gm_screens import gm_screens
from tests.support.sitting import Sitting, unescape


@pytest.fixture
def gm():
    return fight_at_the_tower()


def names(gm):
    return [fighter.name for fighter in gm.table.combatants]


def primary(gm):
    return re.search(r'value="([^"]*)" class="primary"', gm.html)[1]


def test_a_copied_log_has_none_of_an_enemys_numbers(gm):
    goblin, mira = who(gm, "Goblin 1"), who(gm, "Mira")
    gm.do(primary(gm), [15]).do(primary(gm), [4]).do(primary(gm))
    gm.do(primary(gm), [17]).do(primary(gm), [3]).do(f"check/{goblin.id}/luck", [11])
    gm.do("panel/heal").do("heal/d4", [2], **only(gm, "Goblin 1"))
    gm.open("ddj.party").do(f"against/{mira.id}/deception/{goblin.id}", [9, 2])
    entries = [json.dumps(entry) for entry in gm.log[7:]]
    reply = gm.ask({"ask": "log_text", "entries": entries}).reply
    assert re.sub("[\u2068\u2069]", "", reply["copy"]).splitlines() == [
        "8. Attack roll · Mira → Goblin 1 · Mira: d20+3 → [15] + 3 = 18 · Hit",
        "9. Ranged damage · Mira → Goblin 1 · Mira: d6 → [4] = 4",
        "10. Attack roll · Goblin 1 → Mira · Hit",
        "11. Damage · Goblin 1 → Mira · 3",
        "12. Known only to the GM",
        "13. Healing · Goblin 1",
        "14. Known only to the GM",
    ]
    assert reply["withheld"]


def test_xp_that_was_not_awarded_comes_up_after_the_next_fight(gm):
    bridge = gm.table.encounters[-1].id
    gm.do("end").do(f"begin/{bridge}/0").do("end")
    assert "Next come 10 XP" in gm.text
    gm.do("award").do("settled").do("award").do("settled")
    assert (who(gm, "Mira").ledger.xp, gm.offered("award")) == (90 + 40 + 10, None)


def test_the_amount_pad_takes_the_typed_dices_place_and_heals_no_foe_by_default(gm):
    gm.do(f"target/{who(gm, 'Goblin 2').id}", real_dice="on").do("panel/wound", thrown=10)
    assert "thrown" not in gm.values
    assert "Healing → Mira" in gm.do("panel/heal").text


def test_the_players_see_that_a_reroll_is_one(gm):
    gm.do(primary(gm), [2]).do("step/reroll", [3]).do("next")
    gm.do(primary(gm), [2]).do("step/reroll", [3])
    assert gm.open("ddj.screen").text.count("A reroll.") == 2


def test_ending_a_turn_names_a_hit_whose_damage_was_not_rolled(gm):
    assert "Goblin 1 was hit, but no damage" in re.sub(
        "[\u2068\u2069]", "", gm.do(primary(gm), [15]).do("next").result
    )
    assert "no damage" not in gm.do(primary(gm), [17]).do(primary(gm), [3]).do("next").result


def test_no_screen_has_an_id_twice():
    for screen in gm_screens("en"):
        ids = re.findall(' id="([^"]*)"', screen.html)
        assert len(ids) == len(set(ids)), screen.tool


def test_after_a_won_fight_an_encounter_starts_afresh_and_the_xp_waits(gm):
    gm.do("panel/wound").do("wound/20", **only(gm, "Goblin 1", "Goblin 2", "Goblin 3"))
    bridge, rolls = gm.table.encounters[-1], len(gm.rolls)
    gm.open("ddj.prepare").do(gm.offered(f"begin/{bridge.id}"))
    fight = gm.table.fight
    assert all(npc.hp for npc in fight.npcs)
    assert [place.ambush for place in fight.order[:5]] == [True] * 4 + [False]
    assert len(gm.rolls) - rolls == len(fight.order)
    assert "Next come 10 XP" in gm.open("ddj.encounter").do("end").text
    assert "Close without the XP" in gm.text


def test_a_prepared_enemys_new_numbers_reach_the_fight_only_when_asked_and_heal_nobody(gm):
    model = who(gm, "Goblin 1").copy_of
    gm.do("panel/wound").do("wound/2", **only(gm, "Goblin 1"))
    gm.do("panel/wound").do("wound/20", **only(gm, "Goblin 2"))
    before = gm.table.fight
    gm.open("ddj.prepare").do(f"show/{model}")
    gm.type(f"npc/{model}/max_hp", "30", visit=1).type(f"npc/{model}/armour", "19", visit=2)
    assert gm.table.fight == before
    after = gm.do(gm.offered("update_copies")).table.fight.npcs
    assert [(n.name, n.hp, n.armour) for n in after] == [
        ("Goblin 1", 28, 19),
        ("Goblin 2", 0, 19),
        ("Goblin 3", 30, 19),
    ]


def test_between_fights_the_party_tab_heals_and_drops_an_effect(gm):
    mira = who(gm, "Mira").id
    gm.do("panel/wound").do("wound/9", **only(gm, "Mira"))
    gm.do("panel/effect").do("add_effect/ticked", effect="Blessed", **only(gm, "Mira")).do("end")
    assert f"heal/{mira}/typed" in gm.open("ddj.party").do(f"choose/{mira}").actions
    gm.do(f"heal/{mira}/typed", [1, 2], heal_amount="2d4+2").do(gm.offered("drop_effect/"))
    assert (who(gm, "Mira").hp, who(gm, "Mira").effects) == (10, ())


def test_the_players_see_who_persuaded_whom_but_no_dice_and_no_unmet_name(gm):
    mira, stranger = who(gm, "Mira").id, gm.table.bestiary[-1]
    gm.open("ddj.party").do(f"against/{mira}/persuasion/{who(gm, 'Goblin 1').id}", [19, 2])
    gm.do(f"against/{mira}/persuasion/{stranger.id}", [2, 19])
    seen = gm.open("ddj.screen").text
    assert "Persuasion · Mira → …FailurePersuasion · Mira → Goblin 1Success" in seen
    assert stranger.name not in seen


def test_a_copied_log_does_not_tell_of_a_covert_action(gm):
    gm.open("ddj.party").do(f"as/{who(gm, 'Mira').id}/covert_action", [9])
    gm.open("ddj.group").do("hidden", preset="covert_action").do("reveal")
    entries = [json.dumps(entry) for entry in gm.log[7:]]
    lines = gm.ask({"ask": "log_text", "entries": entries}).reply["copy"].splitlines()
    assert [line.partition(". ")[2] for line in lines] == ["Known only to the GM"] * 5


def test_a_covert_action_stays_off_the_players_view(gm):
    mira = who(gm, "Mira").id
    gm.open("ddj.party").do(f"as/{mira}/covert_action").do(f"as/{mira}/luck")
    seen = gm.open("ddj.screen").text
    assert ("Luck" in seen, "Covert" in seen) == (True, False)


def test_a_turn_is_three_taps_on_the_filled_button(gm):
    gm.do(primary(gm), [15]).do(primary(gm), [4]).do(primary(gm))
    assert (who(gm, "Goblin 1").hp, gm.table.actor.name) == (3, "Goblin 1")


def test_a_tap_on_a_row_aims_and_the_button_says_at_whom(gm):
    gm.do(f"target/{who(gm, 'Goblin 3').id}")
    assert "Bow → Goblin 3 · 60%" in gm.text
    assert gm.do(primary(gm), [15]).table.target.name == "Goblin 3"


def test_a_tap_on_the_row_aimed_at_opens_a_stat_block_whose_numbers_follow_one_another(gm):
    goblin = who(gm, "Goblin 3").id
    gm.do(gm.offered(f"target/{goblin}"))
    assert gm.offered(f"target/{goblin}") is None
    block = gm.do(gm.offered(f"open/{goblin}")).html.partition("stat-block")[2]
    controls = re.findall(r'<(?:input|button)[^>]* name="(?:edit/[^"]*/)?(\w+)"', block)
    assert controls[:10] == ["name", "hp", "max_hp", "armour", *Stat, "action"]
    assert who(gm.type(f"edit/{goblin}/luck", "-2"), "Goblin 3").luck == -2


def test_a_panel_does_not_outlast_its_fight(gm):
    gm.do("panel/wound")
    other_tab = Sitting("ddj.encounter", stored=gm.stored).do("end")
    other_tab.do(f"begin/{gm.table.encounters[-1].id}/0")
    assert 'data-panel="none"' in gm.do().html


def test_every_roll_of_an_attack_is_typed_as_a_total_or_a_face(gm):
    gm.do(primary(gm), real_dice="on", thrown=10).do("step/reroll", thrown="14+")
    assert "gives a total from 2 to 21" in gm.do("step/dodge", thrown=25).result
    gm.do("step/dodge", thrown=5).do("step/reroll", thrown=6).do("step/damage", thrown=5)
    made = gm.table.exchange
    assert (made.hit_face, made.dodge_face, who(gm, "Goblin 1").hp) == (14, 5, 2)
    assert all("ui.real_dice_used" in roll["notes"] for roll in gm.rolls[-5:])
    assert gm.do("next", thrown=9).values["thrown"] == ""


def test_typed_initiative_sets_the_order_and_who_begins(gm):
    tim, mira = (f"initiative-{who(gm, name).id}" for name in ("Tim", "Mira"))
    gm.do("panel/initiative")
    assert "Tim: Use a number from 1 to 20" in gm.do("initiative", **{tim: 21}).result
    gm.do("initiative", **{tim: 19, mira: 1})
    assert (names(gm)[0], names(gm)[-1], gm.table.actor.name) == ("Tim", "Mira", "Tim")


def test_initiative_that_is_not_typed_is_rolled(gm):
    gm.do("end").do("party")
    gm.do("initiative", [3, 2, 1], **{f"initiative-{who(gm, 'Lada').id}": 9})
    assert [place.initiative for place in gm.table.fight.order] == [9, 3, 2, 1]


def test_a_fireball_is_rolled_once_for_all_and_a_potion_goes_to_the_actor(gm):
    gm.do("panel/wound")
    gm.do("wound/typed", [3, 2], wound_amount="2d6", **only(gm, "Goblin 1", "Goblin 2", "Mira"))
    assert [fighter.hp for fighter in gm.table.combatants] == [9, 2, 20, 2, 12, 14, 7]
    assert "data-keep" in gm.do("panel/wound").html  # the result stays on the screen
    assert who(gm.do("panel/heal").do("heal/20"), "Mira").hp == 14


def test_an_effect_reminds_on_each_of_its_owners_turns_and_then_ends(gm):
    gm.do("panel/effect")
    gm.do("add_effect/ticked", effect="dazed", countdown=2, **only(gm, "Mira", "Boris"))
    said = [gm.do("next").result for _ in range(16)]
    reminders = [(n, text) for n, text in enumerate(said) if "dazed" in text]
    assert reminders == [
        (1, "Boris’s turndazed: 2 rounds left"),
        (6, "Mira’s turndazed: 2 rounds left"),
        (8, "Boris’s turndazed: ends after this turn"),
        (9, "Goblin 2’s turnEnded: dazed (Boris)."),
        (13, "Mira’s turndazed: ends after this turn"),
        (14, "Goblin 1’s turnEnded: dazed (Mira)."),
    ]


def test_downed_enemies_are_passed_over_unless_the_gm_says_otherwise(gm):
    gm.do("panel/wound").do("wound/20", **only(gm, "Goblin 1", "Boris", "Goblin 2"))
    assert gm.do("next").table.actor.name == "Boris"
    assert gm.do("downed", downed="on").do("next").table.actor.name == "Goblin 2"


def test_the_end_offers_the_xp_and_loot_of_all_that_joined_once(gm):
    gm.do(f"begin/{gm.table.encounters[1].id}/1").do(f"leave/{who(gm, 'Tim').id}").do("end")
    assert gm.open("ddj.encounter").values["xp"] == "30"
    assert "6 copper coins" in gm.text
    assert "Two healing potions" in gm.text
    assert "Level 2 reached: Mira, Boris, Lada." in gm.do("award").result
    assert "no longer open" in gm.do("award").result
    assert [character.ledger.xp for character in gm.table.characters] == [120, 120, 120, 90]
    assert "copper" not in gm.do("settled").text


def test_a_boss_keeps_its_chosen_attack(gm):
    gm.do("end").do(f"begin/{gm.table.encounters[-1].id}/0")
    chief = who(gm, "Goblin chief").id
    gm.do(f"turn/{chief}").do(gm.offered("attack").replace("attack", "aim"), weapon="spear")
    for _ in range(14):
        if gm.do("next").table.fight.current == chief:
            break
    assert gm.do(gm.offered("attack")).table.fight.strike.weapon == "Thrown spear"


def test_a_prepared_name_brings_its_own_numbers(gm):
    assert "prepared numbers" in gm.do("panel/add").do(enemy="2 wolves").text
    assert who(gm.do("enemies", enemy_hp=99), "Wolf 2").hp == 10


SECRETS = {
    "max_hp": 7919,
    "armour": 641,
    "strength": -877,
    "dexterity": 563,
    "intelligence": 811,
    "charisma": 733,
    "luck": 389,
    "notes": "zanzibar",
}


def test_nothing_of_the_gms_reaches_the_players():
    gm = Sitting("ddj.party").do("sample").open("ddj.prepare").do("new_encounter", who="Ogre")
    ogre, lair, mira = gm.table.bestiary[-1], gm.table.encounters[-1], gm.table.characters[0]
    for name, value in SECRETS.items():
        gm.type(f"npc/{ogre.id}/{name}", value)
    gm.type(f"weapon/{ogre.id}/own/dice", "d991").type(f"weapon/{ogre.id}/own/name", "zanzibar")
    for name, value in {"name": "zanzibar", "loot": "zanzibar", "xp": 4253}.items():
        gm.type(f"encounter/{lair.id}/{name}", value)
    gm.open("ddj.party").type(f"edit/{mira.id}/dexterity", "631")
    numbers = [abs(value) for value in SECRETS.values() if isinstance(value, int)]
    derived = (991, 4253, 880, 578, 565, 7915, 6271, 457)  # dice, totals, HP left, a difficulty
    hidden = rf"zanzibar|Goblin|Wolf|tower|(?<![\w.])({'|'.join(map(str, [*numbers, *derived]))})\b"

    def screen():
        html = Sitting("ddj.screen", stored=gm.stored).html
        stored = [text for name, text in gm.stored.items() if name.startswith("shown/")]
        copied = re.findall(r'data-copy-text="([^"]*)"', gm.html)
        # Mira's own total happens to equal the ogre's AP, and is hers to see.
        told = re.sub(r'class="total">641<', "", " ".join([html, *stored, *copied]))
        assert re.findall(hidden, told.replace(",", "")) == []
        assert not re.search("AP|must exceed", told)
        return unescape(html)

    gm.open("ddj.encounter").do("party").do(f"bring/{ogre.id}")
    assert "Ogre" not in screen()
    gm.do("end").do(f"begin/{lair.id}/0", [19, 3, 2, 1, 20])
    fighter = gm.table.fight.current
    steps = [
        ("attack", [15], {}),
        ("step/damage", [880], {}),
        (f"check/{fighter}/luck", [1], {}),
        ("next", [], {}),
        ("attack", [10], {}),
        ("step/reroll", [19], {}),
        ("step/dodge", [2], {}),
        ("step/damage", [4], {}),
        ("panel/menu", [], {}),
        ("heal/typed", [1], {"heal_amount": "d991", f"on-{fighter}": "on"}),
        ("wound/typed", [1648 - 991, 991], {"wound_amount": "2d991", f"on-{fighter}": "on"}),
    ]
    for action, dice, values in steps:
        assert "refusal" not in gm.do(gm.offered(action) or action, dice, **values).html
        screen()
    assert all(text in screen() for text in ("Not dodged", "Ogre → Mira", "11/14 HP", "hurt"))
    # The ogre's bar is the step of "hurt", and only a hero's is exact.
    assert re.findall(r"width:(\d+)%", screen()) == ["67", "79", "100", "100", "100"]

    gm.open("ddj.party").do(f"against/{mira.id}/deception/{fighter}", they_start="on")
    gm.open("ddj.group").do("hidden", purpose="the rustle", difficulty=457)
    assert not re.search("rustle|Investigation|Deception", screen())
    gm.do("reveal")
    assert "rustle" in screen()
    gm.undo()
    assert "rustle" not in screen()


def test_the_projection_has_no_place_for_an_npcs_numbers():
    assert SeenNpc._fields == ("name", "effects", "look", "allied")
    assert Scene._fields == ("round", "order", "turn")


def test_the_players_view_reads_no_log_and_survives_a_damaged_list_of_rolls(gm):
    gm.do(primary(gm), [15])
    screen = Sitting("ddj.screen", stored=gm.stored)
    assert "15 + 3 = 18" in screen.text
    assert not [name for name in screen.reply["reads"] if name.startswith("rolls/")]
    gm.stored["shown/ddj/first"] = json.dumps({"rolls": 1})
    assert "Turn: Mira" in screen.do().text


def test_the_order_copies_as_text(gm):
    gm.do(primary(gm), [15]).do("step/damage", [4]).do("panel/menu")
    lines = unescape(re.search('data-copy-text="([^"]*)"', gm.html)[1]).split("\n")
    assert lines[:3] == ["Round 1 · Turn: Mira", "1. ▶ Mira — 14/14 HP", "2. Goblin 1 — badly hurt"]
