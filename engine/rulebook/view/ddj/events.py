"""In the log, an attack with its dodge and damage is one event, as is a roll with its reroll."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.stored.record import Figure, Record, Tone
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.table import Table
from rulebook.view.events import Links, last_word

HIT, _DODGE = "ddj.attack_roll", "ddj.dodge"
DAMAGE = {f"ddj.{kind}_damage" for kind in DamageKind}


def links(record: Record) -> Links:
    label, who = record.label, " ".join(throw.who for throw in record.throws)
    aimed, struck, stood = f"aimed {label}", f"struck {label} {who}", f"stood {label}"
    if record.title in DAMAGE:
        return Links(follows=(struck, stood, aimed))
    same = f"{record.title} {label} {who}"
    redoes = (same,) if "ddj.rerolled" in record.notes else ()
    if record.title == HIT and record.tone is not Tone.FAILURE:
        return Links((same, aimed, struck), redoes)
    if record.title == _DODGE:
        return Links((same,) if record.tone is Tone.SUCCESS else (same, stood), redoes or (aimed,))
    return Links((same,), redoes)


def gist(records: Sequence[Record]) -> Record:
    """An attack is told by its roll to hit, with what came of it. A weapon's name says enough."""
    last, hits = last_word(records), [record for record in records if record.title == HIT]
    if not hits:
        return replace(last, title="ddj.damage", verdict="") if last.title in DAMAGE else last
    hit = replace(last_word(hits), title="" if last.label else "log.attack")
    if last.title in DAMAGE:
        dealt = (Figure("log.damage", figure.value) for figure in records[-1].figures)
        return replace(hit, figures=tuple(dealt))
    if last.title == _DODGE and last.tone is Tone.SUCCESS:
        return replace(hit, verdict=last.verdict, tone=Tone.FAILURE)
    return hit


def is_enemy(table: Table, name: str) -> bool:
    sides = zip(table.fight.order, table.combatants, strict=True)
    return any(place.side is Side.ENEMY for place, fighter in sides if fighter.name == name)
