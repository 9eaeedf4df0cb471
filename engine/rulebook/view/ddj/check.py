"""A check on any of the seven dice, with the named checks as presets."""

from dataclasses import dataclass, replace

import htpy as h
from htpy import Node

from rulebook.dice import FaceSource, Roll, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.stored.record import Figure, Record, Tone
from rulebook.systems import roster
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.character import Character
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.common import DIE, DIFFICULTY, MODIFIER
from rulebook.view.fields import Choice
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import real_dice
from rulebook.view.widgets.opponents import names

PRESET = Choice("preset", "ddj.preset", options={"": "ddj.any_check", **common.CHECKS})


@dataclass(frozen=True)
class Check:
    preset: str
    modifier: int
    difficulty: int | None
    sides: int = checks.MAIN_SIDES
    who: str = ""

    def roll(self, source: FaceSource) -> Roll:
        return checks.roll_check(self.modifier, self.sides, source)

    @property
    def is_off_the_scale(self) -> bool:
        return self.difficulty is not None and self.difficulty not in checks.difficulties(
            self.sides
        )

    def record(self, rolled: Roll, *notes: str) -> Record:
        title = f"ddj.{self.preset or 'check_title'}"
        notes += common.critical_notes(rolled)
        record = Record((common.throw(rolled, self.who),), title, notes=notes)
        if self.difficulty is None:
            return replace(record, verdict="ddj.tell_gm")
        tone = Tone.of(checks.succeeds(rolled.total, self.difficulty))
        return replace(
            record,
            verdict=f"ui.{tone}",
            tone=tone,
            figures=Figure.margin(rolled.total, self.difficulty, tone),
            notes=(*notes, "ddj.off_the_scale") if self.is_off_the_scale else notes,
        )


@dataclass(frozen=True)
class Rolled:
    check: Check
    face: int


def check_by(character: Character, preset: str, difficulty: int | None, sides: int) -> Check:
    if preset not in common.STAT_OF:
        raise RulesError("unknown_choice")
    modifier = character.modifier(common.STAT_OF[preset])
    return Check(preset, modifier, difficulty, checks.sides_for(preset, sides), character.name)


def perform(call: Call, check: Check, *notes: str) -> Node:
    source = real_dice.source(call, 1, check.sides)
    rolled = check.roll(source)
    card = call.log(check.record(rolled, *notes, *real_dice.notes(call, source)))
    offered = checks.may_reroll(rolled) and not call.is_example
    again = offered and follow_ups.follow_up(
        call.words("ddj.reroll"), "reroll", Rolled(check, rolled.faces[0])
    )
    return [card, parts.buttons(again)]


def reroll(call: Call, packed: str) -> Node:
    before = follow_ups.unpack(Rolled, packed)
    checks.require_rerollable(before.check.roll(ScriptedFaces([before.face])))
    return perform(call, before.check, "ddj.rerolled")


def _check(call: Call) -> Check:
    preset = call[PRESET]
    sides = checks.sides_for(preset, int(call[DIE]))
    return Check(preset, call[MODIFIER], call[DIFFICULTY], sides, names(call)[0])


def roll(call: Call) -> Node:
    return perform(call, _check(call))


def roll_as(call: Call, character_id: str, preset: str) -> Node:
    character = roster.find(call.saved_characters, character_id)
    return perform(call, check_by(character, preset, call[DIFFICULTY], int(call[DIE])))


def _odds(call: Call) -> Node:
    check, words = _check(call), call.words
    formula = common.formula(words, check.sides, check.modifier)
    if check.difficulty is None:
        return parts.note(words("ddj.no_difficulty", formula=formula))
    caption = words("ddj.chance_against", formula=formula, difficulty=check.difficulty)
    chance = checks.check_chance(check.modifier, check.difficulty, check.sides)
    return [
        parts.chance(words, caption, chance),
        check.is_off_the_scale and parts.note(words("ddj.off_the_scale")),
    ]


def _label(call: Call) -> str:
    stat = common.STAT_OF.get(call.text(PRESET))
    return f"ddj.{stat}" if stat else MODIFIER.label


def draw(call: Call) -> Node:
    named = call.text(PRESET) in checks.NAMED_CHECKS
    one_tap = bool(call.character) and not call.text(PRESET)
    preset, die = replace(PRESET, wide=named), replace(DIE, hidden=named)
    return [
        parts.fields(call, preset, die, replace(MODIFIER, label=_label(call)), DIFFICULTY),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll"),
        h.div[one_tap and common.one_tap_rolls(call.words, call.character, common.STAT_OF)],
        parts.output(call),
        real_dice.controls(call),
    ]


def _from_sheet(call: Call, character: Character) -> dict[str, str]:
    stat = common.STAT_OF.get(call[PRESET])
    return common.modifier_from_sheet(character, stat) if stat else {}


TOOL = Tool(
    "ddj.check",
    draw,
    {"roll": roll, "faces": real_dice.typed_only(roll), "reroll": reroll, "as": roll_as},
    (PRESET, DIE, MODIFIER, DIFFICULTY),
    _from_sheet,
)
