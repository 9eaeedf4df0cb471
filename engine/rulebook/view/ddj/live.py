"""DDJ at a live table: the order on a phone, and a player's turn played from it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node

from rulebook.dice import ScriptedFaces, plus
from rulebook.dice.rolling import CalledTotal
from rulebook.errors import RulesError
from rulebook.sharing.live.letters import Deed, Doing, ToTable
from rulebook.sharing.live.seats import Guest, Host, Undealt
from rulebook.stored import undoing
from rulebook.stored.record import OpenRoll, Record
from rulebook.strings import Words
from rulebook.systems.commands import require
from rulebook.systems.ddj.attack import Stage, Step
from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.checks import MAIN_DIE
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.fight_commands import NextTurn
from rulebook.systems.ddj.projection import Look, Scene, SeenHero, SeenNpc
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.systems.ddj.turn_commands import RollToHit
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import live_dealing
from rulebook.view.ddj.events import DAMAGE, HIT
from rulebook.view.ddj.fight import strike
from rulebook.view.ddj.players import chat, open_rolls, seen
from rulebook.view.ddj.players import tool as players_view
from rulebook.view.ddj.sheet import editor
from rulebook.view.ddj.things import handing
from rulebook.view.live import roles
from rulebook.view.live.seating import Glance, Seating, is_real, source_of

_COVERT = "covert_action"
_THE_GMS_OWN = (HIT, *DAMAGE, "tracking.damage", "tracking.healing")


def _is_down(fighter: SeenHero | SeenNpc) -> bool:
    return not fighter.hp if isinstance(fighter, SeenHero) else fighter.look is Look.DOWN


def _target(sent: seen.Sent, guest: Guest) -> str:
    """Of the hit that awaits its damage, else the one picked in this turn, else the likeliest."""
    handles = seen.handles(each.name for each in sent.scene.order)
    picked, _, moment = guest.target.partition(".")
    holds = picked in handles and moment == sent.moment and not sent.damage_is_open
    return picked if holds else sent.aimed


def _is_own_turn(sent: seen.Sent, guest: Guest) -> bool:
    has_ended = any(d.kind is Doing.END_TURN and d.moment == sent.moment for d in guest.deeds)
    return bool(sent.moment) and sent.acting == guest.character and not has_ended


def _as_told_to(sent: seen.Sent, who: str) -> tuple[Scene, bool]:
    """The scene, and whether this hero acts next.

    A hidden fighter's turn is sent as the next one's. That one can't act yet, so for them the
    turn before it goes on, and nothing on their phone gives the fighter away.
    """
    scene = sent.scene
    if scene.turn is None:
        return scene, False
    order, turn = scene.order, scene.turn
    later = [n for n in (*range(turn + 1, len(order)), *range(turn)) if not _is_down(order[n])]
    if not sent.moment and getattr(order[turn], "id", None) == who:
        back = later[-1] if later else turn
        return Scene(max(1, scene.round - (back > turn)), order, back), True
    return scene, bool(later) and getattr(order[later[0]], "id", None) == who


@lru_cache(maxsize=2)
def _sent(table: ToTable) -> seen.Sent:
    return seen.received(table.scene)


@lru_cache(maxsize=2)
def _onlookers_glance(words: Words, table: ToTable, who: str) -> Glance:
    """Between fights, who is here. In one, the order from whoever acts now."""
    scene, is_next = _as_told_to(_sent(table), who)
    if scene.turn is None:
        faces = [
            h.span(class_={"absent": each.name not in table.here})[players_view.token(each)]
            for each in scene.order
        ]
        return Glance(controls=parts.rendered(h.div(".line.faces")[faces]))
    faces = [
        h.span(class_={"down": _is_down(each)})[players_view.token(each)]
        for each in scene.order[scene.turn :] + scene.order[: scene.turn]
    ]
    status = " · ".join([chat.headline(words, scene), *[words("live.you_are_next")] * is_next])
    return Glance(status, parts.rendered(h.div(".line.faces.in-order")[faces]))


class _Ddj(Seating):
    players_view = "ddj/screen/"

    def scene(self, call: Call[Table]) -> seen.Sent:
        return seen.of(call.table)

    def open_rolls(self, call: Call[Table], host: Host) -> Sequence[OpenRoll]:
        return open_rolls.latest(call, max(roles.LATEST_ROLLS, len(host.players)))

    def is_asked(self, record: Record) -> bool:
        """A GM who makes a hero's attack is playing for someone who can't."""
        return record.title not in _THE_GMS_OWN

    def covert(self, sheet: Character) -> tuple[str, str]:
        return f"ddj.{_COVERT}", plus(MAIN_DIE, modifier_for(sheet, _COVERT))

    def awaits_approval(self, sheet: Character, *, is_new: bool) -> bool:
        if sheet.making:
            return sheet.making == STEPS
        return is_new or editor.waits(sheet)

    def objection(self, call: Call[Table], sheet: Character) -> str:
        return "" if sheet.ledger.xp else editor.overspent(call, sheet)

    def lacking(self, sheet: Character) -> Sequence[str]:
        return [each.name for each in sheet.awaiting_gm if each.kind is Kind.WEAPON and each.name]

    def aimed(self, deed: Deed, guest: Guest, action: str) -> Deed:
        sent = _sent(guest.table)
        if not (deed.record and deed.record.title in (HIT, *DAMAGE) and _is_own_turn(sent, guest)):
            return deed
        weapon = action.rpartition("/")[2][:40]
        return replace(deed, moment=sent.moment, target=_target(sent, guest), weapon=weapon)

    def play(self, call: Call[Table], who: str, deed: Deed) -> None:
        """Only in the turn that the player saw, and no further than the rules leave open."""
        table, record = call.table, deed.record
        require(table.fight.current == who and deed.moment == seen.moment(table))
        if record is None:
            call.do(NextTurn(), table.actor.name)
            return
        throw, made = record.throws[0], table.exchange
        call.throws_were_real.append(is_real(record))
        if record.title in DAMAGE:
            if not (table.fight.damage_is_open and table.weapon.id == deed.weapon):
                raise RulesError("no_hit")
            strike.step_with(call, Step.DAMAGE, source_of(throw))
        elif "ddj.rerolled" in record.notes:
            require(made and made.dodge_face is None)
            strike.step_with(call, Step.REROLL, source_of(throw))
        else:
            target = seen.in_sight(table).get(deed.target, "")
            require(record.title == HIT and target)
            if not table.fight.turn.allows(Part.ACTION):
                raise RulesError("action_spent")
            strike.hit_with(call, RollToHit(who, target, deed.weapon), source_of(throw))
        if call.last_logged.throws[0].rolled.total != throw.rolled.total:
            raise RulesError("one_off")

    def deliveries(self, call: Call[Table]) -> Node:
        return handing.deliveries(call, "live-deliver")

    def deliver(self, call: Call[Table], giver: str, handed: str, hero: str) -> None:
        handing.deliver(call, giver, handed, hero)

    def dealing(self, call: Call[Table], roll: Undealt) -> Node:
        return live_dealing.card(call, roll)

    def deal(self, call: Call[Table], roll: str, target: str) -> None:
        live_dealing.deal(call, roll, target)

    def reaction(self, call: Call[Table]) -> Node:
        made, own = call.table.exchange, call.table.fight.strike
        if not (made and own and made.stage is Stage.DAMAGED and made.dodge_face is None):
            return None
        name = call.table.fighter(own.target).name
        return parts.button(call.words("live.late_dodge", name=name), "live-react")

    def react(self, call: Call[Table]) -> None:
        """A dodge after the damage: that is taken back, and dealt again if the dodge fails."""
        made, step = call.table.exchange, call.campaign.step
        if not (made and step and step.tap == roles.host(call).last_deed and self.reaction(call)):
            raise RulesError("wrong_moment")
        open_rolls.withdraw(call, step.tap)
        undoing.undo(call.library, call.key, call.tap)
        strike.step_with(call, Step.DODGE, call.source)
        if call.table.fight.damage_is_open:
            total = made.damage_called
            again = ScriptedFaces(made.damage_faces or ()) if total is None else CalledTotal(total)
            strike.step_with(call, Step.DAMAGE, again)

    def glance(self, call: Call[Table], guest: Guest) -> Glance:
        words, sent = call.words, _sent(guest.table)
        if not _is_own_turn(sent, guest) or (scene := sent.scene).turn is None:
            glance, asks = _onlookers_glance(words, guest.table, guest.character), guest.open_asks
            if asks and (sent.scene.turn is not None or asks[0].title == "ddj.initiative"):
                # Their answer may begin their turn, so Done's place is kept free.
                room = h.span(".button", style="visibility:hidden")[words("live.done")]
                return glance._replace(ending=room)
            return glance
        pairs = list(zip(seen.handles(each.name for each in scene.order), scene.order, strict=True))
        pairs = pairs[scene.turn :] + pairs[: scene.turn]
        target, names = _target(sent, guest), {handle: each.name for handle, each in pairs}

        def choice(handle: str, fighter: SeenHero | SeenNpc) -> Node:
            button = h.button(
                name="action",
                value=f"live-aim/{handle}.{sent.moment}",
                class_={"down": _is_down(fighter)},
                aria_label=fighter.name,
                aria_pressed=str(handle == target).lower(),
            )
            return button[players_view.token(fighter)]

        foes_first = sorted(pairs[1:], key=lambda pair: getattr(pair[1], "allied", True))
        is_spent = not (sent.may_attack or sent.damage_is_open)
        key = "roll_damage" if sent.damage_is_open else "your_turn" if is_spent else "your_turn_at"
        targets = h.div(".line.faces", role="group", aria_label=words("ddj.target"))[
            [choice(*pair) for pair in foes_first]
        ]
        style = "primary" if is_spent and not guest.open_asks else ""
        done = parts.button(words("live.done"), f"live-done/{sent.moment}", style)
        status = words(f"live.{key}", name=names.get(target, "…"))
        return Glance(status, targets, is_own_turn=True, is_all=sent.damage_is_open, ending=done)

    def overview(self, words: Words, table: ToTable) -> Any:
        return players_view.in_brief(words, _sent(table).scene, table.rolls)


SEATING = _Ddj()
