"""Loot, potions, bonuses, effects and rests, on one device and on several."""

import pytest

from tests.support.devices import Device
from tests.support.live_table import Group

LOOT = "Two healing potions, 2d4+2 HP each\nA key and 30 silver coins"


@pytest.fixture
def gm():
    """A fight has just ended, and its loot waits."""
    gm = Device().press("sample").on("prepare")
    first = gm.table.encounters[0].id
    gm.do(f"show/{first}").write(f"encounter/{first}/loot", LOOT)
    return gm.on("encounter").press(f"begin/{first}/0").press("end")


def ids(device):
    return [hero.id for hero in device.table.characters]


def giving(gm, hero, count, place=0):
    offered = [a for a in gm.on("encounter").actions if a.endswith(f"/{hero}/{count}")]
    return offered[place]


def bag(device, hero):
    return {entry.name: entry.quantity for entry in device.sheet(hero).gear}


def purses(device):
    return [
        sum(c.value for c in hero.counters if c.name.lower() == "silver")
        for hero in device.table.characters
    ]


def with_potions(gm):
    mira = ids(gm)[0]
    gm.press(giving(gm, mira, 2)).on().press(f"wound/{mira}/10")
    return mira, gm.sheet(mira).gear[-1].id


def added(device, hero, kind, **fields):
    device.on("character").press(f"add_entry/{hero}/{kind}")
    sheet = device.sheet(hero)
    entry = (sheet.gear if kind == "item" else sheet.abilities)[-1].id
    for name, text in fields.items():
        device.write(f"entry/{hero}/{entry}/{name}", text)
    return entry


def test_an_item_is_given_once_and_more_of_it_joins_the_same_line(gm):
    mira = ids(gm)[0]
    one = giving(gm, mira, 1)
    assert "1 left" in gm.press(one).text
    assert "given already" in gm.do(one).text
    gm.press(giving(gm, mira, 1))
    assert bag(gm, mira) == {"Healing potion": 2}
    assert bag(gm.undo(), mira) == {"Healing potion": 1}


def test_coins_are_split_in_one_tap_and_the_remainder_can_go_to_anyone(gm):
    assert "7 each, 2 left over" in gm.text
    split = giving(gm, "-", 7)
    assert "Left over: 2" in gm.press(split).result
    assert purses(gm.do(split)) == [7, 7, 7, 7]
    assert purses(gm.press(giving(gm, ids(gm)[1], 2, -1))) == [7, 9, 7, 7]


def test_two_devices_cannot_give_the_same_loot(gm):
    mira, boris, *_ = ids(gm)
    player, phone = gm.player(mira), gm.copy()
    for device, hero in ((gm, mira), (phone, boris)):
        device.press(giving(device, hero, 2)).press(giving(device, "-", 7))
    gm.take(phone.export())
    phone.take(gm.export())
    player.take(gm.link_to(mira))
    assert gm.table == phone.table
    assert purses(gm) == [7, 7, 7, 7]
    assert sum(bag(gm, hero).get("Healing potion", 0) for hero in (mira, boris)) == 2
    assert player.sheet(mira) == gm.sheet(mira)


def test_a_potion_rolls_heals_and_is_spent_and_one_undo_takes_all_back(gm):
    mira, potion = with_potions(gm)
    player = gm.player(mira).on()
    drink = player.offered(f"use/{mira}/{potion}")
    assert "4 → 11 HP" in player.press(drink, [2, 3]).result
    assert (player.sheet(mira).hp, bag(player, mira)) == (11, {"Healing potion": 1})
    player.undo()
    assert (player.sheet(mira).hp, bag(player, mira)) == (4, {"Healing potion": 2})
    assert player.log[-1]["undone"]
    player.press(drink).press(drink)
    assert not player.offered("use/")
    assert "Not enough is left" in player.do(drink).text


def test_a_potions_healing_counts_once_if_the_gm_noted_it_too(gm):
    mira, potion = with_potions(gm)
    player = gm.player(mira).on().press(f"use/{mira}/{potion}/on_self", [1, 1])
    gm.on().press(f"heal/{mira}/4").take(player.link_to(mira))
    assert "Healing potion" in gm.previewed
    assert (gm.sheet(mira).hp, bag(gm, mira)) == (8, {"Healing potion": 1})
    assert player.take(gm.link_to(mira)).sheet(mira) == gm.sheet(mira)


def test_a_player_hands_an_item_to_another_through_the_gm(gm):
    mira, potion = with_potions(gm)
    boris = ids(gm)[1]
    giver, taker = gm.player(mira), gm.player(boris)
    hand = f"hand/{mira}/{potion}/2/-"
    giver.on().press(hand, **{f"hand-to-{potion}": "boris"}).do(hand, **{f"hand-to-{potion}": "x"})
    gm.take(giver.link_to(mira))
    assert "Handing over: Healing potion → boris" in gm.previewed
    deliver = gm.on().offered("deliver/")
    gm.press(deliver).do(deliver)
    # Too late: it has been delivered.
    giver.on().press(f"take_back/{mira}/{giver.sheet(mira).handed[0].id}")
    gm.take(giver.link_to(mira))
    for device, hero in ((giver, mira), (taker, boris)):
        device.take(gm.link_to(hero))
        assert bag(device, hero) == bag(gm, hero) == {"Healing potion": 1}
        assert not device.sheet(hero).handed


