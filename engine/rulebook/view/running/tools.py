"""Run a tool: settle its values, perform the action, draw it."""

from dataclasses import replace
from functools import cache
from inspect import signature

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.view import parts
from rulebook.view.call import Call, Effects
from rulebook.view.fields import Choice, verbatim
from rulebook.view.game import Tool, games, table_kinds
from rulebook.view.roller import tool as roller
from rulebook.view.table import backup, tabletop

_APPLIED = "applied"  # a hidden field: what the sheet last supplied, so that edits after it stay
_WHO = "who"


@cache
def tools() -> dict[str, Tool]:
    of_games = [tool for game in games().values() for tool in game.tools]
    return {tool.id: tool for tool in (roller.TOOL, backup.TOOL, *of_games)}


def reads(tool: Tool) -> list[str]:
    """The stored documents that the page sends along with the tool's requests."""
    uses_table = tool.game in table_kinds() and (tool.at_table or tool.from_sheet)
    return [tool.game] if uses_table else []


def run(call: Call, pinned: dict[str, str] | None = None) -> Markup:
    """`pinned` values, from a link or typed while the engine loaded, beat the character's."""
    if call.tool.at_table and (unreadable := tabletop.unreadable_save(call)):
        return parts.rendered(_heading(call), unreadable)
    verb, *arguments = call.action.split("/")
    if verb == _WHO and call.saved_characters:
        call.keep(replace(call.save, chosen=call.values.get(_WHO, "")[:40]))
    call.values.update(pinned or {})
    _apply_sheet(call)
    call.values.update(pinned or {})
    if verb not in ("", _WHO):
        _perform(call, verb, arguments)
    return parts.rendered(_heading(call), _who(call), call.tool.draw(call))


def _apply_sheet(call: Call) -> None:
    from_sheet = call.tool.from_sheet
    if from_sheet is None:
        return
    character = call.character
    try:
        supplied = from_sheet(call, character) if character else {}
    except RulesError as error:
        call.sheet_problem = error
        return
    applied = f"{character.id}{supplied}" if character else ""
    if applied != call.values.get(_APPLIED, ""):
        call.values.update(supplied)
    call.values[_APPLIED] = applied


def _perform(call: Call, verb: str, arguments: list[str]) -> None:
    typed = dict(call.values)
    try:
        perform = call.tool.actions.get(verb)
        if perform is None or not _accepts(perform, len(arguments)):
            raise RulesError("unknown_choice")
        call.result = call.worked_out(lambda _: perform(call, *arguments)) or ""
    except RulesError as error:
        call.values, call.effects = typed, Effects()
        call.refusal = error
        call.result = parts.refusal(call.words, error, _typed_in(call, error))


@cache
def _accepts(action: object, count: int) -> bool:
    return callable(action) and len(signature(action).parameters) == count + 1


def _typed_in(call: Call, error: RulesError) -> str:
    named = (f for f in call.tool.fields if call.words(f.label) == error.field)
    return call.text(next(named, roller.FORMULA)) if error.field or call.tool is roller.TOOL else ""


def _heading(call: Call) -> Node:
    tool, words = call.tool, call.words
    share = (
        not (tool.at_table or call.is_example)
        and h.button(".share", type="button", data_share=" ".join(_shared_fields(call)))[
            words("ui.share")
        ]
    )
    title = h.p(".tool-title", id=f"{call.uid}-title")[words(f"{tool.id}_title")]
    return h.div(".tool-head")[title, share]


def _shared_fields(call: Call) -> list[str]:
    """A GM's link sets the task. A sheet's numbers, and untouched defaults, stay out of it."""
    return [
        field.name
        for field in call.tool.fields
        if not (field.personal and (call.character or call.text(field) == field.default))
    ]


def _who(call: Call) -> Node:
    if not call.tool.from_sheet or not call.saved_characters:
        return h.div(".who", hidden=True)
    names = {c.id: verbatim(c.name) for c in call.saved_characters}
    who = Choice(_WHO, "table.who", options={"": "table.nobody", **names})
    chosen = call.character.id if call.character else ""
    return h.div(".who")[
        who.draw(call.words, f"{call.uid}-who", chosen, {"name": _WHO, "data-action": _WHO}),
        h.input(type="hidden", name=_APPLIED, value=call.values.get(_APPLIED, "")),
    ]
