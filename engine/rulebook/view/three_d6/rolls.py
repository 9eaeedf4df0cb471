"""The GM's rolls: tap a skill for a check, or a skill on each of two sheets for an opposed roll."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.record import Record, Tone
from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, action_value
from rulebook.systems.three_d6.checks import DICE, check_chance, opposed_chances, roll_action
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Cast, Tool
from rulebook.view.three_d6 import check, common, npcs, opposed, picks, quick_npc, sample, tiles
from rulebook.view.three_d6.filter import WINS
from rulebook.view.three_d6.picks import Pick
from rulebook.view.three_d6.tiles import Pair
from rulebook.view.widgets import instruments, real_dice, tokens

DIFFICULTY = replace(common.DIFFICULTY, default="", label="3d6.check_difficulty", wide=True)
_TILE = Markup(
    '<button class="tile" name="action" value="pick/%s/%s" aria-pressed="%s">%s</button>'
)
_SHEET = Markup(
    '<div class="roller-row" id="rolls-%s" role="group" aria-label="%s"><div class="line">%s'
    '<p class="name"><bdi>%s</bdi> <small>%s</small></p></div>'
    '<div class="trait-tiles">%s</div></div>'
)


def _check(call: Call[Table], only: Pick) -> Record:
    av, difficulty = only.av(call), common.difficulty_in(call, DIFFICULTY)
    return check.thrown_by_gm(call, av, difficulty, only.character.name)


def _opposed(call: Call[Table], first: Pick, second: Pick) -> Record:
    """Neither side is "you", so the winner is marked."""
    sources = real_dice.both(call, DICE, first.av(call), second.av(call))
    own, other = roll_action(first.av(call), sources[0]), roll_action(second.av(call), sources[1])
    record = opposed.judged(own, other, first.character.name, second.character.name)
    if record.tone is Tone.TIE:
        return record
    throws, winner = list(record.throws), int(record.tone is Tone.FAILURE)
    throws[winner] = replace(throws[winner], mark=WINS)
    return replace(record, throws=tuple(throws), verdict="", tone=Tone.PLAIN)


def roll(call: Call[Table], count: int) -> Node:
    """The button says how many sides it saw, so it never rolls a check for an opposed roll."""
    sides = picks.made(call)
    if not sides or len(sides) != count:
        raise RulesError("gone")
    record = _check(call, *sides) if count == 1 else _opposed(call, *sides)
    picks.spend(call)
    label = " / ".join(side.caption(call) for side in sides)
    cast = Cast(tuple(side.character.id for side in sides))
    return call.log(common.labelled(record, label), cast)


@lru_cache(maxsize=512)
def _sheet(words: Words, character: Character, picked: str, *, is_npc: bool) -> Markup:
    def tile(pair: Pair) -> Markup:
        tapped = next(trait.id for trait in pair if trait)
        face = tiles.face(words, pair, words.number(action_value(*pair)))
        return _TILE % (character.id, tapped, str(tapped == picked).lower(), face)

    attributes, skills = tiles.usual_pairs(character)
    shown = Markup().join(map(tile, skills + attributes)) or words("3d6.no_traits")
    name, tag = character.name or "?", words("3d6.npc") if is_npc else ""
    token = tokens.of_npc(name, is_enemy=False) if is_npc else tokens.of_hero(character)
    return _SHEET % (character.id, name, token, name, tag, shown)


def _chances(call: Call[Table], sides: list[Pick]) -> Node:
    words, avs = call.words, [side.av(call) for side in sides]
    if len(sides) == 2:
        win, tie, lose = map(words.percent, opposed_chances(*avs))
        shares, between = [win, lose], words("3d6.tie_chance", chance=tie)
    else:
        difficulty = common.difficulty_in(call, DIFFICULTY)
        shares = [words.percent(check_chance(avs[0], difficulty)) if difficulty else ""]
        between = ""
    shown = [
        h.p[
            h.b[h.bdi[side.character.name]],
            h.span[words("3d6.av_is", av=av), share and [" · ", h.strong[share]]],
        ]
        for side, av, share in zip(sides, avs, shares, strict=True)
    ]
    if len(sides) == 1:
        return [shown, call.show(DIFFICULTY)]
    return [shown[0], h.small[between], shown[1]]


def _versus(call: Call[Table], sides: list[Pick]) -> Node:
    try:
        content = _chances(call, sides) if sides else parts.note(call.words("3d6.pick_hint"))
    except RulesError as error:
        content = parts.note(error.message(call.words.language))
    return h.div(".versus.line")[content]


def _more(call: Call[Table], sides: list[Pick]) -> Node:
    words, use = call.words, f"roll/{len(sides)}"

    def side_fields(side: Pick) -> Node:
        return h.div(role="group", aria_label=side.character.name, data_enter=use)[
            h.p(".subtitle")[h.bdi[side.character.name], " · ", side.caption(call)],
            parts.fields(call, side.attribute, side.modifiers),
        ]

    return instruments.popup(
        f"{call.uid}-more",
        words("3d6.more"),
        map(side_fields, sides) if sides else parts.note(words("3d6.more_hint")),
        parts.buttons(bool(sides) and parts.button(words("ui.roll"), use, "primary")),
        parts.buttons(h.button(type="button", data_opens="dice")[words("3d6.other_dice")]),
    )


def _typed(call: Call[Table], sides: list[Pick]) -> Node:
    """Each side's field stands under its name. One that is left empty is rolled here."""
    fields = [
        h.div(role="group", aria_label=side.character.name)[
            real_dice.row(call, f"roll/{len(sides)}", slot, dice=DICE)
        ]
        for side, slot in zip(sides, ("", real_dice.OTHER), strict=False)
    ]
    return h.div(".evenly.typed-sides")[fields]


def _roll_button(call: Call[Table], count: int) -> Node:
    is_typed = real_dice.hold_something(call)
    key = "ui.use_faces" if is_typed else "ui.roll_both" if count == 2 else "ui.roll"
    caption, action = call.words(key), f"roll/{count}"
    return parts.button(caption, action, "primary", repeats=not is_typed, disabled=not count)


def draw(call: Call[Table]) -> Node:
    words, table, sides = call.words, call.table, picks.made(call)
    picked = {side.character.id: side.trait.id for side in sides}
    sheets = Markup().join(
        _sheet(words, sheet, picked.get(sheet.id, ""), is_npc=index >= len(table.characters))
        for index, sheet in enumerate(table.sheets)
    )
    return [
        h.div(".board")[parts.derived(sheets, not table.characters and sample.offer(words))],
        h.div(".desk")[
            parts.derived(_versus(call, sides), real_dice.are_out(call) and _typed(call, sides)),
            instruments.result_slot(call, words("3d6.result_hint")),
            h.div(".buttons")[
                _roll_button(call, len(sides)),
                real_dice.switch(call, remembered=True),
                instruments.popup(f"{call.uid}-npc", words("3d6.plus_npc"), quick_npc.form(call)),
                _more(call, sides),
            ],
        ],
    ]


TOOL = Tool(
    "3d6.rolls",
    draw,
    {
        "pick": takes(picks.pick, str, str),
        "roll": takes(roll, int),
        quick_npc.VERB: npcs.add,
        "sample": sample.load,
    },
    at_table=True,
    ahead=True,
)
