"""Making a character in the game's own order, with a filled example beside each step."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems import tracking
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.making_commands import FinishMaking, GoToStep
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.start import SAMPLE_START
from rulebook.systems.ddj.table import Table
from rulebook.view import live_hooks, parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample
from rulebook.view.ddj.sheet import editor, entry_editor, start
from rulebook.view.ddj.sheet.views import View
from rulebook.view.party import members
from rulebook.view.sheet import landing, own_sheet
from rulebook.view.widgets import icons, saved_fields, tokens
from rulebook.view.widgets.icons import Icon

# Drafts, until there is a character to save them in.
_NAME, _STORY = (replace(field, remembered=False) for field in (editor.NAME_FIELD, editor.STORY))
_DESCRIBED = (Kind.ABILITY, Kind.WEAPON, Kind.ARMOUR, Kind.ITEM)
_SAMPLE_DIFFICULTY = int(common.DIFFICULTY.default)


def _example(call: Call[Table], step: int) -> Node:
    words, mira = call.words, sample.party(call)[0]
    spread = ", ".join(f"{words(f'ddj.{s}')} {words.signed(mira.modifier(s))}" for s in Stat)
    texts = (
        "sheet.example_story",
        "sheet.example_points",
        "sheet.example_gear",
        "sheet.example_gm",
    )
    lines = words(texts[step - 1], name=mira.name, spread=spread).split("\n")
    return h.div(".sample.plate.note")[
        h.p[h.strong[words("sheet.example")]], [h.p[line] for line in lines]
    ]


def _step(call: Call[Table], step: int, *content: Node, example: bool = True) -> Node:
    words = call.words
    title = ("sheet.step_name", "sheet.step_points", "sheet.step_gear", "sheet.step_send")[step - 1]
    if step == STEPS and live_hooks.has_the_gm(call):
        title, example = "live.step_gm", False
    return h.div(".making", id=f"making-{step}")[
        h.h2(".heading")[h.small[words("sheet.step", step=step, steps=STEPS)], " ", words(title)],
        h.div(".asked")[content],
        example and _example(call, step),
    ]


def _face(call: Call[Table], face: tokens.Face) -> Node:
    return h.div(".line.face")[
        tokens.portrait(call, face), parts.note(call.words("sheet.pick_face"))
    ]


def first_step(call: Call[Table]) -> Node:
    """Before there is a character. An invited player has come to make one, so sees nothing else."""
    words, is_invited = call.words, call.campaign.joined
    asked = [
        _face(call, call.state(tokens.Unmade)),
        h.div(data_enter="create/steps")[parts.fields(call, _NAME, _STORY)],
        is_invited and parts.note(words("sheet.will_spread", count=call.table.start.points)),
    ]
    return [
        landing.greeting(call),
        _step(call, 1, asked, example=not is_invited),
        not is_invited and own_sheet.other_ways(call),
    ]


def first_buttons(call: Call[Table]) -> Node:
    words = call.words
    return parts.buttons(
        not call.campaign.joined and parts.button(words("sheet.skip"), "create/finished", "quiet"),
        parts.button(words("sheet.next"), "create/steps", "primary"),
    )


def _naming(call: Call[Table], character: Character) -> Node:
    named = [s for s in editor.fields(character) if s.field in (editor.NAME_FIELD, editor.STORY)]
    return [_face(call, character), saved_fields.show_all(call, named)]


def _spreading(call: Call[Table], character: Character) -> Node:
    words, table = call.words, call.table
    left = table.start.points_left(character)
    count = words("sheet.points_left" if left >= 0 else "sheet.points_over", count=abs(left))

    def row(stat: Stat) -> Node:
        chance = words.percent(checks.check_chance(character.modifier(stat), _SAMPLE_DIFFICULTY))
        action, verb = f"check/{character.id}/{stat}", words("ui.roll")
        label = f"{chance} {verb}: {words(f'ddj.{stat}')}"
        roll = parts.button(
            chance, action, "", verb, repeats=True, data_check=stat, aria_label=label
        )
        field = saved_fields.show(call, editor.score_field(character, Score(stat)))
        purpose = parts.note(words(f"sheet.for_{stat}"))
        return h.li(".spread")[icons.drawn(Icon[stat.name]), field, roll, purpose]

    is_a_guess = table.start == SAMPLE_START and not call.campaign.joined  # no GM has invited them
    points = replace(start.POINTS_FIELD, label="sheet.gms_points")
    return [
        h.p(class_=["left", {"over": left < 0}], role="status")[count],
        h.div(".plate")[h.ul(".lines")[[row(stat) for stat in Stat]]],
        parts.note(words("sheet.odds_bought", difficulty=_SAMPLE_DIFFICULTY)),
        saved_fields.show(call, start.saved(table, points)),
        is_a_guess and parts.note(words("sheet.points_sample")),
    ]


def _describing(call: Call[Table], character: Character) -> Node:
    return [
        h.p[call.words("sheet.in_words")],
        [entry_editor.draw(call, character, entry, numbers=False) for entry in character.entries],
        entry_editor.add_buttons(call.words, character, _DESCRIBED, "propose"),
    ]


def _sending(call: Call[Table], character: Character) -> Node:
    words = call.words
    if live_hooks.has_the_gm(call):
        return h.p[words("live.travels_by_itself")]
    return [
        h.p[words("sheet.how_to_send")],
        bool(character.awaiting_gm) and h.p[h.strong[editor.needs(words, character)]],
        own_sheet.sender(call, character),
        own_sheet.button(words("sheet.gm_is_here"), View.EDIT, "quiet"),
    ]


def draw(call: Call[Table], character: Character) -> Node:
    content = (_naming, _spreading, _describing, _sending)[character.making - 1]
    return _step(call, character.making, content(call, character))


def buttons(words: Words, character: Character) -> Node:
    step, who = character.making, character.id
    onward = ("next", f"making/{who}/{step + 1}") if step < STEPS else ("play", f"finish/{who}")
    return parts.buttons(
        step > 1 and parts.button(words("sheet.back"), f"making/{who}/{step - 1}"),
        parts.button(words(f"sheet.{onward[0]}"), onward[1], "primary"),
    )


def _create(call: Call[Table], how: str) -> None:
    name, story, by_steps = call[_NAME], call[_STORY], how == "steps"
    if by_steps:
        tracking.require_name(name)
    character = call.table.start.character(call.new_id(), name or members.new_name(call))
    character = replace(character, story=story, making=2 if by_steps else 0)
    if (face := call.state(tokens.Unmade)) != tokens.Unmade():
        character = replace(character, emblem=face.emblem, colour=tokens.colour_of(face))
    call.set_state(tokens.Unmade())
    call.do(AddCharacters((character,)), character.name)
    call.choose(character.id)
    call.reset(_NAME, _STORY)
    own_sheet.go(call, View.PLAY if by_steps else View.EDIT)


def _go_to_step(call: Call[Table], character: str, step: int) -> None:
    call.do(GoToStep(character, step), str(step))


def _finish(call: Call[Table], character: str) -> None:
    call.do(FinishMaking(character), call.table.character(character).name)


ACTIONS: dict[str, Action[Table]] = {
    "create": takes(_create, str),
    "making": takes(_go_to_step, str, int),
    "finish": takes(_finish, str),
}
