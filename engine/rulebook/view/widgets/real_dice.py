"""Typing the faces of real dice instead of rolling."""

from collections.abc import Callable

from htpy import Node

from rulebook import typed
from rulebook.dice import FaceSource, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Text

FACES = Text("faces", "ui.faces", literal=True, hint="ui.faces_hint", memory="", wide=True)


def source(call: Call, count: int, sides: int) -> FaceSource:
    text = call.values.get(FACES.name, "")
    if not text.strip():
        return call.source
    try:
        given = ScriptedFaces(typed.faces(text, sides), expected=count)
        faces = [given(sides) for _ in range(count)]
    except RulesError as error:
        error.field = call.words(FACES.label)
        raise
    call.values[FACES.name] = ""  # the next tap is a new roll
    return ScriptedFaces(faces)


def notes(call: Call, used: FaceSource) -> tuple[str, ...]:
    return () if used is call.source else ("ui.real_dice_used",)


def controls(call: Call) -> Node:
    return not call.is_example and parts.fold(
        call.words("ui.real_dice"),
        parts.fields(call, FACES),
        parts.buttons(parts.button(call.words("ui.use_faces"), "faces")),
    )


def typed_only(roll: Callable[[Call], Node]) -> Callable[[Call], Node]:
    """The action behind "Use these faces", which must not roll when none are typed."""

    def use_faces(call: Call) -> Node:
        if not call.text(FACES).strip():
            raise RulesError("faces_unreadable")
        return roll(call)

    return use_faces
