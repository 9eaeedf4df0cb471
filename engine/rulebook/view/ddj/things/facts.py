"""What an item or ability does, in a few words."""

from rulebook.strings import Words
from rulebook.systems.ddj.entries import Does, Entry, Kind


def left(words: Words, entry: Entry) -> str:
    """Empty for the one rope or the ability with no limit."""
    if entry.uses is not None:
        return f"{entry.left}/{entry.uses}"
    return f"×{words.number(entry.quantity)}" if entry.single_use or entry.quantity != 1 else ""


def counted(words: Words, entry: Entry) -> str:
    name = entry.name or words(f"ddj.{entry.kind}")
    return name if entry.quantity == 1 else f"{name} {left(words, entry)}"


def roll(words: Words, entry: Entry) -> str:
    if entry.does is Does.NOTHING or not entry.formula:
        return entry.formula
    return words(f"things.{entry.does}_for", dice=entry.formula)


def bonus(words: Words, entry: Entry) -> str:
    adds = entry.check and entry.bonus
    return f"{words(f'ddj.{entry.check}')} {words.signed(entry.bonus)}" if adds else ""


def in_full(words: Words, entry: Entry) -> str:
    said = (
        counted(words, entry),
        entry.uses and f"{words('things.uses')}: {entry.uses}",
        entry.kind is Kind.ARMOUR and f"AP {entry.rating}",
        roll(words, entry),
        bonus(words, entry),
        entry.single_use and words("things.spent"),
    )
    return " · ".join(str(each) for each in said if each)
