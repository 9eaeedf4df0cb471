"""A check on any of the seven dice, with the named checks as presets."""

from collections.abc import Iterable
from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.stored.record import LABEL, Figure, Record, Tone
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.rolls import Check, Checker, bonuses, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.common import DIE, DIFFICULTY, MODIFIER
from rulebook.view.fields import Choice
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import icons, opponents, real_dice
from rulebook.view.widgets.icons import Icon

PRESET = Choice("preset", "ddj.preset", options={"": "ddj.any_check", **common.CHECKS})


def record(check: Check, *notes: str) -> Record:
    rolled, title = check.rolled, f"ddj.{check.preset or 'check_title'}"
    throws, notes = (common.throw(rolled, check.who),), notes + common.critical_notes(rolled)
    if check.difficulty is None:
        return Record(throws, title, check.helped_by, verdict="ddj.tell_gm", notes=notes)
    if checks.is_off_the_scale(check.difficulty, check.sides):
        notes += ("ddj.off_the_scale",)
    tone = Tone.of(check.succeeded)
    figures = Figure.margin(check.total, check.difficulty, tone)
    return Record(throws, title, check.helped_by, f"ui.{tone}", tone, figures, notes)


def helped_by(words: Words, who: Checker, preset: str, *used: Entry) -> str:
    """The bonuses that someone adds to a check, as its card names them."""
    each = (f"{entry.name} {words.signed(entry.bonus)}" for entry in (*bonuses(who, preset), *used))
    return ", ".join(each)[: LABEL.limit]


def chosen_is_helped_by(call: Call[Table], preset: str) -> str:
    """For a tool whose modifier comes from the reader's character, unless they typed over it."""
    character = common.chosen(call)
    is_theirs = MODIFIER.name in call.supplied and not call.is_overridden(MODIFIER)
    return helped_by(call.words, character, preset) if character and preset and is_theirs else ""


def thrown(
    call: Call[Table],
    preset: str,
    who: str,
    modifier: int,
    difficulty: int | None = None,
    sides: int = checks.MAIN_SIDES,
    *,
    slot: str = "",
    helped: str = "",
) -> Check:
    """Every screen's check: with the real dice typed in `slot`, or else with the page's."""
    sides = checks.sides_for(preset, sides)
    source = real_dice.source(call, f"d{sides}", modifier, slot)
    return replace(Check.roll(preset, who, modifier, source, difficulty, sides), helped_by=helped)


def thrown_again(call: Call[Table], before: Check) -> Check:
    return before.rerolled(real_dice.source(call, f"d{before.sides}", before.modifier))


def result(call: Call[Table], check: Check, *notes: str) -> Node:
    action = f"reroll/{follow_ups.pack(check)}/{','.join(notes)}"
    offered = check.may_reroll and not call.is_example
    caption = call.words("ddj.reroll")
    if call.tool.at_table:  # a stage has no room for the words
        caption = parts.rendered(icons.named(Icon.REROLL, caption))
    again = offered and parts.button(caption, action)
    return [call.log(record(check, *notes)), parts.buttons(again)]


def _reroll(call: Call[Table], before: Check, notes: str) -> Node:
    return result(call, thrown_again(call, before), *common.reroll_notes(notes.split(",")))


REROLL = takes(_reroll, follow_ups.packed(Check), str)


def _perform(
    call: Call[Table], preset: str, who: str, modifier: int, *notes: str, helped: str = ""
) -> Node:
    check = thrown(call, preset, who, modifier, call[DIFFICULTY], int(call[DIE]), helped=helped)
    return result(call, check, *notes)


def roll(call: Call[Table]) -> Node:
    who, _ = opponents.names(call)
    notes, helped = call.typed_over(MODIFIER), chosen_is_helped_by(call, call[PRESET])
    return _perform(call, call[PRESET], who, call[MODIFIER], *notes, helped=helped)


def roll_as(call: Call[Table], character_id: str, preset: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    helped = helped_by(call.words, character, preset)
    return _perform(call, preset, character.name, modifier_for(character, preset), helped=helped)


def one_tap_rolls(
    words: Words, character: Character, presets: Iterable[str], *, repeats: bool = True
) -> Node:
    rolls = [
        parts.button(
            words(f"ddj.{preset}"),
            f"as/{character.id}/{preset}",
            small=words.signed(modifier_for(character, preset)),
            repeats=repeats,
        )
        for preset in presets
    ]
    return h.div(".chips.rolling.pairs")[rolls]


def _odds(call: Call[Table]) -> Node:
    words, sides = call.words, checks.sides_for(call[PRESET], int(call[DIE]))
    modifier, difficulty = call[MODIFIER], call[DIFFICULTY]
    formula = common.formula(words, sides, modifier)
    if difficulty is None:
        return parts.note(words("ddj.no_difficulty", formula=formula))
    caption = words("ddj.chance_against", formula=formula, difficulty=difficulty)
    return [
        parts.chance(
            words,
            caption,
            checks.check_chance(modifier, difficulty, sides),
            exact=not call.is_example,
        ),
        checks.is_off_the_scale(difficulty, sides) and parts.note(words("ddj.off_the_scale")),
    ]


def draw(call: Call[Table]) -> Node:
    preset, repeats = call.text(PRESET), not real_dice.are_out(call)
    named, stat = preset in checks.NAMED_CHECKS, checks.STAT_OF.get(preset)
    modifier = replace(MODIFIER, label=f"ddj.{stat}") if stat else MODIFIER
    character = None if preset else common.chosen(call)
    one_tap = character is not None and one_tap_rolls(
        call.words, character, checks.STAT_OF, repeats=repeats
    )
    return [
        parts.fields(
            call, replace(PRESET, wide=named), replace(DIE, hidden=named), modifier, DIFFICULTY
        ),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll", repeats=repeats),
        h.div[one_tap],
        parts.output(call),
        real_dice.controls(call),
    ]


def _supplies(call: Call[Table]) -> dict[str, str]:
    character = common.chosen(call)
    if character is None:
        return {}
    preset = call[PRESET]
    return {MODIFIER.name: str(modifier_for(character, preset) if preset else 0)}


TOOL = Tool(
    "ddj.check",
    draw,
    {"roll": roll, real_dice.USE: roll, "reroll": REROLL, "as": takes(roll_as, str, str)},
    (PRESET, DIE, MODIFIER, DIFFICULTY),
    _supplies,
    enter="roll",
)
