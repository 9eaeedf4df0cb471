"""Typing the faces of real dice instead of rolling."""

import htpy as h
from htpy import Node

from rulebook import typed
from rulebook.dice import FaceSource, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Text

USE = "faces"  # an action: the tool's plain roll, which then insists on typed faces
FACES = Text(
    "faces",
    "ui.faces",
    literal=True,
    hint="ui.faces_hint",
    remembered=False,
    shared=False,
    wide=True,
)
_FOLD = "real_dice"


def are_out(call: Call[T]) -> bool:
    """While the fold is open a tap may use up typed faces, so a second one is not the same."""
    return call.values.get(_FOLD) == "on"


def source(call: Call[T], count: int, sides: int) -> FaceSource:
    """Faces that are folded out of sight are neither used nor refused."""
    text = call.text(FACES)
    if call.action != USE and not (are_out(call) and text.strip()):
        return call.source
    with FACES.at_fault():
        if not text.strip():
            raise RulesError("faces_unreadable")
        given = ScriptedFaces(typed.faces(text, sides), expected=count)
        faces = [given(sides) for _ in range(count)]
    call.fill(FACES.name, "")  # the next tap is a new roll
    return ScriptedFaces(faces)


def notes(call: Call[T], used: FaceSource) -> tuple[str, ...]:
    return () if used is call.source else ("ui.real_dice_used",)


def controls(call: Call[T]) -> Node:
    return not call.is_example and parts.fold(
        call.words("ui.real_dice"),
        h.div(data_enter=USE)[parts.fields(call, FACES)],
        parts.buttons(parts.button(call.words("ui.use_faces"), USE)),
        name=_FOLD,
    )
