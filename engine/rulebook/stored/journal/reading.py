"""Commands as data and back. A command is stored as its name, then its arguments."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Table
from rulebook.stored.codec import load_arguments, plain
from rulebook.stored.journal.change import Change
from rulebook.stored.journal.commands import Mark, OfCampaign, TakeSheet
from rulebook.systems.commands import Command
from rulebook.systems.policy import commands_of, narrowed, policy_of, sheets_of

TYPED_WORDS = ("name", "about", "added")  # the arguments and fields that hold them
ABOUT_CHANGES = {kind.__name__: kind for kind in (*get_args(Mark), TakeSheet)}
_SHARED = ABOUT_CHANGES | {kind.__name__: kind for kind in get_args(OfCampaign)}


def as_data(command: Any) -> list[Any]:
    return [type(command).__name__, *plain(tuple(command))]


def command_from(kind: type[Table], data: object) -> Any:
    if not (isinstance(data, list) and data and isinstance(data[0], str)):
        raise DataError("command_unknown")
    known = _SHARED.get(data[0]) or commands_of(kind).get(data[0])
    if known is None:
        raise DataError("command_unknown")
    return load_arguments(known, data[1:])


def mark_of(change: Change) -> Mark | TakeSheet | None:
    """The command of a change that is about other changes. A damaged one counts for nothing."""
    if change.name not in ABOUT_CHANGES:
        return None
    try:
        found: Mark | TakeSheet = load_arguments(ABOUT_CHANGES[change.name], change.command[1:])
    except RulesError:
        return None
    return found


def on_sheet(kind: type[Table], change: Change, character: str) -> list[Command[Table]]:
    """What a change did to one sheet, in commands that tell of nothing else."""
    if character not in change.sheets or change.name in _SHARED:
        return []
    policy = policy_of(kind)
    stored: Iterable[object] = change.retold or [change.command] * bool(change.command)
    try:
        commands = [command_from(kind, data) for data in stored]
    except RulesError:
        return []
    return [
        narrowed(command, character)
        for command in commands
        if policy.is_about_a_sheet(command) and character in sheets_of(command)
    ]


def words_in(kind: type[Table], change: Change) -> Iterator[str]:
    """What its author typed, so that a change that no longer applies loses no text."""

    def within(value: object, name: str) -> Iterator[str]:
        if isinstance(value, dict):
            yield from (text for key, item in value.items() for text in within(item, key))
        elif isinstance(value, list):
            yield from (text for item in value for text in within(item, name))
        elif isinstance(value, str) and value and name in TYPED_WORDS:
            yield value

    known = _SHARED.get(change.name) or commands_of(kind).get(change.name)
    arguments = (
        zip(getattr(known, "_fields", ()), change.command[1:], strict=False) if known else ()
    )
    return within(dict(arguments) or change.command, "")
