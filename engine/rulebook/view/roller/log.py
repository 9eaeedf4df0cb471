"""The roll log, in the reader's language."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from rulebook.stored.log import Entry, read_entry
from rulebook.stored.record import UNTOLD
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.cards import card, for_a_chat


def entry_html(words: Words, text: str) -> Markup:
    entry = read_entry(text)
    if entry is None:
        return Markup(parts.note(words("ui.entry_unreadable")))
    undone = entry.undone and h.p(".undone")[words("ui.undone")]
    return parts.rendered(undone, card(words, entry.record))


def entry_text(words: Words, entry: Entry | None) -> str:
    """For a chat. What the GM took back is the GM's alone again."""
    if entry is None:
        return words("ui.entry_unreadable")
    record = entry.record
    if entry.undone and record.for_players:
        record = replace(record, for_players=UNTOLD)
    undone = f" ({words('ui.undone')})" if entry.undone else ""
    return f"{entry.number}. {for_a_chat(words, record)}{undone}"
