"""Persuasion and Deception: both sides in one tap."""

from dataclasses import replace

from htpy import Node

from rulebook.bounds import MODIFIER as MODIFIERS
from rulebook.stored.record import Figure, Record, Tone
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.rolls import Contest, Contestant, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import check, common
from rulebook.view.ddj.common import MODIFIER
from rulebook.view.fields import Choice, Number
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import opponents, real_dice

_CONTESTS = {name: f"ddj.{name}" for name in checks.CONTESTS}
PRESET = Choice("preset", "ddj.preset", "persuasion", options=_CONTESTS, wide=True)
OTHER = Number("other_modifier", "ddj.other_modifier", "0", allowed=MODIFIERS)
_ROLES = {Contestant.OWN: "ui.you", Contestant.OTHER: "ddj.target"}


def _result(call: Call[Table], contest: Contest, *notes: str) -> Node:
    tone, gap = Tone.of(contest.won), contest.gap
    sides = {contestant: contest.of(contestant) for contestant in Contestant}
    record = Record(
        tuple(common.throw(side.rolled, side.who, _ROLES[name]) for name, side in sides.items()),
        f"ddj.{contest.own.preset}",
        contest.own.helped_by,
        verdict=f"ui.{tone}" if gap else "ddj.tie_wins",
        tone=tone,
        figures=(Figure("ui.gap", gap),) if gap else (),
        notes=notes + common.critical_notes(contest.own.rolled, contest.other.rolled),
    )
    state = f"{follow_ups.pack(contest)}/{','.join(notes)}"

    def caption(name: Contestant) -> str:
        """A GM is neither side, so there they go by name."""
        who = call.tool.is_gms and sides[name].who
        return (
            call.words("prepare.reroll_for", name=who) if who else call.words(f"ddj.reroll_{name}")
        )

    rerolls = [
        parts.button(caption(name), f"recontest/{name}/{state}")
        for name, side in sides.items()
        if side.may_reroll and not call.is_example
    ]
    return [call.log(record), parts.buttons(*rerolls)]


def perform(
    call: Call[Table],
    preset: str,
    modifier: int,
    names: tuple[str, str],
    *notes: str,
    helped: str = "",
    against: int | None = None,
) -> Node:
    """`against` is the other side's modifier, if it is not the one typed."""
    other = call[OTHER] if against is None else against
    sources = real_dice.both(call, checks.MAIN_DIE, modifier, other)
    contest = Contest.roll(preset, (names[0], modifier), (names[1], other), *sources)
    return _result(call, replace(contest, own=replace(contest.own, helped_by=helped)), *notes)


def roll(call: Call[Table]) -> Node:
    names = opponents.names(call)
    notes, helped = call.typed_over(MODIFIER), check.chosen_is_helped_by(call, call[PRESET])
    return perform(call, call[PRESET], call[MODIFIER], names, *notes, helped=helped)


def _reroll(call: Call[Table], contestant: Contestant, before: Contest, notes: str) -> Node:
    kept = common.reroll_notes(notes.split(","))
    slot = "" if contestant is Contestant.OWN else real_dice.OTHER
    source = real_dice.source(call, checks.MAIN_DIE, before.of(contestant).modifier, slot)
    return _result(call, before.rerolled(contestant, source), *kept)


REROLL = takes(_reroll, Contestant, follow_ups.packed(Contest), str)


def _odds(call: Call[Table]) -> Node:
    words, own, other = call.words, call[MODIFIER], call[OTHER]
    caption = words(
        "ddj.contest_chance",
        what=words(f"ddj.{call[PRESET]}"),
        own=words.signed(own),
        other=words.signed(other),
    )
    return [
        parts.chance(words, caption, checks.contest_chance(own, other), exact=not call.is_example),
        opponents.split(words, checks.contest_totals(own, other), tie="ddj.tie_is_yours"),
    ]


def draw(call: Call[Table]) -> Node:
    own, other = checks.CONTESTS.get(call.text(PRESET), checks.CONTESTS[PRESET.default])
    modifiers = replace(MODIFIER, label=f"ddj.{own}"), replace(OTHER, label=f"ddj.target_{other}")
    return [
        parts.fields(call, PRESET, *modifiers),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ui.roll_both", repeats=not real_dice.are_out(call)),
        parts.output(call),
        real_dice.controls(call, *map(call.words, _ROLES.values())),
    ]


def _supplies(call: Call[Table]) -> dict[str, str]:
    character = common.chosen(call)
    return {MODIFIER.name: str(modifier_for(character, call[PRESET]))} if character else {}


TOOL = Tool(
    "ddj.opposed",
    draw,
    {"roll": roll, real_dice.USE: roll, "recontest": REROLL},
    (PRESET, MODIFIER, OTHER),
    _supplies,
    enter="roll",
)
