"""A screen's one Undo, which names what it takes back."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import DataError, RulesError
from rulebook.stored import undoing
from rulebook.stored.campaign import Step, T, Table
from rulebook.stored.library import DAMAGED, OFFERED
from rulebook.strings import Words
from rulebook.systems.commands import require
from rulebook.view import live_hooks, parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Tool, games
from rulebook.view.party.secret import write_to_log
from rulebook.view.widgets import icons, instruments
from rulebook.view.widgets.icons import Icon

EVENING = 20  # changes, after which a copy is worth offering


def _named(words: Words, step: Step) -> str:
    return " · ".join(filter(None, [words.stored(step.what), step.subject]))


def undo(call: Call[T], tap: str) -> Node:
    """The button names its step, so it never takes back one that the reader has not seen."""
    before, step = call.campaign, call.campaign.step
    if step is None:
        raise DataError("nothing_to_undo")
    require(step.tap == tap)
    live_hooks.withdraw(call, tap)
    games()[call.game].withdraw(call, tap)
    try:
        changed_since = undoing.undo(call.library, call.key, call.tap)
    except RulesError as error:
        if error.code != "undo_damaged":
            raise
        call.documents.written.clear()
        call.library.write(call.key, replace(call.library.read(call.key), step=None), call.tap)
        return parts.refusal(call, error)
    if (secret := call.campaign.secret) and not before.secret:
        write_to_log(call, secret, revealed=False)
    words = call.words
    names = [c.name or words(f"{c.game}.name") for c in changed_since]
    return [
        h.p(".taken-back.notice.brief")[words("table.undone", what=_named(words, step))],
        bool(names) and parts.note(words("table.undo_left", names=", ".join(names))),
    ]


def button(call: Call[T]) -> Node:
    words, step = call.words, call.campaign.step
    name = words("table.undo") + (f": {_named(words, step)}" if step else "")
    action = f"undo/{step.tap if step else ''}"
    tag = h.button(".undo", name="action", value=action, disabled=not step, data_undo=True)
    return tag[icons.named(Icon.UNDO, name)]


def trouble(call: Call[T]) -> str:
    """What the backup tool has to say, if anything."""
    campaign = call.campaign
    try:
        damaged = call.library.opened(call.key).damage or call.documents.folder(DAMAGED)
    except RulesError:
        damaged = {}  # every tool of the table says so
    key = "table.see_damage" if damaged else campaign.uncopied >= EVENING and "table.copy_due"
    key = "table.see_offered" if call.documents.folder(OFFERED) else key
    return call.words(key) if key else ""


def draw(call: Call[Table]) -> Node:
    words, said = call.words, trouble(call)
    name = call.campaign.name or words("table.unnamed")
    title, *about = games()[call.game].under_way(words, call.table) or [name]
    reminder = said and h.a(".button.reminder", href="#backup")[icons.named(Icon.WARNING, said)]
    facts = filter(None, [said or ", ".join(about), live_hooks.who_is_here(call)])
    bar = instruments.bar(call, title, " · ".join(facts), reminder, button(call))
    return [bar, live_hooks.strip(call), parts.output(call)]


TOOL = Tool("table.undo", draw, {"undo": takes(undo, str)}, at_table=True, ahead=True)
