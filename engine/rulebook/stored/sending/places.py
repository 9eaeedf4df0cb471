"""Which campaign a piece belongs in, and whether the reader is the one who plays it."""

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.library import Library
from rulebook.stored.sending.envelope import Piece

NEW = ""


def destinations(library: Library, incoming: Campaign[Table], piece: Piece) -> list[str]:
    """The keys of the campaigns that it may join, the likeliest first."""
    open_key = library.open_key(incoming.game)
    try:
        here = {open_key: library.read(open_key), **dict(library.readable(incoming.game))}
    except RulesError:
        raise DataError("would_overwrite") from None
    live = {key: campaign for key, campaign in here.items() if not campaign.deleted}
    twins = [key for key in (*live, *here) if incoming.id and here[key].id == incoming.id]
    opened = here[open_key]
    afresh = [] if opened.is_blank else [NEW]
    if piece is Piece.INVITATION:
        # A player may well have made their character before the invitation came.
        unclaimed = [key for key, campaign in live.items() if not campaign.id]
        fits = open_key in unclaimed and _is_one_sheet_at_most(opened)
        found = twins[:1] or [open_key if fits else NEW, *unclaimed, *afresh]
    else:
        holders = [key for key, campaign in live.items() if _holds(campaign, incoming)]
        known = [key for key in (*twins, *holders) if key in live]
        is_another_gms = opened.joined and bool(incoming.id or piece is Piece.RECORDS)
        found = [*known, *live] if known else [NEW if is_another_gms else open_key, *live, *afresh]
    return list(dict.fromkeys(found))


def is_for_its_player(here: Campaign[Table]) -> bool:
    """A GM's campaign is one that they named or filled themselves."""
    return here.joined or (here.is_blank and not here.id)


def _holds(here: Campaign[Table], incoming: Campaign[Table]) -> bool:
    ids = {character.id for character in incoming.table.characters}
    return any(character.id in ids for character in here.table.characters)


def _is_one_sheet_at_most(campaign: Campaign[Table]) -> bool:
    blank = campaign.blank_parts
    others = (p for name, p in campaign.parts.items() if name != "characters" and p != blank[name])
    is_a_gms = campaign.notes or any(isinstance(part, tuple) for part in others)
    return len(campaign.table.characters) <= 1 and not is_a_gms
