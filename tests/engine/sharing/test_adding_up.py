"""Two devices start alike, act apart, and exchange both ways with the suggested choices."""

import pytest

from tests.support.devices import Device
from tests.support.sitting import Sitting


def by_link(device, who):
    return device.link_to(who)


def by_file(device, _):
    return device.export()


def exchange(first, second, order, send, who=""):
    if order == "crossing":
        theirs, ours = send(second, who), send(first, who)
        first.take(theirs), second.take(ours)
        return
    sender, receiver = (first, second) if order == "first sends" else (second, first)
    receiver.take(send(sender, who))
    sender.take(send(receiver, who))


ORDERS = pytest.mark.parametrize("order", ["first sends", "second sends", "crossing"])


class Pair:
    """A GM with the sample party, and Mira's player."""

    def __init__(self, how, order):
        self.how, self.order = how, order
        self.gm = Device().press("sample")
        self.who = self.gm.table.characters[0].id

    def part(self):
        is_copy = self.how.startswith("copy")
        self.player = self.gm.copy(is_gm=False) if is_copy else self.gm.player(self.who)
        Sitting.clock += 600_000
        return self.gm.on(), self.player.on(), self.who

    def meet(self):
        send = by_link if self.how.endswith("links") else by_file
        exchange(self.gm, self.player, self.order, send, self.who)
        return self.gm.sheet(self.who), self.player.sheet(self.who)

    def agreed(self):
        at_the_gms, at_the_players = self.meet()
        assert at_the_gms == at_the_players
        assert self.meet() == (at_the_gms, at_the_gms)  # a second trip changes nothing
        return at_the_gms

    @property
    def previews(self):
        return self.gm.previewed + self.player.previewed


@pytest.fixture(params=["links", "files", "copy and links", "copy and files"])
def pair(request, order):
    return Pair(request.param, order)


def award(gm, who, xp):
    others = {f"in-{each.id}": "on" * (each.id == who) for each in gm.table.characters}
    gm.on("award").press("give", amount=xp, **others)


def hurt(device, who, amount):
    device.on().press(f"wound/{who}/{amount}")


def counter(device, who, name, value):
    device.on("character").press(f"add_counter/{who}", counter=name)
    path = f"count/{who}/{device.sheet(who).counters[-1].id}/value"
    device.write(path, value)
    return path


@ORDERS
def test_an_award_and_a_gain_add_up(pair):
    gm, player, who = pair.part()
    award(gm, who, 300)
    player.press(f"gain/{who}", amount=5)
    ledger = pair.agreed().ledger
    assert (ledger.xp, ledger.level.number) == (395, 5)


@ORDERS
def test_a_typed_total_loses_no_award(pair):
    gm, player, who = pair.part()
    award(gm, who, 300)
    player.write(f"edit/{who}/xp", 95)
    assert pair.agreed().ledger.xp == 395


@ORDERS
def test_a_wound_and_healing_add_up(pair):
    hurt(pair.gm, pair.who, 4)
    gm, player, who = pair.part()
    hurt(gm, who, 5)
    player.press(f"heal/{who}/2")
    assert pair.agreed().hp == 7


@ORDERS
def test_a_pick_of_hp_heals_no_wound(pair):
    award(pair.gm, pair.who, 60)
    pair.gm.on().write(f"edit/{pair.who}/max_hp", 27).write(f"edit/{pair.who}/hp", 14)
    gm, player, who = pair.part()
    hurt(gm, who, 7)
    player.press(f"pick/{who}/3/0/hp")
    sheet = pair.agreed()
    assert (sheet.hp, sheet.max_hp) == (12, 32)


@ORDERS
def test_coins_add_up(pair):
    path = counter(pair.gm, pair.who, "Coins", 100)
    gm, player, _ = pair.part()
    gm.on("character").write(path, "+50")
    player.write(path, 90)
    assert pair.agreed().counters[0].value == 140


def attack_on(gm, who, damage):
    gm.on("encounter").press("party").press("enemies", enemy="Rat").press("start", [1, 1, 1, 1, 20])
    gm.press(f"target/{who}").press(gm.offered("attack"), [19]).press("step/damage", [damage])


@ORDERS
def test_a_hit_that_the_player_also_noted_counts_once(pair):
    gm, player, who = pair.part()
    attack_on(gm, who, 5)
    hurt(player, who, 5)
    assert pair.meet()[0].hp == 9
    assert "5 damage was noted by both the player and the GM. It counts once." in pair.previews
    assert pair.agreed().hp == 9


