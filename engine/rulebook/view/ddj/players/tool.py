"""The players' view. Past `draw`, nothing here is given the table."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.stored.record import OpenRoll
from rulebook.strings import Words
from rulebook.systems.ddj import projection
from rulebook.systems.ddj.projection import Look, Scene, SeenHero, SeenNpc
from rulebook.systems.ddj.table import Table
from rulebook.view import live_hooks, parts
from rulebook.view.adventure import read_aloud
from rulebook.view.call import Call
from rulebook.view.cards import card, total
from rulebook.view.ddj.events import DAMAGE, HIT
from rulebook.view.ddj.players import chat, open_rolls
from rulebook.view.ddj.players import seen as travelling
from rulebook.view.game import Tool
from rulebook.view.widgets import effects, instruments, tokens

_ONE_COLUMN = 8
_SCREENFUL = 24
_FEW_ROLLERS = 3
# An NPC's bar has steps, whatever the numbers.
_THIRDS = {Look.UNHURT: 3, Look.HURT: 2, Look.BADLY_HURT: 1, Look.DOWN: 0}


def token(fighter: SeenHero | SeenNpc) -> Markup:
    if isinstance(fighter, SeenHero):
        return tokens.of_hero(fighter)
    return tokens.of_npc(fighter.name, is_enemy=not fighter.allied)


def _name(name: str) -> Node:
    """Only the span is cut short, since the number after it tells one of a pack from the rest."""
    kind, _, number = name.rpartition(" ")
    return h.bdi[h.span[kind], " ", number] if kind and number.isdecimal() else h.bdi[h.span[name]]


@lru_cache(maxsize=512)
def _row(words: Words, seen: SeenHero | SeenNpc, *, current: bool) -> Markup:
    if isinstance(seen, SeenHero):
        style, side = "" if seen.hp else "down", None
        bar: Node = instruments.hp_bar(seen.hp, seen.max_hp)
    else:
        style = seen.look
        side = h.span(".unseen")[words("ddj.tag_ally" if seen.allied else "fight.tag_enemy")]
        bar = instruments.hp_bar(_THIRDS[seen.look], 3)
    return Markup(
        h.li(class_=["line", style], aria_current=str(current).lower())[
            token(seen),
            h.span(".name")[_name(seen.name), " ", side, " ", h.small[effects.tags(seen.effects)]],
            h.span(".state")[chat.health(words, seen), bar],
        ]
    )


@lru_cache(maxsize=32)
def _roll(words: Words, roll: OpenRoll) -> Markup:
    if roll.heros_throw:
        return card(words, roll.as_record())
    outcome = words.stored(roll.verdict) if roll.amount is None else words.number(roll.amount)
    return Markup(
        h.div(class_=f"card {roll.tone}")[
            h.p(".card-title")[words.stored(roll.title), " · ", h.bdi[roll.about]],
            h.p(".verdict")[h.strong[outcome]],
            roll.note and parts.note(words.stored(roll.note)),
        ]
    )


def _outcome(words: Words, roll: OpenRoll) -> Node:
    return roll.verdict and h.strong[words.stored(roll.verdict)]


@lru_cache(maxsize=8)
def _group(words: Words, rolls: tuple[OpenRoll, ...]) -> Markup:
    """One check by many, with a line for each."""
    labels = [roll.about.split(" · ") for roll in rolls]
    shared = [part for part in labels[0] if part and all(part in label for label in labels)]
    lines = [
        h.div(class_=roll.tone)[
            h.p(".verdict")[h.bdi[throw.who], " ", h.b[total(throw)], " ", _outcome(words, roll)]
        ]
        for roll in rolls
        if (throw := roll.heros_throw)
    ]
    title = h.p(".card-title")[words.stored(rolls[0].title), [[" · ", h.bdi[s]] for s in shared]]
    return Markup(h.div(".card")[title, lines])


def _check_of(roll: OpenRoll) -> str:
    return roll.title if roll.heros_throw and roll.title not in (HIT, *DAMAGE) else ""


def _cards(words: Words, rolls: Sequence[OpenRoll]) -> list[Markup]:
    """Nobody scrolls a TV, so a group's check takes one card."""
    cards = []
    for check, alike in groupby(rolls, _check_of):
        run = tuple(alike)
        rollers = {roll.heros_throw.who for roll in run if roll.heros_throw}
        is_group = check and len(rollers) > _FEW_ROLLERS
        cards += [_group(words, run)] if is_group else [_roll(words, roll) for roll in run]
    return cards


def _shown(
    call: Call[Table], scene: Scene, rolls: Sequence[OpenRoll], passages: Sequence[str], hint: str
) -> Node:
    words = call.words
    rows = [_row(words, seen, current=n == scene.turn) for n, seen in enumerate(scene.order)]
    if len(rows) > _SCREENFUL:  # nobody scrolls a TV, so whoever acts now goes on top
        rows = rows[scene.turn :] + rows[: scene.turn or 0]
    columns = 1 if len(rows) <= _ONE_COLUMN else 2
    grid = f"--columns:{columns};--rows:{max(1, -(-len(rows) // columns))}"
    cards, aloud = _cards(words, rolls), read_aloud.drawn(words, passages)
    headline = chat.headline(words, scene)
    return h.div(".scene", tabindex=0, style=grid)[
        instruments.bar(call, headline, live_hooks.who_is_here(call)),
        h.p(".headline.unseen", role="status")[headline],
        h.ol(".seen.lines", aria_label=words("ddj.order"))[Markup().join(rows)],
        h.div(".open-rolls", role="group", aria_label=words("players.open_rolls"))[
            [cards, aloud] if scene.round else [aloud, cards],
            not (scene.round or rolls or passages) and parts.note(hint),
        ],
    ]


def in_brief(words: Words, scene: Scene, rolls: Sequence[OpenRoll]) -> Node:
    """For a player's phone."""

    def row(place: int, fighter: SeenHero | SeenNpc) -> Node:
        name = h.p(".name")[h.bdi[fighter.name], " ", effects.tags(fighter.effects)]
        line = h.li(".line", aria_current=str(place == scene.turn).lower())
        return line[token(fighter), name, chat.health(words, fighter)]

    rows = [row(*each) for each in enumerate(scene.order)]
    order = h.ol(".lines", aria_label=words("ddj.order"))[rows]
    return [order, _cards(words, rolls)]


def draw(call: Call[Table]) -> Node:
    words = call.words
    if watched := live_hooks.told_by_the_gm(call):
        told, trouble = watched
        scene, hint = travelling.received(told.scene).scene, trouble or words("live.view_hint")
        shown = _shown(call, scene, told.rolls, told.read_aloud, hint)
    else:
        scene, rolls = projection.scene(call.table), open_rolls.latest(call)
        shown = _shown(call, scene, rolls, read_aloud.shown(call), words("players.hint"))
    return [parts.derived(shown), h.output]


TOOL: Tool[Table] = Tool("ddj.screen", draw, at_table=True, ahead=True)
