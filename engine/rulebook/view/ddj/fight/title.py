"""What the GM's bar says during a fight."""

from rulebook.strings import Words
from rulebook.systems.ddj.table import Table


def under_way(words: Words, table: Table) -> tuple[str, ...]:
    """The round, then the encounters that have joined."""
    if not table.fight.round:
        return ()
    names = (each.name for each in table.encounters_met if each.name)
    return words("fight.round", round=table.fight.round), *names
