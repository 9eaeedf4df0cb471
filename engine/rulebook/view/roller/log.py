"""The roll log, in the reader's language."""

import htpy as h
from markupsafe import Markup

from rulebook.stored.log import Entry, read_entry
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.widgets.cards import card, plain_text


def entry_html(words: Words, text: str) -> Markup:
    entry = read_entry(text)
    if entry is None:
        return Markup(parts.note(words("ui.entry_unreadable")))
    undone = entry.undone and h.p(".undone")[words("ui.undone")]
    return parts.rendered(undone, card(words, entry.record))


def _for_a_chat(words: Words, record: Record) -> str:
    told = record.for_players
    if told is None:
        return plain_text(words, record)
    text = plain_text(words, told.as_record())
    return text if told.amount is None else f"{text} · {words.number(told.amount)}"


def entry_text(words: Words, entry: Entry | None) -> str:
    if entry is None:
        return words("ui.entry_unreadable")
    undone = f" ({words('ui.undone')})" if entry.undone else ""
    return f"{entry.number}. {_for_a_chat(words, entry.record)}{undone}"
