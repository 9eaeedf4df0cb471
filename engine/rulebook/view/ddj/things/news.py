"""The preview's sentences about what items and abilities do, and about those handed over."""

from collections.abc import Collection, Iterator, Sequence

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.policy import LEFT_OF
from rulebook.systems.policy import Move
from rulebook.systems.tracking import Effect
from rulebook.view.ddj.things import facts
from rulebook.view.sharing.teller import compared
from rulebook.view.widgets.effects import each_turn


def move(words: Words, sheets: Sequence[Character], moved: Move) -> str:
    entries = (e for sheet in sheets for e in sheet.entries if LEFT_OF + e.id == moved.total)
    name = next((entry.name for entry in entries), words("ddj.item"))
    return words("news.counted", name=name, amount=words.signed(moved.amount))


def entry(words: Words, old: Entry, new: Entry, moved: Collection[str]) -> Iterator[str]:
    is_recounted = old.left != new.left and LEFT_OF + new.id not in moved
    said = (
        (
            is_recounted or old.uses != new.uses,
            facts.left(words, new) or (words("things.uncounted") if old.uses else "×1"),
        ),
        (old.does is not new.does, words(f"things.{new.does}")),
        (
            old.single_use != new.single_use,
            words("things.spent" if new.single_use else "things.not_spent"),
        ),
        (
            old.refills != new.refills,
            words("things.refilled" if new.refills else "things.not_refilled"),
        ),
        (
            (old.check, old.bonus) != (new.check, new.bonus),
            facts.bonus(words, new) or words("things.no_bonus"),
        ),
    )
    return (f"{new.name or '…'}: {fact}" for has_changed, fact in said if has_changed)


def handed(words: Words, before: Character, after: Character) -> Iterator[str]:
    def owned(sheet: Character, name: str) -> int:
        return sum(entry.quantity for entry in sheet.gear if entry.name == name)

    for was, now in compared(before.handed, after.handed):
        each = now or was
        is_back = owned(after, each.item.name) > owned(before, each.item.name)
        settled = "things.news_not_handed" if is_back else "things.news_delivered"
        key = "things.news_handed" if now else settled
        yield words(key, what=facts.counted(words, each.item), name=each.to)


def amounts(words: Words, old: Sequence[Effect], new: Sequence[Effect]) -> Iterator[str]:
    for was, now in compared(old, new):
        if was is None and now.each_turn:
            yield words("things.news_each_turn", name=now.name, amount=each_turn(now))
