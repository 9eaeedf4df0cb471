"""The sample party's first fight, on the GM's screen."""

from tests.support.sitting import Sitting


def fight_at_the_tower():
    """Mira, Goblin 1, Boris, Goblin 2, Lada, Tim, Goblin 3."""
    sitting = Sitting("ddj.party").do("sample").open("ddj.encounter")
    return sitting.do(sitting.offered("begin"), [20, 16, 12, 10, 18, 14, 2])


def who(gm, name):
    return next(fighter for fighter in gm.table.fighters if fighter.name == name)


def ticks(gm, *ticked):
    return {f"on-{f.id}": "on" * (f.name in ticked) for f in gm.table.combatants}
