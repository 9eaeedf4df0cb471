"""A GM and two players over a wire that loses, repeats and reorders: everything arrives, once."""

import random
from collections import Counter

import pytest

from tests.support.live_table import Group, LossyWire


class Evening(Group):
    """Amounts are powers of two, so that no GM's note passes for the twin of a player's."""

    def __init__(self, seed):
        wire = LossyWire(seed)
        wire.is_faulty = False
        super().__init__(wire=wire)
        self.players = [self.seat("Mira"), self.seat("Boris")]
        wire.is_faulty, self.chance = True, random.Random(seed)
        self.xp = {player.who: 90 for player in self.players}
        self.rolled, self.amounts = Counter(), iter(2**n for n in range(14))

    def gain(self, player):
        amount, by_gm = next(self.amounts, 0), self.chance.random() < 0.5
        if not amount:
            return
        device = self.gm if by_gm else player
        if by_gm:
            ticks = {f"in-{c.id}": "on" * (c.id == player.who) for c in device.table.characters}
            device.on("award").press("give", amount=amount, **ticks)
        else:
            device.on().press(f"gain/{player.who}", amount=amount)
        if self.chance.random() < 0.25:
            for _ in range(self.chance.randint(0, 3)):
                self.carry(player)
            device.undo()
        else:
            self.xp[player.who] += amount

    def hurt(self, player):
        device = self.chance.choice([self.gm, player]).on()
        device.press(
            f"{self.chance.choice(['wound', 'heal'])}/{player.who}/{self.chance.randint(1, 6)}"
        )

    def roll(self, player):
        player.on().press(f"check/{player.who}/luck")
        self.rolled[player.sheet(player.who).name] += 1

    def see_to_others(self, _):
        """The GM's own business, which pushes the players' changes out of the journal's window."""
        for number in range(12):
            self.gm.on().press(
                f"{'heal' if number % 2 else 'wound'}/{self.gm.table.characters[3].id}/1"
            )

    def carry(self, _):
        for device in self.chance.sample(self.devices, len(self.devices)):
            device.round()

    def doze(self, player):
        self.wire.asleep ^= {self.chance.choice([self.gm, player])}

    def reload(self, player):
        device = self.chance.choice([self.gm, player])
        device.is_fresh, device.unsent, device.read = True, {}, {}


@pytest.mark.parametrize("seed", range(6))
def test_everything_arrives_once(seed):
    evening = Evening(seed)
    moves = [evening.gain, evening.hurt, evening.roll, evening.doze, evening.reload]
    for _ in range(70):
        move = evening.chance.choice([*moves, evening.see_to_others, *[evening.carry] * 5])
        move(evening.chance.choice(evening.players))
    evening.wire.is_faulty, evening.wire.asleep = False, set()
    for device in evening.devices:
        device.read = {}
    gm = evening.settle().gm
    assert len(gm.table.characters) == 4
    for player in evening.players:
        assert player.sheet(player.who) == gm.sheet(player.who)
        assert gm.sheet(player.who).ledger.xp == evening.xp[player.who]
        assert "not sent yet" not in player.on().text
    checks = (roll["throws"][0]["who"] for roll in gm.rolls if roll["throws"])
    assert Counter(checks) == evening.rolled
