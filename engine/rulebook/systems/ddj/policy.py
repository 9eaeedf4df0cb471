"""How DDJ's commands travel between devices."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rulebook.systems.commands import Command
from rulebook.systems.ddj import fight_commands, prepare_commands, turn_commands
from rulebook.systems.ddj.entry_commands import Ready
from rulebook.systems.ddj.health_commands import CountDownEffect, Heal, ShowEffect, Wound
from rulebook.systems.ddj.house_commands import HouseRule, SetHouseRule
from rulebook.systems.ddj.item_commands import CountEntry, HandOver, MarkDelivered, UseEntry
from rulebook.systems.ddj.loot_commands import Deliver, GiveLoot, SplitCoins
from rulebook.systems.ddj.making_commands import Approve, SetStart, StartingNumber
from rulebook.systems.ddj.party_commands import MarkPresent, RemoveCharacter
from rulebook.systems.ddj.sheet_commands import CorrectHp
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp, CorrectXp
from rulebook.systems.policy import Move, Policy

HP, XP = "hp", "xp"
LEFT_OF = "left of "  # and then the id of an item or ability

_IN_A_FIGHT, _IN_A_TURN, _IN_AN_ATTACK = 1, 2, 3
_BINDING: dict[type, int] = {
    fight_commands.BringNpcs: _IN_A_FIGHT,
    fight_commands.BringParty: _IN_A_FIGHT,
    fight_commands.EndFight: _IN_A_FIGHT,
    fight_commands.Leave: _IN_A_FIGHT,
    fight_commands.LetDownedAct: _IN_A_FIGHT,
    fight_commands.MarkAmbush: _IN_A_FIGHT,
    fight_commands.MoveInOrder: _IN_A_FIGHT,
    fight_commands.RollInitiative: _IN_A_FIGHT,
    fight_commands.SetHidden: _IN_A_FIGHT,
    fight_commands.SetInitiative: _IN_A_FIGHT,
    prepare_commands.BringPack: _IN_A_FIGHT,
    prepare_commands.JoinEncounter: _IN_A_FIGHT,
    ShowEffect: _IN_A_FIGHT,
    # Between fights, the offer of a fight's spoils stands where a turn would.
    fight_commands.CloseSpoils: _IN_A_TURN,
    fight_commands.HandOutXp: _IN_A_TURN,
    fight_commands.GiveTurn: _IN_A_TURN,
    fight_commands.NextTurn: _IN_A_TURN,
    fight_commands.TakeDue: _IN_A_TURN,
    turn_commands.Aim: _IN_A_TURN,
    turn_commands.MarkPart: _IN_A_TURN,
    turn_commands.RollToHit: _IN_A_TURN,
    turn_commands.SwapGear: _IN_A_TURN,
    turn_commands.TakeStep: _IN_AN_ATTACK,
}
_GMS_ALONE = (*_BINDING, MarkPresent, RemoveCharacter)


class _Ddj(Policy[Table]):
    for_players = ("start", "house")
    whole_or_nothing = (GiveLoot.__name__, SplitCoins.__name__, Deliver.__name__)
    # An item would be back with its giver, though it has done its work or gone to somebody else.
    cannot_be_lost = (MarkDelivered.__name__, UseEntry.__name__, HandOver.__name__)

    def is_about_a_sheet(self, command: Command[Table]) -> bool:
        return super().is_about_a_sheet(command) and not isinstance(command, _GMS_ALONE)

    def retold(
        self, command: Command[Table], before: Table, after: Table
    ) -> Iterator[Command[Table]]:
        party, strike = {each.id: each for each in after.characters}, after.fight.strike
        match command:
            case GiveLoot() | SplitCoins() | Deliver():
                yield from command.on_sheets(before)
            case fight_commands.TakeDue() if command.target in party:
                yield command.on_fighter(before)
            case fight_commands.HandOutXp():
                yield AwardXp(command.heroes, command.xp)
            case turn_commands.TakeStep() if strike and strike.target in party:
                if damage := strike.exchange.damage:
                    yield Wound((strike.target,), damage)
            case turn_commands.SwapGear() if command.weapon and after.fight.current in party:
                yield Ready(after.fight.current, command.weapon)
        for old in before.characters:
            if (new := party.get(old.id, old)) is not old:
                counted = (e for e in old.effects if e.countdown and e not in new.effects)
                yield from (CountDownEffect(old.id, effect.id) for effect in counted)

    def move(self, command: Command[Table]) -> Move | None:
        match command:
            case Wound():
                return Move(HP, -max(0, command.amount))
            case Heal():
                return Move(HP, max(0, command.amount))
            case CorrectHp():
                return Move(HP, command.by)
            case AwardXp():
                return Move(XP, command.change)
            case CorrectXp():
                return Move(XP, command.by)
            case CountEntry():
                return Move(LEFT_OF + command.entry, command.by)
            case UseEntry():
                return Move(LEFT_OF + command.entry, -1)
        return super().move(command)

    def moving(self, character: str, move: Move) -> Command[Table]:
        if move.total == HP:
            return (Heal if move.amount > 0 else Wound)((character,), abs(move.amount))
        if move.total == XP:
            return AwardXp((character,), move.amount)
        if move.total.startswith(LEFT_OF):
            return CountEntry(character, move.total.removeprefix(LEFT_OF), move.amount)
        return super().moving(character, move)

    def moment(self, table: Table) -> tuple[str, ...]:
        fight = table.fight
        if not fight.order:
            return "", fight.spoils.fight if fight.spoils else "", ""
        made = fight.strike.exchange if fight.strike else None
        attack = f"{made.hit_face} {made.dodge_face or 0} {made.stage}" if made else ""
        return fight.id, f"{fight.round} {fight.current}", attack

    def binding(self, command: Command[Table]) -> int:
        return _BINDING.get(type(command), 0)

    def named(self, table: Table, name: str) -> Table:
        fight = table.fight
        return table.with_fight(replace(fight, id=name)) if fight.order and not fight.id else table

    def taking(self, table: Table, parts: Mapping[str, Any]) -> Iterator[Command[Table]]:
        start, house = parts.get("start", table.start), parts.get("house", table.house)
        for number in StartingNumber:
            if getattr(start, number) != getattr(table.start, number):
                yield SetStart(number, getattr(start, number))
        for rule in HouseRule:
            if getattr(house, rule) != rule.holds_at(table):
                yield SetHouseRule(rule, getattr(house, rule))

    def approval(self, character: str) -> Command[Table]:
        return Approve(character)


POLICY = _Ddj()
