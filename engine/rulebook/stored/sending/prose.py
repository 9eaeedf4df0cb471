"""Notes that both devices have added to since they last met. Taking the newer would lose a side."""

from rulebook.stored.campaign import Campaign, Table


def joined(mine: str, theirs: str) -> str:
    """My text, and then their other lines; or theirs, if it has all of mine."""
    own, other = mine.splitlines(), theirs.splitlines()
    known = set(own)
    news = [line for line in other if line not in known]
    if not news:
        return mine
    return theirs if known <= set(other) else "\n".join([*own, *news])


def were_written_apart(key: str, *sides: Campaign[Table]) -> bool:
    """Whether each side wrote the text with this stamp, and neither grew from the other's."""
    older, newer = sorted(sides, key=lambda side: side.stamps.get(key, 0))
    time = older.stamps.get(key, 0)
    # A sheet's link tells only of its latest rewrites: what is older than all of them came before.
    is_beyond_memory = "/" in key and all(time < each for each in newer.notes_were)
    is_rewritten = time in newer.notes_were or time == newer.stamps.get(key)
    return time > 0 and not is_rewritten and not is_beyond_memory
