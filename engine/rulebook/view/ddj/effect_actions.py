"""What is done to a DDJ fighter's effects, from the sheet, the party and the fight alike."""

from dataclasses import replace

from rulebook import typed
from rulebook.dice import parse_amount
from rulebook.systems import tracking
from rulebook.systems.ddj.health_commands import AddEffect, CountDownEffect, DropEffect
from rulebook.systems.ddj.table import Table
from rulebook.systems.tracking import Effect
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.widgets import amount_pad, effects

EACH_TURN = Text(
    "each_turn",
    "things.each_turn",
    longest=tracking.EACH_TURN,
    hint="things.each_turn_hint",
    literal=True,
    remembered=False,
)


def _adding(call: Call[Table], owners: tuple[str, ...], effect: Effect) -> AddEffect:
    """A plus heals. Damage is written with a minus as often as without."""
    text = typed.plain(call[EACH_TURN]).strip()
    amount = text[1:].strip() if text[1:] and text[0] in "+-−–" else text
    with EACH_TURN.at_fault():
        if any(map(str.isalpha, amount)):
            parse_amount(amount)
        elif amount:
            amount = str(typed.whole_number(amount, amount_pad.AMOUNT) or "")
    return AddEffect(owners, replace(effect, each_turn=amount, heals=text.startswith("+")))


EFFECTS: effects.Actions[Table] = effects.Actions(
    Table.fighter, _adding, CountDownEffect, DropEffect, (EACH_TURN.name,)
)
