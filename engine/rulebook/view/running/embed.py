"""A tool as a page holds it: its opening state, and what the page's script needs to run it."""

import htpy as h
from htpy import Node

from rulebook.stored.library import pointer
from rulebook.stored.reading import write_json
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.game import table_kinds
from rulebook.view.running import tools
from rulebook.view.running.run import run

_EXAMPLE_OPTIONS = {"example", "name", "other_name", "replay"}


def tool(words: Words, name: str, uid: str, options: dict[str, str]) -> Node:
    embedded = tools.find(name)
    action = "replay" if "replay" in options else ""
    call = Call(embedded, words, uid, options, action=action, is_building=True)
    fields = {field.name: field for field in embedded.fields}
    for option in options.keys() - (_EXAMPLE_OPTIONS if call.is_example else set()):
        _ = call[fields[option]]
    html = run(call)
    if call.refusal:
        raise call.refusal
    # The opening state is right only for a reader who has none of these documents.
    games = [embedded.game] if embedded.game in table_kinds() else table_kinds()
    reads = [pointer(game) for game in games] if call.documents.read else []
    return h.rule_tool(
        role="group",
        aria_labelledby=f"{uid}-title",
        id=uid,
        data_tool=embedded.kind,
        data_name=name,
        data_options=write_json(options),
        data_scope=None if call.is_example else call.scope,
        data_reads=" ".join(reads) or None,
        data_drawn_ahead=embedded.ahead,
        data_at_table=embedded.at_table,
        data_outcome=call.effects.outcome or None,
    )[
        h.form(method="dialog", autocomplete="off")[html],
        h.noscript[h.p(".note")[words("page.needs_script")]],
    ]
