"""Two devices that edit, export, import and undo in any order, beside a plain model of each."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support.sitting import Sitting

devices = st.integers(0, 1)
anyone = st.integers(0, 99)
FIELDS = ("hp", "armour", "luck")


class Device:
    def __init__(self):
        self.sitting = Sitting("ddj.party")
        self.times = {}  # of the last change to each (character, field), by the model's own clock
        self.taken_back = set()  # the times of changes that it knows to be undone
        self.past = []

    @property
    def sheets(self):
        characters = self.sitting.table.characters
        return {(c.id, field): getattr(c, field) for c in characters for field in FIELDS}

    @property
    def ids(self):
        return [character.id for character in self.sitting.table.characters]

    @property
    def rolls(self):
        return {entry["tap"] for entry in self.sitting.log}


class TwoDevices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices = [Device(), Device()]
        self.files = []
        self.made = 0
        self.clock = 0

    def stamp(self, device, before):
        self.clock += 1
        after = device.sheets
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        device.times = device.times | dict.fromkeys(changed, self.clock)
        return changed

    def change(self, device, action, **values):
        before, times = device.sheets, device.times
        device.sitting.open("ddj.party").do(action, **values)
        if self.stamp(device, before):
            device.past.append((before, times, set(), self.clock))

    @rule(at=devices)
    def add(self, at):
        self.made += 1
        self.change(self.devices[at], "add")

    @rule(at=devices, who=anyone, field=st.sampled_from(FIELDS))
    def edit(self, at, who, field):
        if ids := self.devices[at].ids:
            path = f"edit/{ids[who % len(ids)]}/{field}"
            self.change(self.devices[at], path, visit=self.clock, **{path: 100 + self.clock})

    @rule(at=devices, who=anyone)
    def remove(self, at, who):
        if ids := self.devices[at].ids:
            self.change(self.devices[at], f"remove/{ids[who % len(ids)]}")

    @rule(at=devices)
    def roll(self, at):
        self.devices[at].sitting.open("ddj.check").do("roll")

    @rule(at=devices)
    def export(self, at):
        device = self.devices[at]
        if device.ids:
            content = device.sitting.export().encode()
            self.files.append(
                (content, device.sheets, device.times, device.rolls, device.taken_back)
            )

    @precondition(lambda self: self.files)
    @rule(at=devices, which=anyone)
    def bring_in(self, at, which):
        device = self.devices[at]
        content, theirs, their_times, their_rolls, undone = self.files[which % len(self.files)]
        mine, times, rolls = device.sheets, device.times, device.rolls
        after = device.sitting.upload(content).accept() and device.sheets
        assert mine.keys() <= after.keys() <= mine.keys() | theirs.keys()
        assert theirs.keys() - times.keys() <= after.keys()  # whoever was never here arrives
        assert device.rolls == rolls | their_rolls
        undone = undone | device.taken_back
        for key, value in after.items():
            their_time, my_time = (
                -1 if t.get(key) in undone else t.get(key) for t in (their_times, times)
            )
            is_theirs = key not in mine or (key in theirs and their_time >= my_time)
            assert value == (theirs if is_theirs else mine)[key]
        taken = {key: their_times[key] for key in after if after[key] != mine.get(key)}
        device.times = times | taken
        if taken or device.rolls != rolls:
            device.past.append((mine, times, their_rolls - rolls, None))
            device.taken_back = undone
        stored = dict(device.sitting.stored)
        assert device.sitting.upload(content).accept().stored == stored

    @rule(at=devices)
    def undo(self, at):
        device = self.devices[at]
        if device.past:
            before, rolls = device.sheets, device.rolls
            sheets, times, imported_rolls, own_time = device.past.pop()
            device.sitting.undo()
            assert (device.sheets, device.rolls) == (sheets, rolls - imported_rolls)
            if own_time is None:
                device.times = times
            else:
                device.times = dict.fromkeys(before, own_time) | times
                device.taken_back = device.taken_back | {own_time}

    @invariant()
    def characters_and_campaigns_never_multiply(self):
        for device in self.devices:
            assert len(device.ids) <= self.made
            assert len(device.sitting.library.all_keys()) <= 1


TestTwoDevices = TwoDevices.TestCase
TestTwoDevices.settings = settings(max_examples=60, stateful_step_count=30)
