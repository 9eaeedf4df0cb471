"""Giving a command here and now, and giving another device's again."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulebook.dice import FaceSource, ScriptedFaces
from rulebook.dice.rolling import CalledTotal
from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import State, Table
from rulebook.stored.codec import require_loadable
from rulebook.stored.journal.change import Change
from rulebook.stored.journal.commands import DropRecord, OfCampaign, PutRecord
from rulebook.stored.journal.reading import as_data, command_from
from rulebook.systems import roster
from rulebook.systems.commands import Command, require
from rulebook.systems.policy import policy_of, sheets_of

# What a command raises when its arguments are of the right types, but no tool would give them.
_NONSENSE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def given(
    state: State[Table], command: Any, source: FaceSource, blank: Change
) -> tuple[State[Table], Change]:
    """The state afterwards, and `blank` filled in so that the command can be given elsewhere."""
    faces: list[int] = []

    def recorded(sides: int) -> int:
        faces.append(source(sides))
        return faces[-1]

    called = source.total if isinstance(source, CalledTotal) else None
    after = _done(state, command, recorded if called is None else source, blank)
    change = replace(blank, command=as_data(command), faces=tuple(faces), called=called)

    before, known = state.table, {each.id: each for each in state.table.characters}
    touched = [each.id for each in after.table.characters if each is not known.get(each.id)]
    if isinstance(command, OfCampaign):
        is_a_sheet = isinstance(command, PutRecord | DropRecord) and command.part == "characters"
        return after, replace(change, sheets=tuple(touched), brings=is_a_sheet)
    policy = policy_of(type(before))
    change = replace(change, moment=policy.moment(before)[: policy.binding(command)])
    if policy.is_about_a_sheet(command):
        return after, replace(change, sheets=tuple(s for s in sheets_of(command) if s in known))
    if new := tuple(each for each in touched if each not in known):
        return after, replace(change, sheets=new, brings=True)
    retold = list(policy.retold(command, before, after.table))
    sheets = dict.fromkeys(each for one in retold for each in sheets_of(one))
    return after, replace(change, sheets=tuple(sheets), retold=tuple(map(as_data, retold)))


def _done(state: State[Table], command: Any, source: FaceSource, change: Change) -> State[Table]:
    if isinstance(command, OfCampaign):
        after = command.changed(state)
    else:
        table = command.applied(state.table, source)
        name = f"{change.author}{change.number}"
        after = replace(state, table=policy_of(type(table)).named(table, name))
    require_loadable(after, state, type(state.table))
    return after


def given_again(state: State[Table], change: Change) -> State[Table]:
    """With the dice that its author rolled. A RulesError says why it no longer applies."""
    kind = type(state.table)
    if not change.command:
        return with_all(state, [command_from(kind, data) for data in change.retold], change)
    command = command_from(kind, change.command)
    require(policy_of(kind).moment(state.table)[: len(change.moment)] == change.moment)
    source = ScriptedFaces(change.faces) if change.called is None else CalledTotal(change.called)
    return _checked(state, command, source, change)


def _checked(state: State[Table], command: Any, source: FaceSource, change: Change) -> State[Table]:
    try:
        return _done(state, command, source, change)
    except RulesError:
        raise
    except _NONSENSE:
        raise DataError("command_damaged") from None


def with_all(
    state: State[Table], commands: Iterable[Command[Table]], change: Change
) -> State[Table]:
    """Those of these commands that apply. None of them rolls."""
    for command in commands:
        with suppress(RulesError):
            state = _checked(state, command, ScriptedFaces([]), change)
    return state


def sparing(before: State[Table], after: State[Table], characters: Iterable[str]) -> State[Table]:
    """The state afterwards, but for these sheets, which stay as they were."""
    party, was = tuple(after.table.characters), {each.id: each for each in before.table.characters}
    for character in characters:
        old = was.get(character)
        is_there = any(each.id == character for each in party)
        if old is None:
            party = roster.without(party, character)
        else:
            party = roster.put(party, old) if is_there else (*party, old)
    return after.having({"characters": party})
