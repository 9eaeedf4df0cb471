"""Level rewards in words, and a character's ledger of them."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.ledger import Ledger, Line, Pick
from rulebook.systems.ddj.levels import Level, Reward, level_for, next_level
from rulebook.view import parts

# A level gained draws these for the whole party. They escape as htpy does, but sooner.
_SUBTITLE = Markup('<p class="subtitle">%s</p>')
_PICKS = Markup('<div class="chips" role="group" aria-label="%s"><small>%s</small>%s</div>')
_OPTION = Markup('<button name="action" value="pick/%s/%s/%s/%s" aria-pressed="%s">%s</button>')


def reward(words: Words, granted: Reward) -> str:
    return words(f"ddj.reward_{granted.kind}", count=granted.amount)


def either(words: Words, options: Iterable[Reward]) -> Markup:
    return Markup(" <i>{}</i> ").format(words("ddj.or")).join(reward(words, o) for o in options)


def listed(words: Words, rewards: Iterable[Reward]) -> str:
    return "; ".join(reward(words, granted) for granted in rewards)


@lru_cache(maxsize=40)
def of_level(words: Words, level: Level) -> Markup:
    if not level.lines:
        return Markup(parts.note(words("ddj.starting_level")))
    return Markup(h.ul[[h.li[either(words, line)] for line in level.lines]])


def progress(words: Words, xp: int) -> Node:
    level = level_for(xp)
    following = next_level(level)
    headline = h.p(".chance")[
        h.b[words("ddj.level", number=level.number)], " ", h.span[words("ddj.xp_total", xp=xp)]
    ]
    if following is None:
        return [headline, h.p[words("ddj.last_level")]]
    to_go = words("ddj.to_next", left=following.xp - xp, number=following.number, xp=following.xp)
    bar = h.progress(value=xp - level.xp, max=following.xp - level.xp, aria_label=to_go)
    return [headline, bar, h.p[to_go]]


@lru_cache(maxsize=1024)
def picks(words: Words, character_id: str, line: Line) -> Markup:
    def button(option: Reward) -> Markup:
        pressed, caption = str(option == line.granted).lower(), reward(words, option)
        return _OPTION % (character_id, line.level, line.number, option.kind, pressed, caption)

    title = words("ddj.level", number=line.level)
    return _PICKS % (title, title, Markup().join(map(button, line.options)))


def _unknown(words: Words, earned: Ledger) -> Node:
    return [
        parts.note(words("ddj.unknown_pick", number=pick.level, reward=pick.reward))
        for pick in earned.unknown_picks
    ]


def open_picks(words: Words, characters: Iterable[Character]) -> Markup:
    rows = (_open_picks(words, c.id, c.name, c.ledger.level.xp, c.ledger.picks) for c in characters)
    return Markup("".join(rows))


@lru_cache(maxsize=256)  # drawn for the whole party at every tap, but changed only by a level
def _open_picks(
    words: Words, character_id: str, name: str, level_xp: int, made: tuple[Pick, ...]
) -> Markup:
    lines = Ledger(level_xp, picks=made).open_picks
    if not lines:
        return Markup()
    title = _SUBTITLE % words("ddj.picks_for", name=name)
    return title + Markup().join(picks(words, character_id, line) for line in lines)


def ledger(words: Words, character_id: str, earned: Ledger) -> Node:
    active, suspended = earned.totals(), earned.totals(suspended=True)
    choices = [line for line in earned.lines if len(line.options) > 1 and not line.suspended]
    return [
        progress(words, earned.xp),
        h.p[h.strong[words("ddj.earned")], " ", listed(words, active) or words("ddj.nothing_yet")],
        bool(suspended) and h.p[h.strong[words("ddj.suspended")], " ", listed(words, suspended)],
        _unknown(words, earned),
        [picks(words, character_id, line) for line in choices],
        parts.note(words("ddj.ledger_note")),
    ]
