"""Rolling from the sheet: a trait in one tap, and any other check one step further in."""

from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.checks import DICE, check_chance
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, verbatim
from rulebook.view.sheet import own_sheet
from rulebook.view.three_d6 import check, common, tiles
from rulebook.view.three_d6.tiles import Pair
from rulebook.view.widgets import instruments, real_dice

_USUAL = "*"  # no id looks like this
_MOST_AHEAD = 24  # buttons that roll before Python starts; each stores a card for every outcome


@dataclass(frozen=True)
class Told:
    """Not remembered: tomorrow's roll must not meet today's difficulty."""

    difficulty: str = ""


def _difficulty(call: Call[Table]) -> int | None:
    text = call.state(Told).difficulty
    return int(text) if text in common.RUNGS else None


def _find(traits: tuple[Trait, ...], trait_id: str) -> Trait | None:
    return roster.find(traits, trait_id) if trait_id else None


def _rolled(call: Call[Table], who: Character, pair: Pair, av: int, source: FaceSource) -> Node:
    record = check.judged(av, _difficulty(call), source, who.name)
    title = "" if any(pair) else record.title  # the traits' names say enough, in less room
    record = replace(record, title=title)
    return own_sheet.rolled(call, common.labelled(record, common.traits_caption(*pair)))


def _roll(call: Call[Table], character_id: str, skill_id: str, attribute_id: str) -> Node:
    """Nothing that is out of sight goes into it."""
    who = call.table.sheet(character_id)
    pair = _find(who.skills, skill_id), _find(who.attributes, attribute_id)
    return _rolled(call, who, pair, action_value(*pair), call.source)


def _pickers(character: Character) -> tuple[Choice, Choice]:
    def options(traits: tuple[Trait, ...]) -> dict[str, Caption]:
        return {trait.id: verbatim(trait.name) for trait in traits} | {"": "3d6.none"}

    skills = options(character.skills)
    attributes = {_USUAL: "traits.as_usual", **options(character.attributes)}
    return (
        Choice("skill", "3d6.skill", next(iter(skills)), options=skills, remembered=False),
        Choice("attribute", "3d6.attribute", _USUAL, options=attributes, remembered=False),
    )


def _picked(call: Call[Table], character: Character, *, strict: bool) -> Pair:
    """A list whose choice is gone shows its first, and a tap from before that is refused."""
    skill_id, attribute_id = (
        call[field] if strict or call.text(field) in field.options else field.default
        for field in _pickers(character)
    )
    skill = _find(character.skills, skill_id)
    if attribute_id == _USUAL:
        return skill, character.usual_attribute(skill)
    return skill, _find(character.attributes, attribute_id)


def _roll_picked(call: Call[Table], character_id: str) -> Node:
    who = call.table.sheet(character_id)
    pair = _picked(call, who, strict=True)
    av = action_value(*pair, call[common.MODIFIERS])
    source = real_dice.source(call, DICE, av)
    call.reset(common.MODIFIERS)
    return _rolled(call, who, pair, av, source)


def _tell(call: Call[Table], difficulty: str) -> None:
    call.set_state(Told(common.DIFFICULTY.read(difficulty)))


@lru_cache(maxsize=256)
def _odds(words: Words, av: int, difficulty: int | None) -> str:
    shown = words("3d6.av_is", av=words.number(av)).replace(" ", "\N{NO-BREAK SPACE}")
    return (
        shown if difficulty is None else f"{shown} ({words.percent(check_chance(av, difficulty))})"
    )


@lru_cache(maxsize=256)
def _button(
    words: Words, action: str, pair: Pair, difficulty: int | None, *, ahead: bool
) -> Markup:
    av = action_value(*pair)
    chance = difficulty is not None and [" ", h.small[words.percent(check_chance(av, difficulty))]]
    tile = h.button(".tile", name="action", value=action, data_repeats=True, data_ahead=ahead)
    return Markup(tile[tiles.face(words, pair, words.number(av)), chance])


def buttons(call: Call[Table], character: Character) -> tuple[list[Markup], list[Markup]]:
    """Those of the attributes, and those of the skills."""
    attributes, skills = tiles.usual_pairs(character)
    difficulty = _difficulty(call)
    drawn = [
        _button(
            call.words,
            action,
            pair,
            difficulty,
            ahead=place < _MOST_AHEAD and call.rolls_ahead(action),
        )
        for place, pair in enumerate(attributes + skills)
        for action in [tiles.roll_action(character.id, pair)]
    ]
    return drawn[: len(attributes)], drawn[len(attributes) :]


def difficulty_picker(call: Call[Table]) -> Node:
    words, told = call.words, call.state(Told).difficulty
    rungs = [
        parts.button(
            words(caption) if isinstance(caption, str) else caption(words),
            f"told/{value}",
            aria_pressed=str(value == told).lower(),
        )
        for value, caption in common.DIFFICULTY.options.items()
    ]
    return instruments.popup(
        f"{call.uid}-told",
        h.span[words(common.DIFFICULTY.label), " ", h.b[_difficulty(call) or "?"]],
        h.div(".rung-choices.chips.pairs")[rungs],
    )


def other_roll(call: Call[Table], character: Character) -> Node:
    words, action = call.words, f"other/{character.id}"
    pair = _picked(call, character, strict=False)
    try:
        odds = _odds(words, action_value(*pair, call[common.MODIFIERS]), _difficulty(call))
    except RulesError as error:
        odds = error.message(words.language)
    return instruments.popup(
        f"{call.uid}-other",
        words("traits.other_roll"),
        h.div(data_enter=action)[parts.fields(call, *_pickers(character), common.MODIFIERS)],
        real_dice.fold(call, real_dice.row(call, action, dice=DICE)),
        h.p(".chance")[h.bdi[common.traits_caption(*pair)], " ", h.b[odds]],
        parts.buttons(parts.button(words("ui.roll"), action, "primary")),
    )


ACTIONS: dict[str, Action[Table]] = {
    "roll": takes(_roll, str, str, str),
    "other": takes(_roll_picked, str),
    "told": takes(_tell, str),
}
