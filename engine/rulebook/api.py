"""The one door from JavaScript: a JSON request in, a JSON reply out. Nothing is kept between."""

import json
from collections.abc import Callable
from typing import Any

from rulebook.dice import FaceSource, random_face
from rulebook.stored.reading import write_json
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.roller import log, outcomes
from rulebook.view.roller import tool as roller
from rulebook.view.running import tools

Message = dict[str, Any]


def handle(request: str, source: FaceSource = random_face) -> str:
    """Answer a request; docs/manual/architecture.md lists them."""
    message = json.loads(request)  # flat by design: all that readers supply travels as strings
    words = Words(message["language"])
    return write_json(_HANDLERS[message["ask"]](message, words, source))


def _tool(message: Message, words: Words, source: FaceSource) -> Message:
    call = Call(
        tools.tools()[message["tool"]],
        words,
        uid=message.get("uid", "tool"),
        options=message.get("options", {}),
        values=message.get("values", {}),
        stored=message.get("stored", {}),
        action=message.get("action", ""),
        tap=message.get("tap", "tap"),
        source=source,
    )
    html = tools.run(call, message.get("pinned"))
    return {"html": html, **vars(call.effects)}


def _roll(message: Message, words: Words, source: FaceSource) -> Message:
    return {
        "rolls": outcomes.inline_rolls(Call(roller.TOOL, words, source=source), message["formula"])
    }


def _log(message: Message, words: Words, _: FaceSource) -> Message:
    return {"entries": [log.entry_html(words, entry) for entry in message["entries"]]}


def _log_text(message: Message, words: Words, _: FaceSource) -> Message:
    return {"copy": "\n".join(log.entry_text(words, entry) for entry in message["entries"])}


_HANDLERS: dict[str, Callable[[Message, Words, FaceSource], Message]] = {
    "tool": _tool,
    "roll": _roll,
    "log": _log,
    "log_text": _log_text,
}
