"""Any evening at a DDJ table, through the engine's door, beside a plain model of it."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rulebook.systems.ddj import LEVELS
from rulebook.systems.ddj.projection import scene
from tests.support.sitting import Sitting

anyone = st.integers(0, 99)
switch = st.sampled_from(["", "on"])
several = st.lists(anyone, min_size=1, max_size=4)
amounts = st.sampled_from(["1", "7", "20", "2d6"])
gathered = precondition(lambda self: self.fight.order)
fighting = precondition(lambda self: self.fight.round)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sitting = Sitting("ddj.party").do("sample")
        self.past = []
        self.prepared = self.table.bestiary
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

    def assert_turn_passed(self, table):
        """Past the downed enemies, counting down the effects of all whose turn has gone by."""
        before = table.fight
        turns = [(before.round + lap, who) for lap in (0, 1) for who in before.ids]
        turns = turns[before.ids.index(before.current) :]
        enemies = {place.id for place in before.order if place.side == "enemy"}
        passed = {npc.id for npc in before.npcs if not npc.hp and not before.downed_act} & enemies
        acting = set(self.fight.ids) - passed or set(self.fight.ids)
        expected = next(turn for turn in turns[1:] if turn[1] in acting)
        assert (self.fight.round, self.fight.current) == expected
        gone_by = {who for _, who in turns[: turns.index(expected)]}
        for fighter in self.table.fighters:
            fresh = before.fresh_effects if fighter.id == before.current else ()
            left = [
                (e.id, e.countdown and e.countdown - (fighter.id in gone_by and e.id not in fresh))
                for e in table.fighter(fighter.id).effects
            ]
            assert [(e.id, e.countdown) for e in fighter.effects] == [e for e in left if e[1] != 0]

    @fighting
    @rule()
    def next_turn(self):
        self.assert_turn_passed(self.do("next"))

    @fighting
    @rule(index=anyone)
    def someone_leaves(self, index):
        who = self.someone(index)
        table = self.do(f"leave/{who}")
        before = table.fight
        assert self.fight.ids == [other for other in before.ids if other != who]
        if who != before.current:
            assert (self.fight.round, self.fight.current) == (before.round, before.current)
        elif self.fight.ids:
            self.assert_turn_passed(table)

    @fighting
    @rule(index=anyone, verb=st.sampled_from(["earlier", "later", "ambush"]))
    def reorder(self, index, verb):
        who = self.someone(index)
        if who == {"earlier": self.fight.ids[0], "later": self.fight.ids[-1]}.get(verb):
            return
        before = self.do(f"{verb}/{who}").fight
        assert (sorted(self.fight.ids), self.fight.round) == (sorted(before.ids), before.round)

    @precondition(lambda self: self.fight.round and len(self.fight.order) > 1)
    @rule(index=anyone, dodge=st.booleans(), face=st.none() | st.integers(1, 20))
    def attack(self, index, dodge, face):
        aimed = self.someone(index)
        self.do(f"target/{aimed}")
        if not self.sitting.offered("attack/"):  # Undo has reopened the last attack's damage
            return
        total = face + self.table.actor.dexterity if face else ""
        before = self.do(f"attack/{self.fight.current}", real_dice="on", total=total)
        assert aimed in (self.fight.strike.target, self.fight.current)
        assert face in (None, self.fight.strike.exchange.hit_face)
        if dodge and self.sitting.offered("step/dodge"):
            self.do("step/dodge")
        damage = 0
        if self.sitting.offered("step/damage"):
            self.do("step/damage")
            damage = self.sitting.rolls[-1]["figures"][0]["value"]
        target = self.fight.strike.target
        expected = [max(0, f.hp - damage * (f.id == target)) for f in before.fighters]
        assert [fighter.hp for fighter in self.table.fighters] == expected

    def ticking(self, indexes):
        ids = {self.someone(index) for index in indexes}
        return ids, {f"on-{who}": "on" for who in ids}

    @gathered
    @rule(indexes=several, verb=st.sampled_from(["wound", "heal"]), key=amounts)
    def hp_changes(self, indexes, verb, key):
        ids, ticks = self.ticking(indexes)
        before = self.do(f"{verb}/{key}", **ticks)
        amount = int(key) if key.isdigit() else sum(self.sitting.rolls[-1]["throws"][0]["faces"])
        change = amount if verb == "heal" else -amount
        expected = [max(0, min(f.max_hp, f.hp + change * (f.id in ids))) for f in before.fighters]
        assert [fighter.hp for fighter in self.table.fighters] == expected

    @gathered
    @rule(indexes=several, countdown=st.integers(0, 3))
    def an_effect_begins(self, indexes, countdown):
        ids, ticks = self.ticking(indexes)
        if any(len(self.table.fighter(who).effects) > 10 for who in ids):
            return
        before = self.do("add_effect/ticked", effect="dazed", countdown=countdown, **ticks)
        for old, new in zip(before.fighters, self.table.fighters, strict=True):
            gained = [effect.countdown for effect in new.effects[len(old.effects) :]]
            assert gained == [countdown or None] * (old.id in ids)
        fresh = len(self.fight.fresh_effects) - len(before.fight.fresh_effects)
        assert fresh == (self.fight.current in ids)

    @gathered
    @rule(on=switch)
    def the_gm_rules_on_the_downed(self, on):
        self.do("downed", downed=on)
        assert self.fight.downed_act == bool(on)

    @gathered
    @rule(index=anyone, face=st.integers(1, 20))
    def initiative_is_typed(self, index, face):
        who = self.someone(index)
        before = self.do("initiative", **{f"initiative-{who}": face}).fight
        assert self.fight.order[self.fight.ids.index(who)].initiative == face
        assert self.fight.round == (before.round or 1)
        if before.round:
            assert [o for o in self.fight.ids if o != who] == [o for o in before.ids if o != who]
        is_early = not before.round or before.nobody_has_acted
        assert self.fight.current == (self.fight.ids[0] if is_early else before.current)

    @rule(index=st.integers(0, 3), here=switch)
    def someone_comes_or_stays_at_home(self, index, here):
        who = self.table.characters[index].id
        before = self.do(f"present/{who}", "ddj.party", **{f"here-{who}": here})
        assert (who not in self.table.tonight.away, self.fight) == (bool(here), before.fight)

    @rule(index=st.integers(0, 2), tool=st.sampled_from(["ddj.prepare", "ddj.encounter"]))
    def an_encounter_begins_or_joins(self, index, tool):
        encounter = self.table.encounters[index]
        table = self.do(f"begin/{encounter.id}/{int(bool(self.fight.round))}", tool)
        before, heroes = table.fight, {character.id for character in table.characters}
        called = set() if before.round else heroes - set(table.tonight.away)
        assert heroes & set(self.fight.ids) == heroes & set(before.ids) | called
        new = self.fight.npcs[len(before.npcs) :]
        assert len(new) == sum(pack.count for pack in encounter.packs)
        assert all(npc.hp == npc.max_hp for npc in new)
        assert (self.fight.round, self.fight.spoils) == (before.round or 1, None)
        if encounter.ambush == "enemies" and not before.round:
            assert self.fight.order[0].ambush

    @precondition(lambda self: self.fight.round and self.fight.npcs)
    @rule(index=st.integers(0, 2))
    def the_next_encounter_follows_a_win(self, index):
        self.do("wound/typed", wound_amount=99, **{f"on-{n.id}": "on" for n in self.fight.npcs})
        encounter = self.table.encounters[index]
        if self.sitting.open("ddj.prepare").offered(f"begin/{encounter.id}/0"):
            before = self.do(f"begin/{encounter.id}/0", "ddj.prepare").fight
            assert len(self.fight.npcs) == sum(pack.count for pack in encounter.packs)
            assert (self.fight.round, self.fight.encounters) == (1, (encounter.id,))
            assert len(self.fight.unclaimed) == len(before.unclaimed) + bool(before.encounters)
        else:
            assert all(place.side == "party" for place in self.fight.order)

    @precondition(lambda self: any(npc.copy_of for npc in self.fight.npcs))
    @rule(index=anyone, armour=st.integers(20, 30))
    def a_fighter_goes_back_to_its_prepared_numbers(self, index, armour):
        copies = [npc for npc in self.fight.npcs if npc.copy_of]
        npc = copies[index % len(copies)]
        path = f"edit/{npc.id}/armour"
        before = self.do(path, **{path: armour, "visit": self.sitting.tap}).fight
        self.do(f"update_copies/{npc.copy_of}", "ddj.prepare")
        assert self.fight == before

    @gathered
    @rule(awarded=st.booleans())
    def the_fight_ends(self, awarded):
        before = self.do("end")
        assert self.fight.order == ()
        offers = [self.fight.spoils, *self.fight.unclaimed] if self.fight.spoils else []
        assert tuple(offers[bool(before.fight.encounters) :]) == before.fight.unclaimed
        assert offers or not before.fight.encounters
        if awarded and before.fight.encounters and self.sitting.offered("award"):
            self.do("award")
            xp = sum(each.xp for each in before.encounters if each.id in before.fight.encounters)
            expected = [c.ledger.xp + xp * (c.id in before.fight.ids) for c in before.characters]
            assert [character.ledger.xp for character in self.table.characters] == expected
            assert not self.sitting.offered("award")

    @precondition(lambda self: self.table.present)
    @rule(change=st.integers(-400, 600).filter(bool))
    def xp(self, change):
        before = self.do("give" if change > 0 else "take", "ddj.award", amount=abs(change))
        for old, new in zip(before.characters, self.table.characters, strict=True):
            assert new.ledger.xp == max(0, old.ledger.xp + change * (old in before.present))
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
    def fights_leave_what_is_prepared_alone_and_names_apart(self):
        table = self.table
        assert table.bestiary == self.prepared
        assert len({fighter.name for fighter in table.fighters}) == len(table.fighters)

    @invariant()
    def the_players_see_the_order_once_there_is_one(self):
        table = self.table
        expected = table.combatants if table.fight.round else table.present
        assert [seen.name for seen in scene(table).order] == [each.name for each in expected]

    @invariant()
    def each_reached_line_is_granted_or_open_exactly_once(self):
        for character in self.table.characters:
            ledger = character.ledger
            reached = [
                (lv.number, n) for lv in LEVELS if lv.xp <= ledger.xp for n in range(len(lv.lines))
            ]
            assert [(ln.level, ln.number) for ln in ledger.lines] == reached


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=25, stateful_step_count=50)