@ORDERS
@pytest.mark.parametrize(("gms", "players"), [((3, 4), (7,)), ((7,), (3, 4)), ((2, 5), (3, 4))])
def test_wounds_that_come_to_the_same_sum_count_once(pair, gms, players):
    gm, player, who = pair.part()
    for device, amounts in ((gm, gms), (player, players)):
        for amount in amounts:
            hurt(device, who, amount)
    assert pair.agreed().hp == 7


@ORDERS
def test_an_award_that_both_noted_gives_its_point_once(pair):
    gm, player, who = pair.part()
    award(gm, who, 40)
    player.press(f"gain/{who}", amount=40).press(f"point/{who}/luck/1")
    sheet = pair.agreed()
    assert (sheet.ledger.xp, sheet.luck, sheet.points, sheet.inventory_slots) == (130, 2, 0, 6)


@ORDERS
def test_different_wounds_add_up_and_both_are_listed(pair):
    gm, player, who = pair.part()
    hurt(gm, who, 7), hurt(player, who, 3)
    assert pair.meet()[0].hp == 4
    assert "7 damage" in pair.previews
    assert "3 damage" in pair.previews


@pytest.mark.parametrize("order", ["first sends"])
@pytest.mark.parametrize("reader", ["gm", "player"])
@pytest.mark.parametrize(
    ("players", "line", "hp"), [(3, "7 damage", 11), (3, "3 damage", 7), (7, "counts once", 0)]
)
def test_a_choice_in_the_preview_reaches_the_other_device(pair, reader, players, line, hp):
    gm, player, who = pair.part()
    hurt(gm, who, 7), hurt(player, who, players)
    receiver, sender = (gm, player) if reader == "gm" else (player, gm)
    send = by_link if pair.how.endswith("links") else by_file
    assert receiver.take(send(sender, who), line).sheet(who).hp == hp
    assert pair.agreed().hp == hp


@ORDERS
def test_a_cure_outlasts_a_countdown(pair):
    pair.gm.press(f"add_effect/{pair.who}", effect="poisoned", countdown=3)
    gm, player, who = pair.part()
    effect = gm.sheet(who).effects[0].id
    gm.press(f"drop_effect/{who}/{effect}"), player.press(f"count_down/{who}/{effect}")
    assert pair.agreed().effects == ()


def gear(device, who, kind, name):
    entry = device.on().press(f"add_entry/{who}/{kind}").sheet(who).gear[-1].id
    device.write(f"entry/{who}/{entry}/name", name)
    return entry


@ORDERS
def test_one_suit_of_armour_is_worn_and_the_preview_names_it(pair):
    _, mail, hide = (gear(pair.gm, pair.who, "worn_armour", n) for n in ("Robe", "Mail", "Hide"))
    gm, player, who = pair.part()
    gm.on("character").press(f"ready/{who}/{mail}"), player.press(f"ready/{who}/{hide}")
    for device, sheet in zip((gm, player), pair.meet(), strict=True):
        (worn,) = (entry.name for entry in sheet.gear if entry.worn)
        assert f"Wearing: {worn}" in device.previewed or "Nothing new" in device.previewed
    pair.meet()
    pair.agreed()


@ORDERS
def test_a_dropped_potion_stays_dropped_however_much_follows(pair):
    potion = gear(pair.gm, pair.who, "item", "Potion")
    _, player, who = pair.part()
    player.press(f"drop_entry/{who}/{potion}")
    for _ in range(20):
        player.press(f"add_effect/{who}", effect="dazed")
        player.press(f"drop_effect/{who}/{player.sheet(who).effects[0].id}")
    assert pair.agreed().gear == ()


@ORDERS
def test_notes_keep_every_line_of_both(pair):
    path = f"edit/{pair.who}/notes"
    pair.gm.write(path, "+10 gold")
    gm, player, _ = pair.part()
    gm.write(path, "+10 gold\nThe key is under the mat")
    lines = ["+10 gold", "+10 gold"]
    player.write(path, "\n".join(lines))
    for day in range(11):
        lines.append(f"Day {day}")
        player.write(path, "\n".join(lines))
    pair.meet()
    assert sorted(pair.agreed().notes.split("\n")) == sorted([*lines, "The key is under the mat"])


@ORDERS
def test_an_undo_reaches_the_device_that_had_the_change(pair):
    gm, player, who = pair.part()
    hurt(player, who, 3)
    send = by_link if pair.how.endswith("links") else by_file
    gm.take(send(player, who))
    player.undo()
    hurt(gm, who, 1)
    assert pair.agreed().hp == 13


