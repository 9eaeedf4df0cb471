"""The panel for pasting enemies, or an adventure with the enemies that are in it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems.ddj.prepared import BESTIARY
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import pasting as box
from rulebook.view.adventure.pasting import PASTED
from rulebook.view.call import Call
from rulebook.view.ddj.enemy_text import reading, stat_line
from rulebook.view.ddj.enemy_text.enemy import TypedEnemy
from rulebook.view.ddj.enemy_text.labels import Column
from rulebook.view.ddj.prepare import offer_cards, offers
from rulebook.view.fields import Caption, Choice, Switch
from rulebook.view.widgets import names

_WITH_ENCOUNTER = Switch("with_encounter", "pasting.encounter", "on", remembered=False)
_COLUMNS: dict[str, Caption] = {column: f"pasting.column_{column}" for column in Column}
_MOST_SKIPPED_SHOWN = 20
_SENTENCE = 8  # words
_CELL = 20  # characters over a column's choice
_EXCERPT = 120  # characters of a skipped line


@dataclass(frozen=True)
class Pasting:
    is_adventure: bool | None = None  # the GM's word against the guess
    left_out: tuple[str, ...] = ()  # offers' keys
    named: tuple[str, ...] = ()  # marks of the skipped lines that the GM says are names


class _Preview(NamedTuple):
    columns: list[tuple[str, Choice]]  # a cell of the first row, and what it is taken for
    offered: list[offers.Offer]
    skipped: dict[int, str]


@lru_cache(maxsize=2)
def _read(text: str, columns: tuple[Column, ...] = ()) -> reading.Reading:
    return reading.read(text, dict(enumerate(columns)), most=BESTIARY.limit)


@lru_cache(maxsize=1)
def _found(text: str) -> list[TypedEnemy]:
    """Most scenes name no score, and are passed over. Their lines still count."""
    texts = (scene.text for scene in box.scenes_in(text))
    kept = (each if reading.may_hold_one(each) else "\n" * each.count("\n") for each in texts)
    return reading.find("\n".join(kept))


@lru_cache(maxsize=1)
def _looks_like_an_adventure(text: str) -> bool:
    """It has a heading that names no enemy, or more sentences than enemies."""
    if titles := {scene.title for scene in box.scenes_in(text) if scene.title}:
        return bool(titles - {enemy.called for enemy in _found(text)})
    found = _read(text)
    sentences = sum(len(line.split()) >= _SENTENCE for line in found.skipped.values())
    return sentences > sum(enemy.is_unmistakable for enemy in found.enemies)


def _is_adventure(call: Call[Table]) -> bool:
    said, text = call.state(Pasting).is_adventure, call[PASTED]
    return bool(text.strip()) and (_looks_like_an_adventure(text) if said is None else said)


def _take_for(call: Call[Table], adventure: int) -> None:
    call.set_state(replace(call.state(Pasting), is_adventure=bool(adventure)))


def _preview(call: Call[Table]) -> _Preview:
    text, state = call[PASTED], call.state(Pasting)
    if _is_adventure(call):
        BESTIARY.check_count(len({enemy.called for enemy in _found(text)}))
        return _Preview([], offers.made(call, _found(text), state.left_out), {})
    found = _read(text)
    shape = offers.mark([column for _, column in found.guessed])
    columns = [
        (cell, Choice(f"column-{shape}-{n}", "", guess, options=_COLUMNS, remembered=False))
        for n, (cell, guess) in enumerate(found.guessed)
    ]
    if any(call[choice] != choice.default for _, choice in columns):
        found = _read(text, tuple([Column(call[choice]) for _, choice in columns]))
    named = {n: line for n, line in found.skipped.items() if offers.mark(line) in state.named}
    enemies = [*found.enemies, *(TypedEnemy(n, line) for n, line in named.items())]
    skipped = {n: line for n, line in found.skipped.items() if n not in named}
    return _Preview(columns, offers.made(call, enemies, state.left_out), skipped)


def _close(call: Call[Table]) -> None:
    call.set_state(Pasting())
    box.close(call)


def _pick(call: Call[Table]) -> None:
    call.set_state(Pasting())
    box.pick(call)


def _leave_out(call: Call[Table], key: str, is_out: int) -> None:
    state = call.state(Pasting)
    others = tuple([each for each in state.left_out if each != key])
    call.set_state(replace(state, left_out=(*others, key) if is_out else others))


def _take_as_name(call: Call[Table], mark: str) -> None:
    state = call.state(Pasting)
    call.set_state(replace(state, named=(*state.named, mark)))


def _correct(call: Call[Table], key: str) -> None:
    for offer in _preview(call).offered:
        if offer.key == key:
            call.fill(offers.name_field(key), offer.typed.called)


def _accept(call: Call[Table], shown: str) -> Node:
    if shown != offers.mark(call[PASTED]):
        raise RulesError("text_changed")
    offered = _preview(call).offered
    offers.take(call, offered, with_encounter=call[_WITH_ENCOUNTER] and not _is_adventure(call))
    if _is_adventure(call):
        box.take(call)
    _close(call)
    taken = list(dict.fromkeys(each.statement.name for each in offered if each.statement))
    return bool(taken) and h.p[call.words("pasting.done", names=names.listed(taken))]


def _columns(call: Call[Table], columns: list[tuple[str, Choice]]) -> Node:
    def field(cell: str, choice: Choice) -> Node:
        uid = f"{call.uid}-{choice.name}"
        control = choice.control(call.words, call.text(choice), {"name": choice.name, "id": uid})
        return h.div(".field")[h.label(for_=uid)[h.bdi[cell[:_CELL] or "—"]], control]

    return bool(columns) and [
        parts.note(call.words("pasting.which_columns")),
        h.div(".fields")[[field(*each) for each in columns]],
    ]


def _skipped(call: Call[Table], lines: dict[int, str]) -> Node:
    words, unshown = call.words, len(lines) - _MOST_SKIPPED_SHOWN
    shown = [
        h.li(".line")[
            h.span(".name")[h.small[words("pasting.line", line=number)], " ", text[:_EXCERPT]],
            stat_line.may_be_a_name(text)
            and parts.button(words("pasting.a_name"), f"as_name/{offers.mark(text)}", "bare"),
        ]
        for number, text in islice(lines.items(), _MOST_SKIPPED_SHOWN)
    ]
    return (
        bool(lines)
        and h.div(".callout.skipped")[
            h.p[words("pasting.skipped")],
            h.ul(".lines")[shown],
            unshown > 0 and h.p[words("pasting.more_lines", count=unshown)],
        ]
    )


def _encounter(call: Call[Table], offered: list[offers.Offer]) -> Node:
    if line_up := offers.line_up(offered):
        again = offers.earlier_encounter(call.table, line_up)
        label = "pasting.encounter_again" if again else _WITH_ENCOUNTER.label
        return parts.fields(call, replace(_WITH_ENCOUNTER, label=label))
    return any(each.size for each in offered) and parts.note(call.words("pasting.no_encounter"))


def _previewed(call: Call[Table]) -> tuple[Node, Node]:
    """The button that takes the text, and what it would take."""
    words = call.words
    try:
        columns, offered, skipped = _preview(call)
    except RulesError as error:
        return None, parts.refusal(call, error)
    is_adventure = _is_adventure(call)
    if not (offered or skipped or is_adventure):
        return None, [
            parts.note(words("pasting.hint")),
            h.p(".plate.jotted")[words("pasting.example")],
        ]
    count = len({each.statement.id for each in offered if each.statement})
    is_held_up = any(each.problem for each in offered)
    accept = parts.button(
        words("adventure.save") if is_adventure else words("pasting.accept", count=count),
        f"accept/{offers.mark(call[PASTED])}",
        "primary",
        data_accept=True,
        disabled=is_held_up or not (count or is_adventure),
    )
    other = "adventure.only_enemies" if is_adventure else "adventure.as_adventure"
    return accept, [
        is_held_up and h.p(".callout")[words("pasting.held_up")],
        box.preview(call) if is_adventure else [_columns(call, columns), _encounter(call, offered)],
        offer_cards.draw(call, offered),
        _skipped(call, skipped),
        parts.button(words(other), f"take_for/{int(not is_adventure)}", "bare"),
    ]


def opener(call: Call[Table]) -> Node:
    return box.opener(call, "adventure.paste_either")


def panel(call: Call[Table]) -> Node:
    return box.form(call, replace(PASTED, label="adventure.either"), *_previewed(call))


ACTIONS: dict[str, Action[Table]] = {
    "paste": box.begin,
    "take_for": takes(_take_for, int),
    "unpaste": _close,
    "preview": _pick,
    "fix": takes(_correct, str),
    "leave_out": takes(_leave_out, str, int),
    "as_name": takes(_take_as_name, str),
    "accept": takes(_accept, str),
}
