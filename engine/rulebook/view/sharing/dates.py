"""A stored time, in the reader's own time zone."""

from time import localtime

from rulebook.strings import Words


def date(words: Words, milliseconds: int) -> str:
    year, month, day, hour, minute, *_ = localtime(milliseconds // 1000)
    name = words("sending.months").split()[month - 1]
    return words("sending.date", day=day, month=name, year=str(year), time=f"{hour}:{minute:02}")
