"""What is done to a DDJ fighter's effects, from the sheet, the party and the fight alike."""

from rulebook.systems.ddj.health_commands import AddEffect, CountDownEffect, DropEffect
from rulebook.systems.ddj.table import Table
from rulebook.view.widgets import effects

EFFECTS: effects.Actions[Table] = effects.Actions(
    Table.fighter, lambda _, owners, effect: AddEffect(owners, effect), CountDownEffect, DropEffect
)
