"""Which campaign here something that has come belongs in."""

from collections.abc import Sequence

from rulebook.errors import DataError, RulesError
from rulebook.sharing.envelope import Parcel, Piece
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.library import Library

NEW = ""


def _record_ids(campaign: Campaign[Table]) -> set[str]:
    lists = (part for part in vars(campaign.table).values() if isinstance(part, tuple))
    return {record.id for records in lists for record in records}


def are_one(here: Campaign[Table], incoming: Campaign[Table]) -> bool:
    """Two copies from format 2 may have been named apart, and have only their records in common."""
    if here.game != incoming.game or here.id == incoming.id:
        return here.game == incoming.game
    both_inherited = here.inherited and incoming.inherited
    return both_inherited and not _record_ids(here).isdisjoint(_record_ids(incoming))


def open_campaign(library: Library, game: str) -> tuple[str, Campaign[Table]]:
    try:
        return library.open_key(game), library.read(library.open_key(game))
    except RulesError:
        raise DataError("would_overwrite") from None


def of_campaigns(library: Library, incoming: Sequence[Campaign[Table]]) -> list[str]:
    """Each one's own twin; else the open campaign, if it is blank; else a new one."""
    free = dict(sorted(library.readable(), key=lambda item: item[1].deleted))
    keys = [NEW] * len(incoming)
    for by_id in (True, False):
        for number, campaign in enumerate(incoming):
            twins = (
                key
                for key, here in free.items()
                if (here.id == campaign.id or not by_id) and are_one(here, campaign)
            )
            if not keys[number] and (twin := next(twins, NEW)):
                keys[number] = twin
                del free[twin]
    for number, campaign in enumerate(incoming):
        if not keys[number]:
            key, opened = open_campaign(library, campaign.game)
            is_free = opened.is_blank and not opened.joined and key not in keys
            keys[number] = key if is_free or (campaign.is_blank and key not in keys) else NEW
    return keys


def of_piece(library: Library, parcel: Parcel, piece: Piece) -> list[str]:
    """The keys of the campaigns that it may join, the likeliest first."""
    incoming = parcel.campaign
    open_key, opened = open_campaign(library, incoming.game)
    here = {open_key: opened, **dict(library.readable(incoming.game))}
    live = {key: campaign for key, campaign in here.items() if not campaign.deleted}
    twins = [key for key in (*live, *here) if incoming.id and here[key].id == incoming.id]
    afresh = [] if opened.is_blank and not opened.joined else [NEW]
    if piece is Piece.INVITATION:
        # A player may well have made their character before the invitation came.
        unclaimed = [key for key, each in live.items() if not each.joined and is_a_players(each)]
        fits = open_key in unclaimed and not opened.name
        found = twins[:1] or [open_key if fits else NEW, *unclaimed, *afresh]
    else:
        ids = {character.id for character in incoming.table.characters}
        holders = [key for key, each in live.items() if ids & _record_ids(each)]
        known = [key for key in (*twins, *holders) if key in live]
        # What another GM sends goes into no campaign that the reader already plays in.
        is_taken = opened.joined or (parcel.from_gm and is_a_players(opened) and bool(afresh))
        found = [*known, *live] if known else [NEW if is_taken else open_key, *live, *afresh]
    return list(dict.fromkeys(found))


def is_a_players(campaign: Campaign[Table]) -> bool:
    """It holds one sheet at most, and nothing that a GM prepares."""
    parts = vars(campaign.table).items()
    is_prepared = any(part for name, part in parts if name != "characters" and type(part) is tuple)
    return len(campaign.table.characters) <= 1 and not (is_prepared or campaign.has_notes)
