"""Words that wait in a field for its button. The page keeps them as drafts until they are used."""

import json
from collections.abc import Mapping
from contextlib import suppress

from rulebook.stored.campaign import T
from rulebook.view.call import Call


def _drafts(call: Call[T]) -> dict[str, str]:
    """By their fields' names."""
    if not call.tool.at_table or call.is_building:
        return {}
    texts, folder = {}, call.unsent_folder
    for name, draft in call.documents.folder(f"drafts/{call.key}/").items():
        with suppress(ValueError, LookupError, TypeError):  # a damaged draft is no draft
            if name.startswith(folder):
                texts[name.removeprefix(folder)] = json.loads(draft)["text"]
    return texts


def drop_used(call: Call[T], typed: Mapping[str, str]) -> None:
    """After an action: the words that it has emptied, or has put into a change or a roll."""
    used = call.consulted if call.documents.written or call.effects.rolls else set()
    for name, text in _drafts(call).items():
        if typed.get(name) == text and (name in used or not call.values.get(name)):
            call.documents.put(call.unsent_folder + name, None)


def put_back(call: Call[T]) -> None:
    """For the drawing only: an action never uses words that were not on the screen."""
    absent = {name: text for name, text in _drafts(call).items() if not call.values.get(name)}
    call.values = {**call.values, **absent}
