"""A GM's phone and laptop and two players play apart, and their messages go astray.

The oracle is what the people at the table would expect. It knows nothing of the journal.
"""

import os
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.devices import Device
from tests.support.sitting import Sitting

PHONE, LAPTOP, FIRST_PLAYER, SECOND_PLAYER = range(4)
ANYONE, GMS, HEROES = st.integers(0, 3), st.integers(0, 1), st.integers(0, 1)
PICK = st.integers(0, 999)
UNIT = 1_000  # tracked amounts are distinct powers of two of this, so no two sums are alike
MOST_AMOUNTS = 18
STARTING_COINS = 400_000_000
# What the oracle follows is changed only by the rules below; the rest would end the game.
NOT_AT_RANDOM = (
    *("give", "take", "gain", "lose", "step_xp", "drop_counter", "remove", "undo", "send"),
    *("choose", "sample", "create", "add", "view"),
)


class Table(RuleBasedStateMachine):
    game = "ddj"
    gms_screens = ("party", "encounter", "encounter", "encounter", "prepare", "award", "group")

    @initialize()
    def sit_down(self):
        phone = Device(self.game).press("sample")
        self.adventure = phone.notes.splitlines()
        self.heroes = [each.id for each in phone.table.characters[:2]]
        for who in self.heroes:
            phone.on("character").press(f"add_counter/{who}", counter="Coins")
            phone.write(self.coins_field(phone, who), STARTING_COINS)
        self.starting_notes = phone.sheet(self.heroes[0]).notes.splitlines()
        self.devices = [phone, phone.copy(), *map(phone.player, self.heroes)]
        self.floor = [device.campaign().step.tap for device in self.devices]
        self.happened = {}  # by tap: (what, hero, amount or line)
        self.in_the_post, self.amounts = [], 0

    def coins_field(self, device, who):
        return f"count/{who}/{device.sheet(who).counters[0].id}/value"

    def hero_for(self, number, hero):
        return self.heroes[hero if number < FIRST_PLAYER else number - FIRST_PLAYER]

    def next_amount(self):
        self.amounts += 1
        return UNIT * 2**self.amounts

    def note(self, device, *event):
        self.happened[device.campaign().step.tap] = event

    def give_xp(self, number, who, amount):
        device = self.devices[number]
        if device.is_gm:
            ticks = {f"in-{c.id}": "on" * (c.id == who) for c in device.table.characters}
            device.on().press(f"present/{who}", **{f"here-{who}": "on"})
            device.on("award").press("give", amount=amount, **ticks)
        else:
            device.on().press(f"gain/{who}", amount=amount)
        self.note(device, "xp", who, amount)

    @precondition(lambda self: self.amounts < MOST_AMOUNTS and self.game == "ddj")
    @rule(number=ANYONE, hero=HEROES)
    def award_xp(self, number, hero):
        self.give_xp(number, self.hero_for(number, hero), self.next_amount())

    @precondition(lambda self: self.amounts < MOST_AMOUNTS and self.game == "ddj")
    @rule(gm=GMS, hero=HEROES)
    def both_note_one_award(self, gm, hero):
        amount = self.next_amount()
        for number in (gm, FIRST_PLAYER + hero):
            self.give_xp(number, self.heroes[hero], amount)

    @precondition(lambda self: self.amounts < MOST_AMOUNTS)
    @rule(number=ANYONE, hero=HEROES, sign=st.sampled_from("+-"))
    def count_coins(self, number, hero, sign):
        device, who, amount = self.devices[number], self.hero_for(number, hero), self.next_amount()
        amount //= 2
        field, visit = self.coins_field(device, who), f"visit{Sitting.clock}"
        base = device.on("character").sheet(who).counters[0].value
        for typed in (str(amount)[:1], str(amount)):
            device.type(field, sign + typed, visit=visit, base=base)
        self.note(device, "coins", who, int(sign + str(amount)))

    @rule(number=ANYONE, hero=HEROES, place=PICK)
    def write_a_line(self, number, hero, place):
        device, who = self.devices[number], self.hero_for(number, hero)
        lines, line = device.sheet(who).notes.splitlines(), f"line {Sitting.clock}"
        lines.insert(place % (len(lines) + 1), line)
        verb = "edit" if self.game == "ddj" else "notes"
        device.on().write(f"{verb}/{who}/notes", "\n".join(lines))
        self.note(device, "line", who, line)

    @rule(gm=GMS, place=PICK)
    def write_in_the_gms_notes(self, gm, place):
        device = self.devices[gm]
        lines, line = device.notes.splitlines(), f"plot {Sitting.clock}"
        lines.insert(place % (len(lines) + 1), line)
        device.open("table.campaigns").write("edit/notes", "\n".join(lines))
        self.note(device, "plot", "", line)

    @rule(number=ANYONE, screen=PICK, picks=st.lists(PICK, min_size=1, max_size=6))
    def tap_at_random(self, number, screen, picks):
        device = self.devices[number]
        if device.is_gm:
            device.on(self.gms_screens[screen % len(self.gms_screens)])
        else:
            device.on().do(view=("play", "gear", "level", "edit", "tracking")[screen % 5])
        for pick in picks:
            by_verb = {}
            for action in device.actions:
                by_verb.setdefault(action.partition("/")[0], []).append(action)
            offered = [each for verb, each in by_verb.items() if verb not in NOT_AT_RANDOM]
            alike = offered[pick % len(offered)] if offered else [""]
            typed = {"effect": "dazed", "countdown": pick % 3, "long_action": "Dig"}
            device.do(alike[pick // 7 % len(alike)], sheet="on", **typed)

    @rule(number=ANYONE)
    def undo(self, number):
        device = self.devices[number]
        step = device.campaign().step
        if step and step.tap != self.floor[number]:
            self.happened.pop(step.tap, None)
            assert "refusal" not in device.undo().reply

    def message(self, sender, receiver):
        device = self.devices[sender]
        if max(sender, receiver) < FIRST_PLAYER:
            return device.export()
        return device.link_to(self.heroes[max(sender, receiver) - FIRST_PLAYER])

    @rule(gm=GMS, other=st.sampled_from([None, FIRST_PLAYER, SECOND_PLAYER]), back=st.booleans())
    def post(self, gm, other, back):
        pair = (gm, 1 - gm if other is None else other)
        sender, receiver = pair[::-1] if back else pair
        self.in_the_post.append((receiver, self.message(sender, receiver)))

    @precondition(lambda self: self.in_the_post)
    @rule(pick=PICK)
    def deliver(self, pick):
        """Any message, however old, and however often it has come before."""
        receiver, message = self.in_the_post[-1 - pick % len(self.in_the_post)]
        self.take(receiver, message)

    @rule(gm=GMS, other=st.sampled_from([None, FIRST_PLAYER, SECOND_PLAYER]), back=st.booleans())
    def hand_over(self, gm, other, back):
        self.post(gm, other, back)
        self.deliver(0)

    def take(self, receiver, message):
        device = self.devices[receiver].take(message)
        assert "can’t be added up" not in device.previewed

    @rule(hours=st.integers(-48, 48))
    def set_the_clock_wrong(self, hours):
        Sitting.clock_error = hours * 3_600_000

    @invariant()
    def every_tables_own_rules_hold(self):
        for device in getattr(self, "devices", ()):
            assert not device.library.opened(device.library.open_key(self.game)).damage
            assert device.table == device.table.mended()
            for sheet in device.table.characters if self.game == "ddj" else ():
                assert sum(entry.worn for entry in sheet.gear) <= 1
            assert device.is_gm or len(device.table.characters) == 1
            assert device.is_gm or not any("plot " in text for text in device.stored.values())

    def teardown(self):
        Sitting.clock_error = 0
        if not hasattr(self, "devices"):
            return
        for sender, receiver in [(2, 0), (3, 1), (0, 1), (1, 0), (0, 1), (0, 2), (1, 3)]:
            self.take(receiver, self.message(sender, receiver))
        phone, laptop, *players = self.devices
        assert phone.campaign().state() == laptop.campaign().state()
        events = set(self.happened.values())
        plots = sorted([*self.adventure, *(line for kind, _, line in events if kind == "plot")])
        assert sorted(phone.notes.splitlines()) == sorted(laptop.notes.splitlines()) == plots
        for who, player in zip(self.heroes, players, strict=True):
            sheet = phone.sheet(who)
            assert player.sheet(who) == sheet

            def all_of(what, who=who):
                return [each for kind, hero, each in events if (kind, hero) == (what, who)]

            assert sheet.counters[0].value == STARTING_COINS + sum(all_of("coins"))
            lines = Counter(sheet.notes.splitlines())
            assert lines == Counter([*self.starting_notes, *all_of("line")])
            if self.game == "ddj":  # less than a unit comes from the sample and from fights
                assert sheet.ledger.xp // UNIT == sum(all_of("xp")) // UNIT


class TableOf3d6(Table):
    game = "3d6"
    gms_screens = ("party", "clock", "clock", "npcs", "group")


@pytest.mark.parametrize(("machine", "evenings"), [(Table, 25), (TableOf3d6, 8)])
def test_what_four_devices_did_adds_up(machine, evenings):
    evenings = int(os.environ.get("EVENINGS", evenings))
    machine.TestCase.settings = settings(max_examples=evenings, stateful_step_count=40)
    machine.TestCase().runTest()