@ORDERS
def test_one_undo_takes_an_import_back_and_it_can_come_again(pair):
    gm, player, who = pair.part()
    hurt(gm, who, 5), hurt(player, who, 5), player.press(f"gain/{who}", amount=7)
    before, send = gm.table, by_link if pair.how.endswith("links") else by_file
    assert gm.take(send(player, who)).undo().table == before
    sheet = pair.agreed()
    assert (sheet.hp, sheet.ledger.xp) == (9, 97)


def phone_and_laptop(game="ddj", prepare=lambda _: None):
    phone = Device(game).press("sample")
    prepare(phone)
    return phone, phone.copy()


def agreed(phone, laptop, order):
    exchange(phone, laptop, order, by_file)
    assert phone.campaign().state() == laptop.campaign().state()
    return phone.table


def in_a_fight(gm):
    encounter = gm.table.encounters[0].id
    gm.on("encounter").press(f"begin/{encounter}/0", [20, 9, 8, 7, 3, 2, 1])


@ORDERS
def test_picking_a_target_heals_nobody(order):
    phone, laptop = phone_and_laptop(prepare=in_a_fight)
    goblin, other, _ = (npc.id for npc in phone.table.fight.npcs)
    phone.on("encounter").press(f"target/{goblin}").press(phone.offered("attack"), [19])
    phone.press("step/damage", [5])
    laptop.on("encounter").press(f"target/{other}")
    assert agreed(phone, laptop, order).fighter(goblin).hp == 2


@ORDERS
@pytest.mark.parametrize("on_the_laptop", [["next"], ["next"] * 5, ["end", "award"]])
def test_an_ended_fight_stays_ended_and_pays_once(order, on_the_laptop):
    phone, laptop = phone_and_laptop(prepare=in_a_fight)
    phone.on("encounter").press("end").press("award")
    for action in on_the_laptop:
        laptop.on("encounter").press(action)
    table = agreed(phone, laptop, order)
    assert not table.fight.order
    assert not table.fight.spoils.xp
    assert [each.ledger.xp for each in table.characters] == [100] * 4


@ORDERS
def test_two_different_fights_both_pay_and_wound(order):
    phone, laptop = phone_and_laptop()
    who = phone.table.characters[0].id
    in_a_fight(phone)
    for _ in range(12):
        phone.press("next")
    in_a_fight(laptop)
    laptop.press(f"turn/{laptop.table.fight.npcs[0].id}").press(f"target/{who}")
    laptop.press(laptop.offered("attack"), [19]).press("step/damage", [4]).press("end").press(
        "award"
    )
    table = agreed(phone, laptop, order)
    assert (table.character(who).hp, table.character(who).ledger.xp) == (10, 100)
    assert table.fight.round == 2


@ORDERS
def test_the_gms_own_two_awards_add_up(order):
    phone, laptop = phone_and_laptop()
    for device in (phone, laptop):
        device.on("award").press("give", amount=40)
    assert agreed(phone, laptop, order).characters[0].ledger.xp == 170


@ORDERS
def test_two_house_rules_are_both_on(order):
    phone, laptop = phone_and_laptop()
    phone.on().press("house/cap_improvised", cap_improvised="on")
    laptop.on().press("house/ties_hit", ties_hit="on")
    house = agreed(phone, laptop, order).house
    assert house.ties_hit
    assert house.cap_improvised


@ORDERS
def test_two_edits_of_one_enemy_both_stay(order):
    phone, laptop = phone_and_laptop()
    npc = phone.table.bestiary[0].id
    phone.on("prepare").write(f"npc/{npc}/armour", 15)
    laptop.on("prepare").write(f"npc/{npc}/max_hp", 30)
    goblin = agreed(phone, laptop, order).bestiary[0]
    assert (goblin.armour, goblin.max_hp) == (15, 30)


@ORDERS
def test_the_clock_keeps_the_day_the_action_and_the_effect(order):
    phone, laptop = phone_and_laptop("3d6")
    who = phone.table.characters[0].id
    phone.on("clock").press(f"add_effect/{who}", effect="fever", countdown=3, beat="day")
    laptop.on("clock").press("advance/day").press("start", long_action="Dig")
    table = agreed(phone, laptop, order)
    assert table.clock.now == 86_400
    assert [each.name for each in (*table.clock.long_actions, *table.sheet(who).effects)] == [
        "Dig",
        "fever",
    ]


