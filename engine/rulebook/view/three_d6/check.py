"""A check: AV + 3d6 against a difficulty, if the player knows it."""

from dataclasses import replace

from htpy import Node

from rulebook.dice import FaceSource, odds
from rulebook.stored.record import Figure, Record, Throw, Tone
from rulebook.systems.three_d6.checks import DICE, check_chance, roll_action, succeeds
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.running import examples
from rulebook.view.three_d6 import common
from rulebook.view.three_d6.common import AV, DIFFICULTY
from rulebook.view.widgets import opponents, real_dice


def judged(av: int, difficulty: int | None, source: FaceSource, who: str = "") -> Record:
    rolled = roll_action(av, source)
    record = Record((Throw.of(rolled, who),), "3d6.check")
    if difficulty is None:
        return replace(record, verdict="3d6.tell_gm")
    tone = Tone.of(succeeds(rolled.total, difficulty))
    figures = Figure.margin(rolled.total, difficulty, tone)
    notes = ("3d6.meets",) if rolled.total == difficulty else ()
    return replace(record, verdict=f"ui.{tone}", tone=tone, figures=figures, notes=notes)


def thrown(call: Call[Table], av: int, difficulty: int | None, who: str, slot: str = "") -> Record:
    """With the real dice typed in `slot`, or else with the page's."""
    return judged(av, difficulty, real_dice.source(call, DICE, av, slot), who)


def thrown_by_gm(
    call: Call[Table], av: int, difficulty: int | None, who: str, slot: str = ""
) -> Record:
    """With no difficulty, there is nobody to tell the total to."""
    record = thrown(call, av, difficulty, who, slot)
    return replace(record, verdict="") if difficulty is None else record


def judge(call: Call[Table], source: FaceSource) -> Record:
    who, _ = opponents.names(call)
    return judged(call[AV], common.difficulty_in(call), source, who)


def roll(call: Call[Table]) -> Node:
    source = real_dice.source(call, DICE, call[AV])
    record = judge(call, source)
    notes = record.notes + common.av_notes(call)
    call.reset(common.MODIFIERS)
    return call.log(replace(record, notes=notes))


def _odds(call: Call[Table]) -> Node:
    words, av, difficulty = call.words, call[AV], common.difficulty_in(call)
    if difficulty is None:
        totals = odds(DICE).plus(av)
        mean = words.decimal(totals.mean)
        return parts.note(words("ui.summary", mean=mean, low=totals.lowest, high=totals.highest))
    caption = words("3d6.chance_against", av=av, rung=common.rung(words, difficulty))
    return parts.chance(words, caption, check_chance(av, difficulty), exact=not call.is_example)


def draw(call: Call[Table]) -> Node:
    return [
        parts.fields(call, *common.sheet_fields(call), AV, DIFFICULTY),
        common.lacking_note(call),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll", repeats=common.roll_repeats(call)),
        parts.output(call),
        real_dice.controls(call, dice=DICE),
    ]


TOOL = Tool(
    "3d6.check",
    draw,
    {"roll": roll, real_dice.USE: roll, "replay": examples.replaying(judge)},
    (AV, DIFFICULTY),
    common.av_from_sheet,
    enter="roll",
)
