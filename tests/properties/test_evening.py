"""Any evening at a DDJ table, through the engine's door, beside a plain model of it."""

from dataclasses import replace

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
        self.done = frozenset()  # whose turn in this round has gone by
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
        # A loss at 0 XP or a wound at 0 HP changes nothing, but Undo still offers to take it back.
        is_offered = self.sitting.campaign().step.tap == self.sitting.tap
        if self.table != before or self.sitting.reply["rolls"] or is_offered:
            self.past = [*self.past, (before, self.done)][-50:]
        if not self.fight.round or (action.startswith("begin/") and action.endswith("/0")):
            self.done = frozenset()
        elif before.fight.round:  # a latecomer whose place has gone by waits for the next round
            above = self.fight.ids[: self.fight.ids.index(self.fight.current)]
            self.done = (self.done & set(self.fight.ids)) | (set(above) - set(before.fight.ids))
        return before

    def someone(self, index):
        return self.fight.ids[index % len(self.fight.ids)]

    def nobody_has_acted(self):
        fight = self.fight
        at_the_top = fight.round == 1 and fight.current == fight.ids[0]
        return at_the_top and not self.done and not fight.turn.spent

    @rule(count=st.integers(1, 3), ambush=switch, allied=switch, hidden=switch)
    def others_arrive(self, count, ambush, allied, hidden):
        untouched = self.nobody_has_acted()
        before = self.do("enemies", count=count, ambush=ambush, allied=allied, hidden=hidden).fight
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
        due = [who for who in before.ids if who not in self.done and who != before.current]
        turns = [(before.round, who) for who in (before.current, *due)]
        turns += [(before.round + 1, who) for who in before.ids]
        enemies = {place.id for place in before.order if place.side == "enemy"}
        passed = {npc.id for npc in before.npcs if not npc.hp and not before.downed_act} & enemies
        acting = set(self.fight.ids) - passed or set(self.fight.ids)
        expected = next(turn for turn in turns[1:] if turn[1] in acting)
        assert (self.fight.round, self.fight.current) == expected
        gone_by = turns[: turns.index(expected, 1)]
        done = self.done if self.fight.round == before.round else frozenset()
        done |= {who for number, who in gone_by if number == self.fight.round}
        self.done = done & set(self.fight.ids)
        self.assert_counted_down(table, [who for _, who in gone_by])

    def assert_counted_down(self, table, ended):
        before = table.fight
        for fighter in self.table.fighters:
            fresh = before.fresh_effects if [fighter.id] == ended[:1] else ()
            left = [
                (
                    e.id,
                    e.countdown and max(0, e.countdown - ended.count(fighter.id) + (e.id in fresh)),
                )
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
    @rule(index=st.none() | anyone, verb=st.sampled_from(["earlier", "later"]))
    def reorder(self, index, verb):
        who = self.fight.current if index is None else self.someone(index)
        if who == self.fight.ids[0 if verb == "earlier" else -1]:
            return
        untouched = self.nobody_has_acted()
        table = self.do(f"{verb}/{who}")
        assert sorted(self.fight.ids) == sorted(table.fight.ids)
        self.assert_only_one_moved_later_waits(table, who, untouched)

    def assert_only_one_moved_later_waits(self, table, who, untouched):
        before, ids = table.fight, self.fight.ids
        down = {npc.id for npc in before.npcs if not npc.hp and not before.downed_act}
        down &= {place.id for place in before.order if place.side == "enemy"}
        ahead = [other for other in ids[: ids.index(who)] if other not in self.done | down]
        overtaken = set(ahead) & set(before.ids[before.ids.index(who) :])
        waits = who == before.current and overtaken and not before.turn.spent
        current = ids[0] if untouched else ahead[0] if waits else before.current
        assert (self.fight.round, self.fight.current) == (before.round, current)
        self.assert_counted_down(table, [])

    @fighting
    @rule(index=anyone, on=st.integers(0, 1))
    def an_ambush_is_marked(self, index, on):
        self.do(f"ambush/{self.someone(index)}/{on}")

    @fighting
    @rule(index=anyone)
    def the_turn_is_handed_over(self, index):
        who = self.someone(index)
        if who == self.fight.current:
            return
        table = self.do(f"turn/{who}")
        is_put_off = who in self.done and not table.fight.turn.spent
        ended = [] if is_put_off else [table.fight.current]
        self.done = self.done - {who} | set(ended)
        assert (self.fight.round, self.fight.current) == (table.fight.round, who)
        self.assert_counted_down(table, ended)

    @precondition(lambda self: self.fight.npcs)
    @rule(index=anyone, on=st.integers(0, 1))
    def someone_is_hidden_or_shown(self, index, on):
        who = self.fight.npcs[index % len(self.fight.npcs)].id
        self.do(f"hide/{who}/{on}")
        assert self.table.is_seen(who) == bool(self.fight.round and not on)

    @precondition(lambda self: self.fight.round and len(self.fight.order) > 1)
    @rule(index=anyone, dodge=st.booleans(), face=st.none() | st.integers(1, 20))
    def attack(self, index, dodge, face):
        aimed = self.someone(index)
        self.do(f"target/{aimed}")
        if not self.sitting.offered("attack/"):  # Undo has reopened the last attack's damage
            return
        total = face + self.table.actor.dexterity if face else ""
        before = self.do(self.sitting.offered("attack/"), real_dice="on", thrown=total)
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
        assert self.sitting.reply["rolls"]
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
        untouched = self.nobody_has_acted()
        table = self.do("initiative", **{f"initiative-{who}": face})
        before = table.fight
        assert self.fight.order[self.fight.ids.index(who)].initiative == face
        assert self.fight.round == (before.round or 1)
        if before.round:
            assert [o for o in self.fight.ids if o != who] == [o for o in before.ids if o != who]
            self.assert_only_one_moved_later_waits(table, who, untouched)
        else:
            assert self.fight.current == self.fight.ids[0]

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
        start = self.sitting.open("ddj.prepare").offered(f"begin/{encounter.id}/0")
        before = self.do(start, "ddj.prepare").fight
        assert len(self.fight.npcs) == sum(pack.count for pack in encounter.packs)
        assert (self.fight.round, self.fight.encounters) == (1, (encounter.id,))
        assert len(self.fight.unclaimed) == len(before.unclaimed) + bool(before.encounters)

    @precondition(lambda self: any(npc.copy_of for npc in self.fight.npcs))
    @rule(index=anyone, armour=st.integers(20, 30))
    def a_fighter_goes_back_to_its_prepared_numbers(self, index, armour):
        copies = [npc for npc in self.fight.npcs if npc.copy_of]
        npc = copies[index % len(copies)]
        path = f"edit/{npc.id}/armour"
        before = self.do(path, **{path: armour, "visit": self.sitting.tap}).fight
        self.do(f"update_copies/{npc.copy_of}", "ddj.prepare")
        own = next(model.armour for model in self.prepared if model.id == npc.copy_of)
        npcs = [replace(n, armour=own) if n.copy_of == npc.copy_of else n for n in before.npcs]
        assert self.fight == replace(before, npcs=tuple(npcs))

    @gathered
    @rule(awarded=st.booleans())
    def the_fight_ends(self, awarded):
        before = self.do("end")
        assert self.fight.order == ()
        self.assert_counted_down(before, [before.fight.current])
        offers = [self.fight.spoils, *self.fight.unclaimed] if self.fight.spoils else []
        assert tuple(offers[bool(before.fight.encounters) :]) == before.fight.unclaimed
        assert offers or not before.fight.encounters
        if awarded and before.fight.encounters and self.sitting.offered("award"):
            if not set(before.fight.ids) & {character.id for character in before.characters}:
                return  # nobody is ticked
            self.do("award")
            xp = sum(each.xp * before.fight.encounters.count(each.id) for each in before.encounters)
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
        table, self.done = self.past.pop()
        assert self.table == table

    @fighting
    @invariant()
    def everyone_acts_exactly_once_a_round_whatever_is_reordered(self):
        fight, turns = self.fight, {self.fight.round: [*self.done], self.fight.round + 1: []}
        while fight.round in turns:
            turns[fight.round].append(fight.current)
            fight = fight.next_turn()
        assert [sorted(each) for each in turns.values()] == [sorted(fight.ids)] * 2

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
        hidden = {place.id for place in table.fight.order if place.hidden}
        in_sight = [
            each for each in table.combatants if table.fight.round and each.id not in hidden
        ]
        expected = in_sight or table.present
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
