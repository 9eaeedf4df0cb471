"""What 3d6's players may know of a roll. Whatever is not picked out here stays with the GM."""

from rulebook.stored.record import UNTOLD, OpenRoll, Record, Tone
from rulebook.systems.three_d6.table import Table
from rulebook.view.game import Cast

WINS = "3d6.wins"  # the mark of the winning side's throw


def for_players(table: Table, record: Record, cast: Cast) -> OpenRoll:
    """The heroes' dice and the verdict, with no difficulty. Of an NPC, not even the name."""
    heroes = {character.id for character in table.characters}
    own = [throw for throw, who in zip(record.throws, cast.by, strict=True) if who in heroes]
    if not own:
        return UNTOLD
    verdict = "" if record.tone is Tone.PLAIN else record.verdict
    if len(own) < len(record.throws):  # the hero's total, with the verdict, would tell of the NPC's
        verdict = verdict or f"ui.{Tone.of(own[0].mark == WINS)}"
        return OpenRoll(record.title, own[0].who, verdict=verdict)
    first, second, *_ = *own, None
    return OpenRoll(
        record.title, record.label, first, None, verdict, record.tone, second_heros_throw=second
    )
