"""What has changed, in sentences. This much serves any game; a game adds its own fields."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar

import htpy as h
from htpy import Node

from rulebook.sharing.lines import Kind, Line, Spot
from rulebook.stored.campaign import State, Table
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.policy import Move
from rulebook.view.game import games
from rulebook.view.widgets.icons import Icon

_LONGEST_QUOTE = 160


def quoted(text: str) -> str:
    line = " / ".join(filter(None, map(str.strip, text.splitlines())))
    return line[:_LONGEST_QUOTE] + "…" * (len(line) > _LONGEST_QUOTE)


def compared(before: Sequence[Any], after: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """The records that differ, as they were and as they are. One that a side lacks is None."""
    old, new = ({each.id: each for each in side} for side in (before, after))
    return ((old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key))


def number(words: Words, label: str, before: int, after: int, *, signed: bool = False) -> str:
    old, new = map(words.signed if signed else words.number, (before, after))
    return words("news.number", what=label, old=old, new=new)


def text(words: Words, label: str, before: str, after: str) -> Iterator[str]:
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    for key, lines in (("news.written", new - old), ("news.struck_out", old - new)):
        if only := quoted("\n".join(lines.elements())):
            yield words(key, what=label, text=only)


class Teller:
    headline = ""  # the field of a sheet whose news explains the rest, and so comes first
    # By the total, field or part of the campaign that a line is about.
    icons: ClassVar[Mapping[str, Icon]] = {
        "notes": Icon.NOTES,
        "effects": Icon.EFFECT,
        "counters": Icon.GEAR,
        "clock": Icon.CLOCK,
        "characters": Icon.SHEET,
    }

    def in_order(self, spots: Iterable[Spot]) -> list[Spot]:
        return sorted(spots, key=lambda spot: spot.field != self.headline)

    def icon(self, line: Line) -> Icon:
        if line.move:
            return self.icons.get(line.move.total, self.icons["counters"])
        if line.kind is not Kind.EDIT:
            return Icon.DONE if line.instead else Icon.WARNING
        found = self.in_order(line.spots)
        about = [spot.field for spot in found] + [spot.part for spot in found]
        return next((self.icons[each] for each in about if each in self.icons), Icon.EDIT)

    def move(self, words: Words, sheets: Iterable[Any], move: Move) -> str:
        """`sheets` are one character before and after, as far as they exist."""
        names = (c.name for sheet in sheets for c in sheet.counters if c.id == move.total)
        name = next(names, words("tracking.counter"))
        return words("news.counted", name=name, amount=words.signed(move.amount))

    def field(
        self, words: Words, name: str, before: Any, after: Any, moved: Collection[str]
    ) -> Iterable[str]:
        """Of a character or another record. The totals in `moved` have lines of their own."""
        old, new = getattr(before, name), getattr(after, name)
        match name:
            case "name":
                return [words("news.renamed", old=old or "…", new=new or "…")]
            case "notes" | "story" | "loot":
                return text(words, words(f"fields.{name}"), old, new)
            case "emblem" | "colour":
                return [words(f"emblems.new_{name}")]
            case "effects":
                return (self._effect(words, *pair) for pair in compared(old, new))
            case "counters":
                return self._counters(words, old, new, moved)
        return [words("news.edited")]

    def _effect(self, words: Words, old: Any, new: Any) -> str:
        if new is None:
            return words("news.effect_over", name=old.name)
        key = "news.effect_for" if new.countdown else "news.effect"
        return words(key, name=new.name, left=new.countdown or 0)

    def _counters(self, words: Words, old: Any, new: Any, moved: Collection[str]) -> Iterator[str]:
        for was, now in compared(old, new):
            if now is None:
                yield words("news.counter_gone", name=was.name)
            elif now.id in moved:
                continue
            elif was is None:
                yield words("news.counter_new", name=now.name, value=now.value)
            else:
                yield number(words, now.name, was.value, now.value)

    def part(self, words: Words, name: str, before: Any, after: Any, table: Any) -> Iterable[str]:
        """A whole part of the campaign, such as its fight. `table` is as it will be."""
        match name:
            case "name":
                return [words("news.campaign_named", name=after)] * bool(after)
            case "notes":
                return text(words, words("news.campaign_notes"), before, after)
            case "secret":
                return [words("news.secret_waits" if after else "news.secret_settled")]
        return [words("news.edited")]

    def overruled(
        self, words: Words, commands: Sequence[Any], sheet: Any, *, by_gm: bool
    ) -> Iterable[str]:
        """What these commands of one kind chose, if a choice made elsewhere stands in their way."""
        return ()

    def waits(self, sheet: Any, *, is_new: bool) -> bool:
        """Whether a sheet that a player has sent needs its GM."""
        return is_new

    def portrait(self, words: Words, sheet: Any) -> Node:
        """A character at a glance."""
        return h.p[h.b[h.bdi[sheet.name]]]

    def whole_sheet(self, words: Words, sheet: Any) -> Node:
        """For a character who is new here."""
        return self.portrait(words, sheet)

    def spot(
        self,
        words: Words,
        spot: Spot,
        before: State[Table],
        after: State[Table],
        moved: Collection[str] = (),
    ) -> list[str]:
        old, new = before.parts[spot.part], after.parts[spot.part]
        if not spot.record:
            return list(self.part(words, spot.part, old, new, after.table))
        was, now = (roster.get(side, spot.record) for side in (old, new))
        is_hero = spot.part == "characters"
        if was is None or now is None:
            key = ("joins" if now else "leaves") if is_hero else ("added" if now else "removed")
            return [words(f"news.{key}", name=self.title(words, now or was))]
        said = self.field(words, spot.field, was, now, moved)
        return [each if is_hero else f"{self.title(words, now)} · {each}" for each in said]

    def title(self, words: Words, record: Any) -> str:
        return str(record.name or "…")


@cache
def teller_of(game: str) -> Teller:
    module = games()[game].teller
    return import_module(module).TELLER if module else Teller()
