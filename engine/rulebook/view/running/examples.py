"""Worked examples and scenes: a tool whose numbers, and perhaps faces, the page has fixed."""

from collections.abc import Callable

from htpy import Node

from rulebook.dice import FaceSource, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.cards import card


def roll_buttons(call: Call[T], caption: str, *, repeats: bool = True) -> Node:
    replay = "replay" in call.options and parts.button(call.words("ui.replay"), "replay")
    roll = parts.button(call.words(caption), "roll", "primary", repeats=repeats)
    return parts.buttons(roll, replay)


def replaying(judge: Callable[[Call[T], FaceSource], Record]) -> Callable[[Call[T]], Node]:
    """An action that judges the page's faces. Nobody rolled them, so it logs nothing."""

    def replay(call: Call[T]) -> Node:
        if "replay" not in call.options:
            raise RulesError("unknown_choice")
        faces = [int(face) for face in call.options["replay"].split(",")]
        record = judge(call, ScriptedFaces(faces))
        call.effects.outcome = record.tone
        return [card(call.words, record), parts.note(call.words("ui.sample_faces"))]

    return replay