@ORDERS
def test_a_campaign_named_twice_is_still_one(order):
    phone, laptop = phone_and_laptop()
    phone.invitation()
    phone.open("table.campaigns").write("edit/name", "Friday")
    laptop.open("table.campaigns").write("edit/name", "The tower")
    assert len(agreed(phone, laptop, order).characters) == 4
    assert [len(each.library.all_keys()) for each in (phone, laptop)] == [1, 1]


def test_a_strangers_campaign_is_kept_apart():
    mine, theirs = Device().press("sample"), Device().press("sample")
    before = mine.table
    mine.take(theirs.export())
    assert (mine.table, len(mine.library.all_keys())) == (before, 2)


def test_a_second_next_from_an_old_screen_skips_nobody():
    gm = Device().press("sample")
    in_a_fight(gm)
    old_screen = dict(gm.values)
    second = gm.press("next").table.fight.current
    gm.values = old_screen
    assert gm.do("next").reply["refusal"]
    assert gm.table.fight.current == second


def test_a_change_that_no_longer_applies_is_told_with_its_words():
    laptop = Device().press("sample")
    who, phone = laptop.table.characters[0].id, laptop.copy()
    phone.on("character").press(f"choose/{who}").press("view/edit").write(
        f"edit/{who}/name", "Mirabel"
    )
    laptop.on("party").press(f"remove/{who}").press("sample").press("sample")
    assert "Mirabel" in laptop.take(phone.export()).previewed


@pytest.mark.parametrize("gm_notes_the_first", [False, True])
def test_a_players_second_device_passes_on_what_the_first_did(gm_notes_the_first):
    gm = Device().press("sample")
    who = gm.table.characters[1].id
    phone = gm.player(who)
    gm.on("award").press("give", amount=50)
    if gm_notes_the_first:
        gm.on().press(f"wound/{who}/5")
    tablet = phone.on().press(f"wound/{who}/5").player(who)
    from_tablet = tablet.on().press(f"wound/{who}/2").link_to(who)
    from_phone = phone.take(from_tablet).on().press(f"wound/{who}/1").link_to(who)
    assert "no recent changes in common" not in gm.take(from_tablet).previewed
    back = gm.take(from_phone).link_to(who)
    assert len(gm.table.characters) == 4
    for device in (gm, phone.take(back), tablet.take(back)):
        assert (device.sheet(who).hp, device.sheet(who).ledger.xp) == (12, 140)


@ORDERS
@pytest.mark.parametrize("how", ["links", "files"])
def test_a_counter_that_both_began_is_one_counter(how, order):
    pair = Pair(how, order)
    gm, player, who = pair.part()
    counter(gm, who, "Arrows", 20)
    player.write(counter(player, who, " arrows", 20), 17)
    assert [each.value for each in pair.agreed().counters] == [17]


@ORDERS
@pytest.mark.parametrize("how", ["links", "files"])
def test_an_effect_that_both_noted_alike_is_one_effect(how, order):
    pair = Pair(how, order)
    gm, player, who = pair.part()
    for device, name, rounds in ((gm, "Burning", 3), (player, "burning", 3), (player, "Dazed", 1)):
        device.press(f"add_effect/{who}", effect=name, countdown=rounds)
    gm.press(f"add_effect/{who}", effect="Dazed", countdown=2)
    effects = sorted((each.name.lower(), each.countdown) for each in pair.agreed().effects)
    assert effects == [("burning", 3), ("dazed", 1), ("dazed", 2)]


def test_one_device_can_add_the_same_effect_or_counter_twice():
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    for _ in range(2):
        gm.on().press(f"add_effect/{who}", effect="Bleeding")
        counter(gm, who, "Coins", 3)
    assert (len(gm.sheet(who).effects), len(gm.sheet(who).counters)) == (2, 2)


@pytest.mark.parametrize("is_invited", [False, True])
@pytest.mark.parametrize("wounds_on_the_phone", [0, 1])
def test_a_second_device_set_up_from_the_first_adds_up_with_the_gm(is_invited, wounds_on_the_phone):
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    phone, laptop = gm.player(who), Device(is_gm=False)
    if is_invited:
        laptop.take(gm.invitation())
    if wounds_on_the_phone:
        phone.on().press(f"wound/{who}/1")
    laptop.take(phone.link_to(who))
    if is_invited:  # it might have been another player's link
        laptop.press(f"choose/{who}")
    gm.on().press(f"wound/{who}/2")
    gm.take(laptop.on().press(f"wound/{who}/4").link_to(who))
    assert len(gm.table.characters) == 4
    for device in (gm, laptop.take(gm.link_to(who)), phone.take(gm.link_to(who))):
        assert device.sheet(who).hp == 8 - wounds_on_the_phone
