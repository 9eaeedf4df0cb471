"""Run a tool: settle its values, perform the action, draw it."""

from collections.abc import Mapping
from math import inf

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.journal import door
from rulebook.systems.policy import policy_of
from rulebook.view import actions, live_hooks, parts, state
from rulebook.view.call import Call, Effects
from rulebook.view.campaigns import rescue
from rulebook.view.roller import log
from rulebook.view.running import supplies, unsent

_SHOWN_CAMPAIGN = "campaign"  # a hidden field: another tab may have switched since
_SHOWN_MOMENT = "moment"  # another: play may have moved on since
_SHOWN = Markup(
    f'<input type="hidden" name="{_SHOWN_CAMPAIGN}" value="%s">'
    f'<input type="hidden" name="{_SHOWN_MOMENT}" value="%s">'
)


def run(call: Call[T], pinned: Mapping[str, str] | None = None) -> Markup:
    is_games_own = call.tool.at_table and call.tool.game == call.game
    if is_games_own and (unreadable := rescue.unreadable(call, call.key)):
        return parts.rendered(_heading(call), h.output[unreadable])
    supplies.settle(call, pinned or {})
    if call.action:
        _perform(call)
        call.documents.read.clear()  # the page is told what drawing needs
        supplies.settle(call, {})
    unsent.put_back(call)
    _forget_other_campaign(call)
    call.is_drawing = True
    top, body = [_heading(call), _frame(call), supplies.who(call)], _body(call)
    return parts.rendered(top, _state(call), body)


def act(call: Call[T]) -> None:
    """The action alone, with no drawing."""
    supplies.settle(call, {})
    _perform(call)


def _perform(call: Call[T]) -> None:
    typed = call.values
    call.consulted.clear()
    verb, *arguments = call.action.split("/")
    try:
        if call.tool.at_table and typed.get(_SHOWN_CAMPAIGN, call.key) != call.key:
            raise RulesError("wrong_moment")
        if verb == supplies.WHO:
            supplies.choose(call)
        elif verb == parts.RESUPPLY:
            supplies.restore(call, arguments)
        else:
            call.fresh_parts = _fresh_parts(call)
            result = call.worked_out(_typed if call.visit else actions.perform)
            result = live_hooks.after_action(call, typed, result)
            is_a_field = any(field.action == call.action for field in call.tool.fields)
            call.result = result if is_a_field else result or ""
            unsent.drop_used(call, typed)
            log.finish(call, call.tap)
    except RulesError as error:
        call.values, call.effects = typed, Effects()
        call.scroll_to = call.focus_on = ""
        call.documents.written.clear()
        call.refusal = error
        call.result = parts.refusal(call, error)


def _forget_other_campaign(call: Call[T]) -> None:
    """What a tool does not remember was typed for the campaign that was on the screen."""
    passing = [field for field in call.tool.fields if not field.remembered]
    if passing and call.tool.at_table and call.values.get(_SHOWN_CAMPAIGN, call.key) != call.key:
        for field in passing:
            call.fill(field.name, call.opening_text(field))


def _moment(call: Call[T]) -> tuple[str, ...]:
    return policy_of(type(call.table)).moment(call.table)


def _fresh_parts(call: Call[T]) -> float:
    if (shown := call.values.get(_SHOWN_MOMENT)) is None:
        return inf
    pairs = enumerate(zip(shown.split("/"), _moment(call), strict=False))
    return next((index for index, (was, now) in pairs if was != now), inf)


def _typed(call: Call[T]) -> Node:
    """A keystroke starts again from what the field held before this visit to it."""
    door.retype(call.library, call.key, call.visit, call.tap)
    result = actions.perform(call)
    door.end_typing(call.library, call.key, call.visit, call.tap)
    return result


def _heading(call: Call[T]) -> Node:
    tool, words = call.tool, call.words
    share = h.button(".share", type="button", data_share=True)[words("ui.share")]
    title = h.p(".tool-title.heading.name", id=f"{call.uid}-title")[words(f"{tool.id}_title")]
    return h.div(".tool-head.line")[title, not (tool.at_table or call.is_example) and share]


def _frame(call: Call[T]) -> Node:
    names_campaign = call.tool.at_table and not call.is_building
    return [
        # Some browsers answer Enter in a list by pressing the form's first button.
        not call.is_example and parts.button("", "", hidden=True),
        names_campaign and _SHOWN % (call.key, "/".join(_moment(call))),
    ]


def _state(call: Call[T]) -> Node:
    text = state.carried(call.values.get(state.FIELD, ""), call.shown_states)
    return bool(text) and state.hidden_field(call.uid, text)


def _body(call: Call[T]) -> Node:
    drawn, enter = call.tool.draw(call), call.tool.on_enter(call)
    return h.div(data_enter=enter)[drawn] if enter and not call.is_example else drawn
