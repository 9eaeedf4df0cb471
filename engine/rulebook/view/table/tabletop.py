"""What the Table tools of every game share: undo, the party's frame, and folds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import table_kinds

_SHEET = "sheet"
_SAMPLE = "sample"  # begins the id of a sample character, so that it stays labelled


def unreadable_save(call: Call) -> Node:
    """In place of a tool whose data is damaged or from a later release. The data stays put."""
    if call.tool.game not in table_kinds():
        return None
    try:
        _ = call.save
    except RulesError as error:
        words, name = call.words, call.tool.game
        return h.output[
            h.div(".refusal")[h.p[words("table.unreadable")], h.p[error.message(words.language)]],
            parts.rescue(words, name),
        ]
    return None


def undo(call: Call) -> Node:
    save = call.save
    call.keep(save.undone())
    step = save.history[-1]
    call.effects.amend = {"tap": step.tap, "undone": True}
    return parts.note(call.words("table.undone", what=call.words(step.what)))


def undo_button(call: Call) -> Node:
    history = call.save.history
    caption, what = call.words("table.undo"), call.words(history[-1].what) if history else ""
    return parts.button(caption, "undo", "quiet", what, disabled=not history, id=f"{call.uid}-undo")


def enter_does_nothing() -> Node:
    """Enter presses a form's first button, which must not be one that changes the table."""
    return parts.button("", "", hidden=True)


def choose(call: Call, character_id: str) -> None:
    save = call.save
    chosen = roster.find(save.table.characters, character_id).id
    call.keep(replace(save, chosen="" if chosen == save.chosen else chosen))


def _add_characters(call: Call, characters: Sequence[Any], what: str) -> None:
    table = call.table
    call.change(replace(table, characters=(*table.characters, *characters)), what)
    call.keep(replace(call.save, chosen=characters[0].id))


def add_samples(call: Call, characters: Sequence[Any]) -> None:
    labelled = [replace(character, id=_SAMPLE + call.new_id()) for character in characters]
    _add_characters(call, labelled, "table.sample_loaded")


def add_blank(call: Call, kind: Callable[[str, str], Any]) -> None:
    name = call.words("table.new_name", number=len(call.saved_characters) + 1)
    _add_characters(call, [kind(call.new_id(), name)], "table.character_added")
    call.values[_SHEET] = "on"


def remove_character(call: Call, character_id: str) -> Node:
    table = call.table
    name = roster.find(table.characters, character_id).name
    call.change(table.without_character(character_id), "table.character_removed")
    return parts.note(call.words("table.removed", name=name))


PARTY_ACTIONS: Mapping[str, Callable[..., Node]] = {
    "undo": undo,
    "choose": choose,
    "remove": remove_character,
}


def party(call: Call, summary: Callable[[Any], str], rolls: Node, sheet: Node) -> Node:
    """The frame of a party tool: who you are, their rolls, the result, their sheet."""
    words, characters, chosen = call.words, call.table.characters, call.save.chosen

    def labelled(character: Any) -> str:
        sample = character.id.startswith(_SAMPLE) and words("table.sample")
        return " · ".join(text for text in (summary(character), sample) if text)

    chips = [
        parts.button(
            c.name or "?",
            f"choose/{c.id}",
            small=labelled(c),
            aria_pressed=str(c.id == chosen).lower(),
        )
        for c in characters
    ]
    hint = "table.pick_who" if characters else "table.empty_party"
    return [
        enter_does_nothing(),
        h.div(".odds")[
            h.div(".chips.pairs.people", role="group", aria_label=words("table.who"))[chips],
            rolls or parts.note(words(hint)),
        ],
        parts.output(call),
        h.div(".odds")[sheet],
        parts.buttons(
            not characters
            and parts.button(words("table.load_sample"), "sample", "primary", data_once=True),
            parts.button(words("table.new_character"), "add", id=f"{call.uid}-add"),
            undo_button(call),
        ),
    ]


def lazy_fold(call: Call, name: str, title: Node, content: Callable[[], Node]) -> Node:
    """A fold that is drawn only while it is open, which keeps taps quick at a full table."""
    is_open = call.values.get(name) == "on"
    toggle = h.button(
        ".fold-title", type="button", name=name, aria_expanded=str(is_open).lower(), data_fold=True
    )
    return h.div(".fold", id=f"{call.uid}-{name}")[toggle[title], is_open and content()]


def sheet_fold(call: Call, character: Any, content: Callable[[], Node]) -> Node:
    return lazy_fold(call, _SHEET, call.words("table.sheet", name=character.name), content)


def remove_button(call: Call, character: Any) -> Node:
    caption = call.words("table.remove", name=character.name)
    return parts.buttons(parts.button(caption, f"remove/{character.id}", "quiet"))
