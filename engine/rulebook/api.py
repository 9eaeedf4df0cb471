"""The one door from JavaScript: a JSON request in, a JSON reply out. Nothing is kept between."""

import json
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from rulebook.dice import FaceSource, ScriptedFaces, random_face
from rulebook.libraries import NotFetched
from rulebook.stored.campaign import Table
from rulebook.stored.documents import Documents, NotSent
from rulebook.stored.log import read_entry
from rulebook.stored.reading import write_json
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.game import table_kinds
from rulebook.view.roller import log, outcomes
from rulebook.view.running import ahead, tools
from rulebook.view.running.draws import Draws
from rulebook.view.running.run import run

Message = dict[str, Any]


def prepare(names: str) -> None:
    """Import these tools now, rather than at the first tap."""
    for name in names.split():
        tools.find(name)


def handle(request: str, source: FaceSource = random_face) -> str:
    """Answer a request; docs/manual/architecture.md lists them."""
    message = json.loads(request)  # flat by design: all that readers supply travels as strings
    words = Words(message["language"])
    try:
        return write_json(_HANDLERS[message["ask"]](message, words, source))
    except NotSent as missing:
        return write_json({"need": missing.names})
    except NotFetched as missing:
        return write_json({"fetch": str(missing)})


def _call(message: Message, words: Words, action: str, source: FaceSource) -> Call[Table]:
    return Call(
        tools.find(message["tool"]),
        words,
        uid=message.get("uid", "tool"),
        options=message.get("options", {}),
        values=message.get("values", {}),
        remembered=message.get("remembered", {}),
        documents=Documents(message.get("stored")),
        page_game=message.get("game", ""),
        action=action,
        tap=message.get("tap", "tap"),
        now=message.get("now", 0),
        source=source,
    )


def _tool(message: Message, words: Words, source: FaceSource) -> Message:
    return _answered(message, words, source)[1]


def _answered(message: Message, words: Words, source: FaceSource) -> tuple[Call[Table], Message]:
    draws = Draws(source, message.get("draws", ()))
    call = _call(message, words, message.get("action", ""), draws.face)
    call.id_source = draws.new_id
    html = run(call, message.get("pinned"))
    reply = {"html": html, **_stored(call.documents), **vars(call.effects)}
    if call.documents.written:
        reply["draws"] = draws.made
    if call.refusal:
        reply["refusal"] = call.refusal.message(words.language)
    return call, reply


def _again(message: Message, words: Words, _: FaceSource) -> Message:
    """An example's tap drawn from the faces that it has already rolled, so nothing is logged."""
    return {"html": _tool(message, words, ScriptedFaces(message["faces"]))["html"]}


def _ahead(message: Message, words: Words, source: FaceSource) -> Message:
    call, drawn = _answered(message, words, source)
    buttons = call.rolled_ahead or ahead.only_marked(drawn["html"])
    return {**drawn, "keys": ahead.table_keys(partial(_call, message, words), buttons)}


def _outcomes(message: Message, words: Words, _: FaceSource) -> Message:
    new_call = partial(_call, message, words)
    found, whole = ahead.table_slice(new_call, message["action"], message["start"])
    return {"outcomes": found, "whole": whole, "store": {}}


def _stored(documents: Documents) -> Message:
    return {
        "store": documents.written,
        "reads": sorted(documents.read),
        "saved_characters": documents.saved_characters,
    }


def _roll(message: Message, words: Words, source: FaceSource) -> Message:
    call = Call(tools.find("ui.roll"), words, source=source)
    return {"rolls": outcomes.inline_rolls(call, message["formula"])}


def _log(message: Message, words: Words, _: FaceSource) -> Message:
    drawn = [log.drawn(words, entry) for entry in message["entries"]]
    return {
        "lines": [line for line, _ in drawn],
        "entries": [card for _, card in drawn],
        "events": [log.event_line(words, entries) for entries in message.get("events", ())],
    }


def _log_text(message: Message, words: Words, _: FaceSource) -> Message:
    entries = [read_entry(text) for text in message["entries"]]
    return {
        "copy": "\n".join(log.entry_text(words, entry) for entry in entries),
        "withheld": any(entry and entry.record.for_players for entry in entries),
    }


def _prepare(message: Message, *_: object) -> Message:
    prepare(message["tools"])
    return {}


def _upgrade(message: Message, *_: object) -> Message:
    documents = Documents(message["stored"])
    upgrade = import_module("rulebook.sharing.upgrade").upgrade  # most readers never need it
    upgrade(documents, table_kinds(), message["tap"])
    return _stored(documents)


def _live(message: Message, words: Words, source: FaceSource) -> Message:
    draws = Draws(source, message.get("draws", ()))
    call = _call({**message, "tool": "table.live"}, words, "", draws.face)
    call.id_source = draws.new_id
    carried = import_module("rulebook.view.live.rounds").answer(call, message)
    return {**carried, **_stored(call.documents), "rolls": call.effects.rolls, "draws": draws.made}


_HANDLERS: dict[str, Callable[[Message, Words, FaceSource], Message]] = {
    "tool": _tool,
    "again": _again,
    "ahead": _ahead,
    "outcomes": _outcomes,
    "roll": _roll,
    "log": _log,
    "log_text": _log_text,
    "prepare": _prepare,
    "upgrade": _upgrade,
    "live": _live,
}
