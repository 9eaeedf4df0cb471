"""Any evening at a DDJ table, through the engine's door, beside a plain model of it."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rulebook.systems.ddj import LEVELS
from tests.support.sitting import Sitting

anyone = st.integers(0, 99)
switch = st.sampled_from(["", "on"])
fighting = precondition(lambda self: self.fight.round)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sitting = Sitting("ddj.party").do("sample")
        self.past = []
        self.do("party")

    @property
    def table(self):
        return self.sitting.table

    @property
    def fight(self):
        return self.table.fight

    def do(self, action, tool="ddj.encounter", **values):
        before = self.table
        self.sitting.open(tool).do(action, **values)
        assert "refusal" not in self.sitting.html
        if self.table != before or self.sitting.reply["rolls"]:
            self.past = [*self.past, before][-50:]
        return before

    def someone(self, index):
        return self.fight.ids[index % len(self.fight.ids)]

    @rule(count=st.integers(1, 3), ambush=switch, allied=switch)
    def others_arrive(self, count, ambush, allied):
        before = self.do("enemies", count=count, ambush=ambush, allied=allied).fight
        untouched = before.round == 1 and before.current == before.ids[0] and not before.turn.spent
        current = self.fight.ids[0] if untouched else before.current
        assert (self.fight.round, self.fight.current) == (before.round, current)
        sides = {place.side for place in self.fight.order if place.id not in before.ids}
        assert sides == {"party" if allied else "enemy"}
        assert [who for who in self.fight.ids if who in before.ids] == before.ids
        assert len(self.fight.ids) == len(before.ids) + count

    @precondition(lambda self: self.fight.order and not self.fight.round)
    @rule()
    def initiative(self):
        self.do("start")
        ranks = [(place.ambush, place.initiative) for place in self.fight.order]
        assert ranks == sorted(ranks, reverse=True)
        assert (self.fight.round, self.fight.current) == (1, self.fight.ids[0])

    def assert_turn_passed(self, before):
        later = before.ids[before.ids.index(before.current) + 1 :]
        expected = (before.round, later[0]) if later else (before.round + 1, before.ids[0])
        assert (self.fight.round, self.fight.current) == expected

    @fighting
    @rule()
    def next_turn(self):
        self.assert_turn_passed(self.do("next").fight)

    @fighting
    @rule(index=anyone)
    def someone_leaves(self, index):
        who = self.someone(index)
        before = self.do(f"leave/{who}").fight
        assert self.fight.ids == [other for other in before.ids if other != who]
        if who != before.current:
            assert (self.fight.round, self.fight.current) == (before.round, before.current)
        elif self.fight.ids:
            self.assert_turn_passed(before)

    @fighting
    @rule(index=anyone, verb=st.sampled_from(["earlier", "later", "ambush"]))
    def reorder(self, index, verb):
        who = self.someone(index)
        if who == {"earlier": self.fight.ids[0], "later": self.fight.ids[-1]}.get(verb):
            return
        before = self.do(f"{verb}/{who}").fight
        assert (sorted(self.fight.ids), self.fight.round) == (sorted(before.ids), before.round)

    @precondition(lambda self: self.fight.round and len(self.fight.order) > 1)
    @rule(dodge=st.booleans())
    def attack(self, dodge):
        before = self.do(f"attack/{self.fight.current}")
        if dodge and self.sitting.offered("step/dodge"):
            self.do("step/dodge")
        damage = 0
        if self.sitting.offered("step/damage"):
            self.do("step/damage")
            damage = self.sitting.rolls[-1]["figures"][0]["value"]
        target = self.fight.strike.target
        expected = [max(0, f.hp - damage * (f.id == target)) for f in before.fighters]
        assert [fighter.hp for fighter in self.table.fighters] == expected

    @rule(change=st.integers(-400, 600).filter(bool))
    def xp(self, change):
        before = self.do("give" if change > 0 else "take", "ddj.award", amount=abs(change))
        for old, new in zip(before.characters, self.table.characters, strict=True):
            assert new.ledger.xp == max(0, old.ledger.xp + change)
            assert new.ledger.picks == old.ledger.picks

    @rule(index=anyone)
    def pick(self, index):
        picks = [a for a in self.sitting.open("ddj.award").actions if a.startswith("pick")]
        if picks:
            self.do(picks[index % len(picks)], "ddj.award")

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.sitting.undo()
        assert self.table == self.past.pop()

    @invariant()
    def nothing_dangles(self):
        table = self.table
        assert table.mended() is table

    @invariant()
    def each_reached_line_is_granted_or_open_exactly_once(self):
        for character in self.table.characters:
            ledger = character.ledger
            reached = [
                (lv.number, n) for lv in LEVELS if lv.xp <= ledger.xp for n in range(len(lv.lines))
            ]
            assert [(ln.level, ln.number) for ln in ledger.lines] == reached


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=40)
