"""The roll log, in the reader's language."""

import htpy as h
from markupsafe import Markup

from rulebook.stored.log import read_entry
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.widgets.cards import card, plain_text


def entry_html(words: Words, text: str) -> Markup:
    entry = read_entry(text)
    if entry is None:
        return Markup(parts.note(words("ui.entry_unreadable")))
    undone = entry.undone and h.p(".undone")[words("ui.undone")]
    return parts.rendered(undone, card(words, entry.record))


def entry_text(words: Words, text: str) -> str:
    entry = read_entry(text)
    if entry is None:
        return words("ui.entry_unreadable")
    undone = f" ({words('ui.undone')})" if entry.undone else ""
    return f"{entry.number}. {plain_text(words, entry.record)}{undone}"
