"""The Party tab: who is here tonight, any check of theirs in one tap, and their sheets."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.party_commands import AddCharacters, MarkPresent
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, house, party_rolls, sample
from rulebook.view.ddj.sheet import editor, growth, health, start
from rulebook.view.game import Tool
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.widgets import effects, instruments


def _load_sample(call: Call[Table]) -> None:
    sample.load_party(call)


def _add(call: Call[Table]) -> None:
    blank = call.table.start.character(call.new_id(), members.new_name(call))
    members.add_blank(call, AddCharacters((blank,)), blank)
    call.focus_on = blank.id


def _choose(call: Call[Table], character_id: str) -> None:
    members.choose(call, character_id)
    if editor.needs(call.words, call.table.character(character_id)):
        call.fill("sheet", "on")


def _mark_present(call: Call[Table], character_id: str) -> None:
    marked = MarkPresent(character_id, call.values.get(f"here-{character_id}") == "on")
    call.do(marked, call.table.character(character_id).name)


@lru_cache(maxsize=256)
def _row(words: Words, character: Character, *, chosen: bool, present: bool) -> Markup:
    who, needs = character.id, editor.needs(words, character)
    about = (
        words("ddj.level", number=character.ledger.level.number),
        words("table.sample") if sample.is_one(who) else "",
        growth.waiting(words, character),
    )
    button = h.button(
        ".row",
        name="action",
        value=f"choose/{who}",
        aria_pressed=str(chosen).lower(),
        data_character=who,
    )[
        h.span(".name")[
            h.bdi[character.name or "?"],
            " ",
            h.small[effects.tags(character.effects), " ", " · ".join(filter(None, about))],
            needs and [" ", h.strong(".needs-gm")[needs]],
        ],
        " ",
        h.span(".numbers")[
            h.span[f"{character.hp}/{character.max_hp} HP ", h.small[f"AP {character.armour}"]],
            instruments.hp_bar(character.hp, character.max_hp),
        ],
    ]
    here = h.input(
        type="checkbox",
        name=f"here-{who}",
        data_action=f"present/{who}",
        checked=present,
        aria_label=f"{words('prepare.here')}: {character.name}",
    )
    return Markup(h.li(class_=None if present else "away")[button, h.label[here]])


def _people(call: Call[Table]) -> Node:
    words, table, chosen = call.words, call.table, call.campaign.chosen
    rows = (
        _row(words, c, chosen=c.id == chosen, present=c.id not in table.tonight.away)
        for c in table.characters
    )
    return [
        h.p(".note.people-head")[
            h.span[words("prepare.tap_a_name")], h.span[words("prepare.here")]
        ],
        h.ul(".people", aria_label=words("ddj.party_title"))[Markup().join(rows)],
    ]


def _sheet(call: Call[Table], character: Character) -> Node:
    words, ledger = call.words, character.ledger
    title = words("ddj.ledger", number=ledger.level.number, xp=ledger.xp)
    return [
        members.sheet_fold(call, character, lambda: editor.draw(call, character)),
        parts.lazy_fold(call, "ledger", title, lambda: growth.draw(call, character)),
        h.div(".hand-over")[sending.character_button(call, character)],
    ]


def _invitation(call: Call[Table]) -> Node:
    return [
        start.draw(call),
        house.table_switches(call),
        h.div(".hand-over")[sending.invitation_button(call, "primary")],
    ]


def draw(call: Call[Table]) -> Node:
    words, characters, character = call.words, call.table.characters, common.chosen(call)
    return [
        parts.derived(
            _people(call) if characters else parts.note(words("table.empty_party")),
            character is not None and party_rolls.checks(call, character),
        ),
        instruments.result_slot(call, words("prepare.result_hint"))
        if character
        else parts.output(call),
        parts.derived(
            character is not None
            and [
                health.buttons(call, character),
                party_rolls.options(call, character),
                _sheet(call, character),
            ]
        ),
        parts.buttons(
            not characters and parts.button(words("table.load_sample"), "sample", "primary"),
            parts.button(words("table.new_character"), "add", id=f"{call.uid}-add"),
            h.a(".button", href="#paste")[words("prepare.receive_character")],
        ),
        parts.lazy_fold(call, "invitation", words("prepare.invitation"), lambda: _invitation(call)),
    ]


TOOL = Tool(
    "ddj.party",
    draw,
    {
        **editor.ACTIONS,
        **health.ACTIONS,
        **start.ACTIONS,
        **party_rolls.ACTIONS,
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
