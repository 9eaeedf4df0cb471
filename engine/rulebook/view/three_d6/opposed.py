"""An opposed roll: both sides in one tap."""

from dataclasses import replace

from htpy import Node

from rulebook.bounds import MODIFIER
from rulebook.dice import FaceSource, Roll
from rulebook.stored.record import Figure, Record, Throw, Tone
from rulebook.systems.three_d6.checks import (
    DICE,
    Outcome,
    opposed_chances,
    opposed_outcome,
    roll_action,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Number
from rulebook.view.game import Tool
from rulebook.view.running import examples
from rulebook.view.three_d6 import common
from rulebook.view.three_d6.common import AV
from rulebook.view.widgets import opponents, real_dice

OTHER_AV = Number("other_av", "3d6.other_av", "4", allowed=MODIFIER)
_TONES = {Outcome.WIN: Tone.SUCCESS, Outcome.TIE: Tone.TIE, Outcome.LOSE: Tone.FAILURE}


def judged(own: Roll, other: Roll, name: str, other_name: str) -> Record:
    outcome = opposed_outcome(own.total, other.total)
    tied = outcome is Outcome.TIE
    return Record(
        (Throw.of(own, name, "ui.you"), Throw.of(other, other_name, "ui.opponent")),
        "3d6.opposed_title",
        verdict=f"ui.{outcome}",
        tone=_TONES[outcome],
        figures=() if tied else (Figure("ui.gap", abs(own.total - other.total)),),
        notes=("3d6.tie_note",) if tied else (),
    )


def judge(call: Call[Table], source: FaceSource, other_source: FaceSource | None = None) -> Record:
    own, other = roll_action(call[AV], source), roll_action(call[OTHER_AV], other_source or source)
    return judged(own, other, *opponents.names(call))


def roll(call: Call[Table]) -> Node:
    sources = real_dice.both(call, DICE, call[AV], call[OTHER_AV])
    record = judge(call, *sources)
    notes = record.notes + common.av_notes(call)
    call.reset(common.MODIFIERS)
    return call.log(replace(record, notes=notes))


def _odds(call: Call[Table]) -> Node:
    av, other_av = call[AV], call[OTHER_AV]
    return [
        call.is_example and parts.note(call.words("3d6.av_against_av", av=av, other=other_av)),
        opponents.split(call.words, opposed_chances(av, other_av)),
    ]


def draw(call: Call[Table]) -> Node:
    return [
        parts.fields(call, *common.sheet_fields(call), AV, OTHER_AV),
        common.lacking_note(call),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll_both", repeats=common.roll_repeats(call)),
        parts.output(call),
        real_dice.controls(call, call.words("ui.you"), call.words("ui.opponent"), dice=DICE),
    ]


TOOL: Tool[Table] = Tool(
    "3d6.opposed",
    draw,
    {"roll": roll, real_dice.USE: roll, "replay": examples.replaying(judge)},
    (AV, OTHER_AV),
    common.av_from_sheet,
    enter="roll",
)