def test_on_one_device_a_handed_item_arrives_at_once(gm):
    mira, potion = with_potions(gm)
    boris = ids(gm)[1]
    gm.on("character").press(f"hand/{mira}/{potion}/2/{boris}", **{f"hand-count-{potion}": 2})
    assert (bag(gm, mira), bag(gm, boris)) == ({}, {"Healing potion": 2})
    assert (bag(gm.undo(), mira), bag(gm, boris)) == ({"Healing potion": 2}, {})


def test_a_bonus_reaches_every_screen_and_its_card_names_it(gm):
    mira = ids(gm)[0]  # Intelligence +1, Charisma +1
    lens = added(gm, mira, "item", name="Lens", check="investigation", bonus=2)
    added(gm, mira, "ability", name="Smile", check="persuasion", bonus=3)
    for screen, action, faces, formula, name in (
        ("character", f"check/{mira}/investigation", [9], "d20+3", "Lens +2"),
        ("party", f"as/{mira}/investigation", [9], "d20+3", "Lens +2"),
        ("party", f"as/{mira}/persuasion", [9, 9], "d20+4", "Smile +3"),
        ("party", f"as/{mira}/intelligence", [9], "d20+1", ""),
    ):
        record = gm.on(screen).press(action, faces).rolls[-1]
        assert (record["throws"][0]["formula"], record.get("label", "")) == (formula, name)
        assert name in gm.result
    assert "Lens +2" in gm.on("group").press("roll").text
    gm.on("character").write(f"entry/{mira}/{lens}/quantity", 0)
    assert "Lens" not in gm.press(f"check/{mira}/investigation").result


def test_a_bonus_with_uses_adds_only_when_it_is_used(gm):
    mira = ids(gm)[0]
    shadow = added(gm, mira, "ability", name="Shadow", uses=1, check="covert_action", bonus=5)
    assert "Shadow" not in gm.press(f"check/{mira}/covert_action").result
    gm.press(f"use/{mira}/{shadow}/for_check", [10])
    assert "Shadow +5" in gm.result
    assert gm.rolls[-1]["throws"][0]["formula"] == "d20+8"
    assert gm.sheet(mira).abilities[-1].left == 0


@pytest.mark.parametrize(
    ("typed", "faces", "change"), [("−2", [], -2), ("d4", [3], -3), ("+1", [], 1)]
)
def test_an_effects_amount_is_offered_once_as_its_owners_turn_ends(typed, faces, change):
    gm = Device().press("sample")
    mira = ids(gm)[0]
    gm.press(f"wound/{mira}/4").press(
        f"add_effect/{mira}", effect="Odd", countdown=1, each_turn=typed
    )
    player = gm.player(mira)
    gm.on("encounter").press("party").press("start", [20, 3, 2, 1])
    assert not gm.offered("due/")
    offer = gm.press("next").offered("due/")
    assert (gm.sheet(mira).hp, gm.sheet(mira).effects) == (10, ())
    phone = gm.copy().on("encounter").press(offer, faces)
    gm.on("encounter").press(offer, faces).do(offer).take(phone.export())
    assert player.take(gm.link_to(mira)).sheet(mira).hp == gm.sheet(mira).hp == 10 + change


def test_the_preview_tells_what_the_gm_has_said_that_things_do(gm):
    mira = ids(gm)[0]
    player = gm.player(mira)
    added(gm, mira, "ability", name="Trick", uses=2, refills="on", check="lifting", bonus=1)
    gm.press(f"add_effect/{mira}", effect="Poison", each_turn="d4")
    told = player.take(gm.link_to(mira)).previewed
    for sentence in ("Trick: 2/2", "a rest refills it", "Lifting +1", "Poison: −d4 HP each turn"):
        assert sentence in told


def test_a_rest_refills_heals_and_ends_only_what_the_gm_says(gm):
    mira, boris, *_ = ids(gm)
    for refills in ("on", ""):
        ability = added(gm, mira, "ability", name="Trick", uses=2, refills=refills)
        gm.press(f"use/{mira}/{ability}/plain")
    gm.on().press(f"wound/{mira}/9").press(f"wound/{boris}/1")
    for hero, effect in ((mira, "Tired"), (boris, "tired"), (mira, "Cursed")):
        gm.press(f"add_effect/{hero}", effect=effect)
    before, player = gm.table, gm.player(mira)
    tired, _ = (name for name in gm.on().do(rest="on").values if name.startswith("rest-ends"))
    gm.press("rest", rest_hp=3, **{tired: "on"})
    assert "would change nothing" in gm.do("rest").text
    sheet = gm.sheet(mira)
    assert (sheet.hp, [e.left for e in sheet.abilities[-2:]]) == (8, [2, 1])
    assert [e.name for hero in gm.table.characters for e in hero.effects] == ["Cursed"]
    assert gm.sheet(boris).hp == gm.sheet(boris).max_hp
    assert player.take(gm.link_to(mira)).sheet(mira) == sheet
    assert gm.on().undo().table == before
    assert gm.press("rest", rest_fully="on").sheet(mira).hp == 14


