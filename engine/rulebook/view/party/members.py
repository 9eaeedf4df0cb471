"""The frame of every game's party tool."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.call import Call

C = TypeVar("C", bound=Named)

_SHEET = "sheet"
SAMPLE = "sample"  # begins the id of a sample character, so that it stays labelled


def sample_id(call: Call[T]) -> str:
    return SAMPLE + call.new_id()


def new_name(call: Call[T]) -> str:
    return call.words("table.new_name", number=len(call.table.characters) + 1)


def choose(call: Call[T], character_id: str) -> None:
    chosen = roster.find(call.table.characters, character_id).id
    call.choose("" if chosen == call.campaign.chosen else chosen)


def add_samples(call: Call[T], command: Command[T]) -> None:
    """The command adds the sample party. The reader then plays the first of them."""
    count = len(call.table.characters)
    call.choose(call.do(command, what="table.sample_loaded").characters[count].id)


def add_blank(call: Call[T], command: Command[T], character: Named) -> None:
    """The command adds this new character, whose sheet then opens."""
    call.do(command, character.name)
    call.choose(character.id)
    call.fill(_SHEET, "on")


def remove(call: Call[T], command: Command[T], character_id: str) -> Node:
    name = roster.find(call.table.characters, character_id).name
    call.do(command, name)
    return parts.note(call.words("table.removed", name=name))


def draw(
    call: Call[T], characters: Sequence[C], summary: Callable[[C], str], rolls: Node, sheet: Node
) -> Node:
    """Who you are, their rolls, the result, their sheet. It offers choose, sample and add."""
    words, chosen = call.words, call.campaign.chosen

    def labelled(character: C) -> str:
        sample = character.id.startswith(SAMPLE) and words("table.sample")
        return " · ".join(text for text in (summary(character), sample) if text)

    chips = [
        parts.button(
            c.name or "?",
            f"choose/{c.id}",
            small=labelled(c),
            aria_pressed=str(c.id == chosen).lower(),
            data_character=c.id,
        )
        for c in characters
    ]
    hint = "table.pick_who" if characters else "table.empty_party"
    return [
        parts.derived(
            h.div(".chips.pairs.people", role="group", aria_label=words("table.who"))[chips],
            rolls or parts.note(words(hint)),
        ),
        parts.output(call),
        parts.derived(sheet),
        parts.buttons(
            not characters and parts.button(words("table.load_sample"), "sample", "primary"),
            parts.button(words("table.new_character"), "add", id=f"{call.uid}-add"),
        ),
    ]


def sheet_fold(call: Call[T], character: Named, content: Callable[[], Node]) -> Node:
    return parts.lazy_fold(call, _SHEET, call.words("table.sheet", name=character.name), content)


def remove_button(call: Call[T], character: Named) -> Node:
    caption = call.words("table.remove", name=character.name)
    return parts.buttons(parts.button(caption, f"remove/{character.id}", "quiet"))
