"""Level rewards in words, and the picks among them."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words, catalogue
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.ledger import Ledger, Line, Passing, Pick
from rulebook.systems.ddj.levels import Level, Reward, level_for, levels_crossed, next_level
from rulebook.view import parts
from rulebook.view.widgets.icons import Icon

# A level gained draws these for the whole party. They escape as htpy does, but sooner.
_SUBTITLE = Markup('<p class="subtitle">%s</p>')
_PICKS = Markup('<div class="chips pick" role="group" aria-label="%s"><small>%s</small>%s</div>')
_OPTION = Markup('<button name="action" value="pick/%s/%s/%s/%s">%s</button>')

_PASSINGS = {
    Passing.GAINED: "ddj.level_gained",
    Passing.LOST: "ddj.level_lost",
    Passing.RESTORED: "ddj.level_restored",
    Passing.KEPT: "ddj.level_kept",
    Passing.LOST_BY_HAND: "sheet.level_lost_by_hand",
    Passing.RESTORED_BY_HAND: "sheet.level_restored_by_hand",
}


def reward(words: Words, granted: Reward) -> str:
    return words(f"ddj.reward_{granted.kind}", count=granted.amount)


def of_blank(words: Words, blank: Entry) -> str:
    """The reward that an entry came as. A saved sheet may name one that is gone."""
    key = f"reward_{blank.reward}"
    is_known = key in catalogue(words.language, "ddj")
    return words(f"ddj.{key}", count=1) if is_known else words(f"ddj.{blank.kind}")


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
    share = (xp - level.xp) / (following.xp - level.xp)
    return [headline, h.span(".meter")[h.span(style=f"width:{share:.1%}")], h.p[to_go]]


@lru_cache(maxsize=1024)
def picks(words: Words, character_id: str, line: Line) -> Markup:
    def button(option: Reward) -> Markup:
        return _OPTION % (character_id, line.level, line.number, option.kind, reward(words, option))

    title = words("ddj.level", number=line.level)
    return _PICKS % (title, title, Markup().join(map(button, line.options)))


def points_title(words: Words, count: int) -> str:
    return words("sheet.points_wait" if count > 0 else "sheet.points_owed", count=abs(count))


def points(words: Words, character: Character, *, named: bool = False) -> Markup:
    """A button for each modifier that a point can go to, or be taken from."""
    if not (count := character.points):
        return Markup()
    modifiers = tuple(map(character.modifier, Stat))
    return _points(words, character.id, character.name * named, count, modifiers)


@lru_cache(maxsize=256)
def _points(words: Words, who: str, name: str, count: int, modifiers: tuple[int, ...]) -> Markup:
    step, title = 1 if count > 0 else -1, points_title(words, count)
    moves = [
        parts.button(
            words(f"ddj.{stat}"),
            f"point/{who}/{stat}/{step}",
            "tile",
            f"{words.signed(now)} → {words.signed(now + step)}",
            data_icon=not name and Icon[stat.name],
        )
        for stat, now in zip(Stat, modifiers, strict=True)
    ]
    heading = h.p(".subtitle")[h.bdi[name], " · ", title] if name else h.p(".heading")[title]
    return Markup(
        h.div(id=not name and f"points-{who}")[
            heading, h.div(".spanning.rolling.points", role="group", aria_label=title)[moves]
        ]
    )


def waiting(words: Words, characters: Iterable[Character]) -> Markup:
    """The whole party's picks and points."""
    rows = (
        _open_picks(words, c.id, c.name, c.ledger.level.xp, c.ledger.picks, c.ledger.typed_in)
        + points(words, c, named=True)
        for c in characters
    )
    return Markup("".join(rows))


@lru_cache(maxsize=256)  # drawn for the whole party at every tap, but changed only by a level
def _open_picks(
    words: Words, who: str, name: str, xp: int, made: tuple[Pick, ...], typed_in: tuple[int, ...]
) -> Markup:
    lines = Ledger(xp, picks=made, typed_in=typed_in).open_picks
    if not lines:
        return Markup()
    title = _SUBTITLE % words("ddj.picks_for", name=name)
    return title + Markup().join(picks(words, who, line) for line in lines)


def of_lines(words: Words, lines: Iterable[Line]) -> str:
    """What a level gave this character, with the options of a pick that is not made."""
    either_ = f" {words('ddj.or')} "
    return "; ".join(
        either_.join(reward(words, one) for one in ([ln.granted] if ln.granted else ln.options))
        for ln in lines
    )


@lru_cache(maxsize=64)
def passed(words: Words, before: Ledger, after: Ledger) -> tuple[str, ...]:
    """Each level that a change of XP passes, and what came or went with it."""

    def said(level: Level) -> str:
        passing = before.passing(level.number, after)
        title = words(_PASSINGS[passing], number=level.number)
        lines = of_lines(words, before.lines_of(level))
        return f"{title}." if passing is Passing.KEPT else f"{title}: {lines}."

    return tuple(map(said, levels_crossed(before.xp, after.xp)))
