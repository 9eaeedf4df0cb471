"""The frame of every game's party tool."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems import roster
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
    campaign = call.campaign
    chosen = roster.find(campaign.table.characters, character_id).id
    call.keep(replace(campaign, chosen="" if chosen == campaign.chosen else chosen))


def _joined(call: Call[T], table: T, what: str, *, named: bool) -> None:
    first = table.characters[len(call.table.characters)]
    after = replace(call.campaign, table=table, chosen=first.id)
    call.change_campaign(after, what, first.name if named else "")


def samples_added(call: Call[T], table: T) -> None:
    """Save a table that has gained the sample party, and play as the first of them."""
    _joined(call, table, "table.sample_loaded", named=False)


def blank_added(call: Call[T], table: T) -> None:
    """Save a table that has gained a new character, and open their sheet."""
    _joined(call, table, "table.character_added", named=True)
    call.fill(_SHEET, "on")


def removed(call: Call[T], table: T, character_id: str) -> Node:
    name = roster.find(call.table.characters, character_id).name
    call.change(table, "table.character_removed", name)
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
