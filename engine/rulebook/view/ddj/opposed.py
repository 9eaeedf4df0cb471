"""Persuasion and Deception: both sides in one tap."""

from dataclasses import dataclass, replace

from htpy import Node

from rulebook.bounds import MODIFIER as MODIFIERS
from rulebook.dice import Roll, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.stored.record import Figure, Record, Tone
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.character import Character
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.common import MODIFIER
from rulebook.view.fields import Choice, Number
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import opponents

_CONTESTS = {name: f"ddj.{name}" for name in checks.CONTESTS}
PRESET = Choice("preset", "ddj.preset", "persuasion", options=_CONTESTS, wide=True)
OTHER = Number("other_modifier", "ddj.other_modifier", "0", allowed=MODIFIERS)
_ROLES = {"own": "ui.you", "other": "ddj.target"}


@dataclass(frozen=True)
class Side:
    who: str
    modifier: int
    face: int

    @property
    def rolled(self) -> Roll:
        return checks.roll_check(self.modifier, source=ScriptedFaces([self.face]))


@dataclass(frozen=True)
class Contest:
    preset: str
    own: Side
    other: Side


def _result(call: Call, contest: Contest, *notes: str) -> Node:
    own, other = contest.own.rolled, contest.other.rolled
    tone = Tone.of(checks.wins_contest(own.total, other.total))
    tied = own.total == other.total
    both = {name: getattr(contest, name) for name in _ROLES}
    record = Record(
        tuple(common.throw(side.rolled, side.who, _ROLES[name]) for name, side in both.items()),
        f"ddj.{contest.preset}",
        verdict="ddj.tie_wins" if tied else f"ui.{tone}",
        tone=tone,
        figures=() if tied else (Figure("ui.gap", abs(own.total - other.total)),),
        notes=notes + common.critical_notes(own, other),
    )
    rerolls = [
        follow_ups.follow_up(call.words(f"ddj.reroll_{name}"), f"recontest/{name}", contest)
        for name, side in both.items()
        if checks.may_reroll(side.rolled) and not call.is_example
    ]
    return [call.log(record), parts.buttons(*rerolls)]


def perform(call: Call, preset: str, modifier: int, names: tuple[str, str]) -> Node:
    own = Side(names[0], modifier, call.source(checks.MAIN_SIDES))
    other = Side(names[1], call[OTHER], call.source(checks.MAIN_SIDES))
    return _result(call, Contest(preset, own, other))


def reroll(call: Call, name: str, packed: str) -> Node:
    if name not in _ROLES:
        raise RulesError("unknown_choice")
    contest = follow_ups.unpack(Contest, packed)
    side: Side = getattr(contest, name)
    checks.require_rerollable(side.rolled)
    side = replace(side, face=call.source(checks.MAIN_SIDES))
    contest = replace(contest, own=side) if name == "own" else replace(contest, other=side)
    return _result(call, contest, "ddj.rerolled")


def _odds(call: Call) -> Node:
    words, own, other = call.words, call[MODIFIER], call[OTHER]
    caption = words(
        "ddj.contest_chance",
        what=words(f"ddj.{call[PRESET]}"),
        own=words.signed(own),
        other=words.signed(other),
    )
    return [
        parts.chance(words, caption, checks.contest_chance(own, other)),
        opponents.split(words, checks.contest_totals(own, other), tie="ddj.tie_is_yours"),
    ]


def draw(call: Call) -> Node:
    own, other = checks.CONTESTS.get(call.text(PRESET), checks.CONTESTS[PRESET.default])
    modifiers = replace(MODIFIER, label=f"ddj.{own}"), replace(OTHER, label=f"ddj.target_{other}")
    return [
        parts.fields(call, PRESET, *modifiers),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll_both"),
        parts.output(call),
    ]


def _from_sheet(call: Call, character: Character) -> dict[str, str]:
    return common.modifier_from_sheet(character, checks.CONTESTS[call[PRESET]][0])


TOOL = Tool(
    "ddj.opposed",
    draw,
    {
        "roll": lambda call: perform(call, call[PRESET], call[MODIFIER], opponents.names(call)),
        "recontest": reroll,
    },
    (PRESET, MODIFIER, OTHER),
    _from_sheet,
)
