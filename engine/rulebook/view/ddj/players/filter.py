"""What DDJ's players may know of a roll. Whatever is not picked out here stays with the GM."""

from dataclasses import replace

from rulebook.stored.record import UNTOLD, OpenRoll, Record, Tone
from rulebook.systems.ddj.table import Table
from rulebook.view.game import Cast
from rulebook.view.widgets import names

_COVERT = ("ddj.covert_action", "ddj.deception")  # that it was tried is itself the secret
_HEALING = "tracking.healing"
_REROLLED = "ddj.rerolled"  # without this note, a reroll would look like a second action
_STRANGER = "…"


def for_players(table: Table, record: Record, cast: Cast) -> OpenRoll:
    """Only a hero's dice, only the names of those in sight, and no difficulty or AP."""
    if record.title in _COVERT:
        return UNTOLD
    outcome = OpenRoll(
        record.title,
        "",
        verdict="" if record.tone is Tone.PLAIN else record.verdict,
        tone=record.tone,
        note=_REROLLED if _REROLLED in record.notes else "",
    )
    if not any(_is_hero(table, who) for who in cast.by):
        return _of_the_gms_dice(table, outcome, cast)
    if len(cast.by) > 1:  # the hero's total, with the verdict, would tell of the other's
        return replace(outcome, about=_aimed(table, *cast.by))
    about = _aimed(table, cast.actor, *cast.at) if cast.actor else record.label
    return replace(outcome, about=about, heros_throw=record.throws[0])


def _of_the_gms_dice(table: Table, outcome: OpenRoll, cast: Cast) -> OpenRoll:
    """They learn what came of it for those in sight, and of a roll that touches none, nothing."""
    targets = [who for who in cast.at if table.is_seen(who)]
    if not targets or (cast.actor and not table.is_seen(cast.actor)):
        return UNTOLD
    if cast.actor:
        about = _aimed(table, cast.actor, *targets)
    else:
        about = names.in_brief(_name(table, who) for who in targets)
    if cast.amount is None:
        return replace(outcome, about=about)
    if outcome.title != _HEALING:
        return OpenRoll("ddj.damage" if cast.actor else outcome.title, about, amount=cast.amount)
    heals_an_npc = not all(_is_hero(table, who) for who in targets)  # by one of its numbers
    return OpenRoll(_HEALING, about, amount=None if heals_an_npc else cast.amount)


def _is_hero(table: Table, who: str) -> bool:
    return any(character.id == who for character in table.characters)


def _name(table: Table, who: str) -> str:
    return table.fighter(who).name if table.is_seen(who) else _STRANGER


def _aimed(table: Table, actor: str, target: str) -> str:
    return names.aimed(_name(table, actor), _name(table, target))
