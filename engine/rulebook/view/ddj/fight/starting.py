"""A command to the fight with the initiative that it rolled, and starting an encounter."""

from htpy import Node

from rulebook.bounds import NAME
from rulebook.dice import ScriptedFaces
from rulebook.stored.record import Record, Throw
from rulebook.strings import Words, caption
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.ddj.checks import MAIN_DIE, MAIN_SIDES, roll_check
from rulebook.systems.ddj.fight_commands import SetInitiative
from rulebook.systems.ddj.prepare_commands import JoinEncounter, StartEncounter
from rulebook.systems.ddj.prepared import Ambush, Encounter
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import Cast
from rulebook.view.widgets import real_dice
from rulebook.view.widgets.names import in_line


def do(call: Call[Table], command: Command[Table], subject: str = "", *, what: str = "") -> None:
    typed = command.faces if isinstance(command, SetInitiative) else {}
    before, after = call.table.fight, call.do(command, subject, what=what)
    lent = {who: dice for who, dice in (call.lent or {}).items() if who in after.fight.ids}
    if lent:
        faces = {str(who): dice.source(MAIN_DIE)(MAIN_SIDES) for who, dice in lent.items()}
        after = call.do(SetInitiative(faces), subject, what=what or caption(type(command).__name__))
    known = {place.id: place.initiative for place in before.order if before.id == after.fight.id}
    for place, fighter in zip(after.fight.order, after.combatants, strict=True):
        if place.initiative and place.initiative != known.get(place.id):
            face = place.initiative
            is_real = place.id in typed or (place.id in lent and lent[place.id].is_real)
            source = real_dice.stated(call, face) if is_real else ScriptedFaces([face])
            call.throws_begun += 1
            throw = Throw.of(roll_check(0, source=source), fighter.name)
            call.log(Record((throw,), "ddj.initiative"), Cast((place.id,)))


def pack_title(name: str, size: int) -> str:
    return f"{in_line(name)} × {size}" if size > 1 else in_line(name)


def line_up(encounter: Encounter) -> str:
    return ", ".join(pack_title(pack.name, pack.count) for pack in encounter.packs)


def title(encounter: Encounter) -> str:
    return encounter.name or line_up(encounter)[: 2 * NAME.limit]


def summary(words: Words, encounter: Encounter) -> str:
    said = (
        encounter.name and line_up(encounter),
        "" if encounter.ambush is Ambush.NOBODY else words(f"prepare.ambush_{encounter.ambush}"),
        words("ddj.xp_total", xp=encounter.xp).replace(" ", "\N{NO-BREAK SPACE}")
        if encounter.xp
        else "",
    )
    return " · ".join(filter(None, said))


def button(
    words: Words, encounter: Encounter, style: str = "", *, joining: bool, again: bool
) -> Node:
    """`again` is for an encounter that the fight has already."""
    joins = "fight.join_again" if again else "fight.join"
    caption = words(joins if joining else "fight.begin")
    return parts.button(
        caption,
        f"begin/{encounter.id}/{int(joining)}",
        style,
        aria_label=f"{caption}: {title(encounter)}",
        disabled=not encounter.packs,
    )


def begin(call: Call[Table], encounter_id: str, joining: int) -> None:
    """The button says whether it starts a fight or joins one, and does only that."""
    name = title(roster.find(call.table.encounters, encounter_id))
    do(call, (JoinEncounter if joining else StartEncounter)(encounter_id, call.new_id()), name)
