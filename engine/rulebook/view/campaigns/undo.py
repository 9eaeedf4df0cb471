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
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Tool, games
from rulebook.view.party.secret import write_to_log

EVENING = 20  # changes, after which a copy is worth offering


def _named(words: Words, step: Step) -> str:
    return " · ".join(filter(None, [words.stored(step.what), step.subject]))


def undo(call: Call[T], tap: str) -> Node:
    """The button names its step, so it never takes back one that the reader has not seen."""
    before, step = call.campaign, call.campaign.step
    if step is None:
        raise DataError("nothing_to_undo")
    require(step.tap == tap)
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
        h.p(".unseen")[words("table.undone", what=_named(words, step))],
        bool(names) and parts.note(words("table.undo_left", names=", ".join(names))),
    ]


def button(call: Call[T]) -> Node:
    words, step = call.words, call.campaign.step
    action, what = (f"undo/{step.tap}", _named(words, step)) if step else ("undo/", "")
    return parts.button(
        words("table.undo"), action, "undo", what, disabled=not step, data_undo=True
    )


def reminder(call: Call[T], address: str = "#backup") -> Node:
    """Leads to the backup tool when it has something to say."""
    campaign = call.campaign
    try:
        damaged = call.library.opened(call.key).damage or call.documents.folder(DAMAGED)
    except RulesError:
        damaged = {}  # every tool of the table says so
    key = "table.see_damage" if damaged else campaign.uncopied >= EVENING and "table.copy_due"
    key = "table.see_offered" if call.documents.folder(OFFERED) else key
    return key and h.a(".reminder", href=address)[call.words(key)]


def draw(call: Call[Table]) -> Node:
    name = call.campaign.name
    return [
        parts.derived(
            h.div(".undo-bar")[
                reminder(call) or (name and h.a(href="#campaigns")[h.bdi[name]]),
                button(call),
            ]
        ),
        parts.output(call),
    ]


TOOL = Tool("table.undo", draw, {"undo": takes(undo, str)}, at_table=True, ahead=True)
