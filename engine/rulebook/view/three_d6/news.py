"""What has changed in a 3d6 campaign, in sentences."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, Trait
from rulebook.systems.three_d6.clock import Clock
from rulebook.systems.tracking import Counter
from rulebook.view.sharing.teller import Teller, compared, number
from rulebook.view.three_d6.common import duration
from rulebook.view.three_d6.sheet import paper, tracking
from rulebook.view.widgets import tokens


class _ThreeD6(Teller):
    def field(
        self, words: Words, name: str, before: Any, after: Any, moved: Collection[str]
    ) -> Iterable[str]:
        if name not in ("attributes", "skills"):
            return super().field(words, name, before, after, moved)
        pairs = compared(getattr(before, name), getattr(after, name))
        return (said for old, new in pairs for said in _trait(words, after, old, new))

    def part(self, words: Words, name: str, before: Any, after: Any, table: Any) -> Iterable[str]:
        if name == "clock":
            return list(_clock(words, before, after)) or [words("news.clock")]
        return super().part(words, name, before, after, table)

    def portrait(self, words: Words, sheet: Character) -> Node:
        numbers: tuple[Trait | Counter, ...] = (*sheet.attributes, *sheet.skills, *sheet.counters)
        listed = " · ".join(f"{each.name} {words.number(each.value)}" for each in numbers)
        return h.div(".line")[
            tokens.of_hero(sheet),
            h.p(".name")[
                h.bdi[sheet.name], " ", tracking.tags(words, sheet.effects), h.small[listed]
            ],
        ]

    def whole_sheet(self, words: Words, sheet: Character) -> Node:
        return paper.filled(words, sheet)


def _trait(words: Words, owner: Character, old: Trait | None, new: Trait | None) -> Iterator[str]:
    if old is None or new is None:
        yield from (
            [words("news.added", name=f"{new.name} {words.number(new.value)}")] if new else []
        )
        yield from [words("news.removed", name=old.name)] if old else []
        return
    if old.name != new.name:
        yield words("news.renamed", old=old.name, new=new.name)
    if old.value != new.value:
        yield number(words, new.name, old.value, new.value)
    if old.usual != new.usual and (usual := owner.usual_attribute(new)):
        yield words("news.usually_with", name=new.name, attribute=usual.name)


def _clock(words: Words, old: Clock, new: Clock) -> Iterator[str]:
    if new.now > old.now:
        yield words("news.time_passed", time=duration(words, new.now - old.now))
    elif new.now < old.now:
        yield words("3d6.elapsed", time=duration(words, new.now))
    if bool(new.moment) != bool(old.moment):
        yield words("3d6.combat" if new.moment else "3d6.normal")
    for was, now in compared(old.long_actions, new.long_actions):
        yield words("news.long_action" if now else "news.removed", name=(now or was).name)


TELLER = _ThreeD6()