def test_a_wand_keeps_its_own_charges_and_the_gm_sees_what_stays_off_the_sheet():
    gm = Device().press("sample")
    mira, boris, *_ = ids(gm)
    wand = "- Wand (3 charges, d6 damage) (stolen)\n"
    gm.open("table.notes").type("edit/notes", f"Loot:\n{wand * 2}").open("ddj.adventure")
    assert "Wand · Uses: 3 · d6 damage" in gm.text
    assert "Not written on the sheet: stolen" in gm.text
    gm.press(gm.offered("give_loot/")).press(gm.offered("give_loot/"))
    first, _ = gm.sheet(mira).gear
    gm.on("character").press(f"use/{mira}/{first.id}/plain")
    gm.press(f"hand/{mira}/{first.id}/1/{boris}")
    assert [[e.left for e in gm.sheet(hero).gear] for hero in (mira, boris)] == [[3], [2]]
    assert "stolen" not in str(gm.table.characters)


def test_the_gm_uses_a_heros_potion_on_anyone_and_one_undo_takes_it_back(gm):
    mira, potion = with_potions(gm)
    boris, before = ids(gm)[1], gm.table
    drink = gm.do(f"choose/{mira}").offered(f"use_on/{mira}/{potion}")
    assert "Mira: 4 → 11 HP" in gm.press(drink, [2, 3]).result
    assert bag(gm, mira) == {"Healing potion": 1}
    assert gm.undo().table == before
    player, hp = gm.player(boris), gm.sheet(boris).hp
    gm.press(f"wound/{boris}/9").press(f"use_on/{mira}/{potion}/{boris}", [1, 1])
    assert player.take(gm.link_to(boris)).sheet(boris).hp == hp - 5


def test_the_gm_types_real_dice_for_a_heros_potion(gm):
    mira, potion = with_potions(gm)
    drink = gm.do(f"choose/{mira}").offered(f"use_on/{mira}/{potion}")
    assert "Mira: 4 → 13 HP" in gm.press(drink, real_dice="on", thrown="3 4").result


def test_in_a_fight_the_gm_throws_a_heros_flask_and_counts_their_coins(gm):
    mira = ids(gm)[0]
    gm.press(giving(gm, "-", 7))
    added(gm, mira, "item", name="Flask", formula="d4", does="harms", single_use="on")
    gm.on("encounter").press(f"begin/{gm.table.encounters[1].id}/0").press(f"open/{mira}")
    foe = gm.table.fight.npcs[0]
    gm.press(gm.offered("use_on/"), [3])
    assert (gm.table.fight.npcs[0].hp, bag(gm, mira)) == (foe.hp - 3, {"Flask": 0})
    silver = f"count/{mira}/{gm.sheet(mira).counters[0].id}/value"
    assert gm.values[silver] == "7"
    assert purses(gm.write(silver, 5))[0] == 5


def test_at_a_live_table_a_player_picks_a_name_to_hand_to_and_is_told_to_name_a_target():
    group = Group()
    player = group.seat("Mira")
    group.settle()
    mira = player.table.characters[0].id
    salve = added(player, mira, "item", name="Salve", formula="d4", does="heals")
    assert "Tell the GM who gets it" in player.press(f"use/{mira}/{salve}/plain").result
    player.press("view/gear", **{f"open-{mira}-{salve}": "on"}).pick("hand/")
    assert player.sheet(mira).handed[0].to == group.gm.table.characters[1].name


def test_a_last_potion_that_both_spent_is_not_also_said_to_be_refused(gm):
    mira, potion = with_potions(gm)
    use = f"use/{mira}/{potion}/on_self"
    player = gm.on("character").press(use, [1, 1]).player(mira)
    for device in (player.on(), gm.on("character")):
        device.press(use, [1, 2])
    assert "counts once" in player.take(gm.link_to(mira)).previewed
    assert "no longer applies" not in player.previewed
    assert (player.sheet(mira).hp, bag(player, mira)) == (13, {"Healing potion": 0})


def test_coins_that_the_player_wrote_down_too_count_once(gm):
    mira = ids(gm)[0]
    player = gm.player(mira).on().press(f"add_counter/{mira}", counter="silver")
    player.write(f"count/{mira}/{player.sheet(mira).counters[0].id}/value", 7)
    player.take(gm.press(giving(gm, "-", 7)).link_to(mira))
    gm.take(player.link_to(mira))
    for device in (gm, player):
        assert [each.value for each in device.sheet(mira).counters] == [7]
