"""The Party tab: who is here tonight, any check of theirs in one tap, and their sheets."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.party_commands import AddCharacters, MarkPresent
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import house, party_bag, party_grid, party_rolls, sample
from rulebook.view.ddj.sheet import editor, growth, health, start
from rulebook.view.ddj.things import handing, rest
from rulebook.view.game import Tool
from rulebook.view.party import grid, members
from rulebook.view.sharing import sending
from rulebook.view.widgets import instruments, names


def _load_sample(call: Call[Table]) -> None:
    sample.load_party(call)


def _add(call: Call[Table]) -> None:
    blank = call.table.start.character(call.new_id(), members.new_name(call))
    members.add_blank(call, AddCharacters((blank,)), blank)
    grid.show_new(call, blank.id)


def _choose(call: Call[Table], character_id: str) -> None:
    character = call.table.character(character_id)
    call.set_state(party_rolls.Contesting())
    if grid.toggle(call, character.id) and editor.needs(call.words, character):
        call.fill("sheet", "on")


def _mark_present(call: Call[Table], character_id: str) -> None:
    marked = MarkPresent(character_id, call.values.get(f"here-{character_id}") == "on")
    call.do(marked, call.table.character(character_id).name)


@lru_cache(maxsize=256)
def _here(who: str, name: str, *, present: bool) -> Markup:
    box = h.input(
        type="checkbox", name=f"here-{who}", data_action=f"present/{who}", checked=present
    )
    return Markup(h.label(".switch")[box, name])


def _details(call: Call[Table], character: Character) -> Node:
    words, ledger = call.words, character.ledger
    title = words("ddj.ledger", number=ledger.level.number, xp=ledger.xp)
    return h.div(".details", id=f"{call.uid}-details-{character.id}")[
        h.div(data_show=call.scroll_to == character.id)[party_rolls.named(call, character)],
        health.buttons(call, character),
        party_bag.draw(call, character),
        members.sheet_fold(call, character, lambda: editor.draw(call, character)),
        parts.lazy_fold(call, "ledger", title, lambda: growth.draw(call, character)),
        h.div(".hand-over")[sending.character_button(call, character)],
    ]


def _receive(call: Call[Table]) -> Node:
    return h.a(".button", href="#paste")[call.words("prepare.receive_character")]


def _players(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    ticks = [_here(c.id, c.name, present=c.id not in table.tonight.away) for c in table.characters]
    return [
        bool(ticks)
        and [
            parts.note(words("prepare.here")),
            h.div(".ticks", role="group", aria_label=words("prepare.here"))[ticks],
            parts.buttons(_receive(call)),
        ],
        h.p(".subtitle")[words("prepare.starting")],
        start.draw(call),
        house.table_switches(call),
        h.div(".hand-over")[sending.invitation_button(call, "primary")],
    ]


def _empty(call: Call[Table]) -> Node:
    load = parts.button(call.words("table.load_sample"), "sample", "primary")
    return [
        parts.derived(parts.note(call.words("table.empty_party"))),
        parts.output(call),
        parts.buttons(load, grid.adder(call), _receive(call)),
    ]


def _party(call: Call[Table]) -> Node:
    words, opened = call.words, roster.get(call.table.characters, grid.opened(call))
    who, details = (opened.id, _details(call, opened)) if opened else ("", None)
    samples = names.in_brief(c.name for c in call.table.characters if members.is_sample(c.id))
    contest = bool(opened and call.state(party_rolls.Contesting).preset)
    party = party_grid.draw(call, grid.adder(call, "bare"), who, details)
    return [
        parts.derived(handing.deliveries(call), party, data_contest=contest),
        instruments.result_slot(call, words("prepare.result_hint")),
        parts.derived(
            party_rolls.options(call),
            samples and parts.note(words("prepare.sample_heroes", names=samples)),
        ),
    ]


def draw(call: Call[Table]) -> Node:
    title = call.words("prepare.invitation")
    return [
        _party(call) if call.table.characters else _empty(call),
        bool(call.table.present) and rest.fold(call),
        parts.lazy_fold(call, "invitation", title, lambda: _players(call)),
    ]


TOOL = Tool(
    "ddj.party",
    draw,
    {
        **editor.ACTIONS,
        **health.ACTIONS,
        **start.ACTIONS,
        **party_bag.ACTIONS,
        **party_rolls.ACTIONS,
        **handing.DELIVER,
        **rest.ACTIONS,
        **sending.sends(),
        "choose": takes(_choose, str),
        "present": takes(_mark_present, str),
        "house": takes(house.save_one, HouseRule),
        "sample": _load_sample,
        "add": _add,
    },
    at_table=True,
    ahead=True,
)
