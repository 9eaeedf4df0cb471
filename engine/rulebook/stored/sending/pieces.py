"""What one person hands to another. A piece starts from a blank campaign, so it holds only what
is put into it here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.sending.envelope import Envelope, Parcel, Piece
from rulebook.stored.stamps import Stamps, are_records, is_prose
from rulebook.systems import roster
from rulebook.systems.roster import Named

# Only the latest are told of: all of them would make every link longer than the last.
_MOST_REMOVALS = 20
_MOST_TIMES = 10  # of undone changes, and of rewritten notes


def character(campaign: Campaign[Table], character_id: str) -> Envelope:
    """The campaign's id lets it find the same campaign on the other device."""
    alone = _only(campaign, {"characters": [character_id]})
    return Envelope((Parcel(replace(alone, id=campaign.id)),), piece=Piece.CHARACTER)


def records(campaign: Campaign[Table], chosen: Mapping[str, Iterable[str]]) -> Envelope:
    return Envelope((Parcel(_only(campaign, chosen)),), piece=Piece.RECORDS)


def invitation(campaign: Campaign[Table], names: Iterable[str], now: int) -> Envelope:
    """It tells how things stand now, and so wins over whatever a player had set before."""
    parts = {name: campaign.parts[name] for name in names}
    parts |= {"name": campaign.name} if campaign.name else {}
    stamps = {name: max(now, campaign.stamps.get(name, 0)) for name in parts}
    made = replace(_holding(campaign, parts), id=campaign.id, stamps=stamps)
    return Envelope((Parcel(made),), piece=Piece.INVITATION)


def _only(campaign: Campaign[Table], chosen: Mapping[str, Iterable[str]]) -> Campaign[Table]:
    parts = {
        name: tuple(roster.find(campaign.parts[name], each) for each in dict.fromkeys(ids))
        for name, ids in chosen.items()
    }
    own = {(name, record.id) for name, part in parts.items() for record in part}
    stamps = {k: time for k, time in campaign.stamps.items() if tuple(k.split("/")[:2]) in own}
    stale = sorted(_removals(stamps, parts), key=stamps.__getitem__)[:-_MOST_REMOVALS]
    stamps = {key: stamps[key] for key in sorted(stamps.keys() - stale)}
    undone = campaign.taken_back[-_MOST_TIMES:]
    were = campaign.notes_were[-_MOST_TIMES:] if any(map(is_prose, stamps)) else ()
    return replace(_holding(campaign, parts), stamps=stamps, taken_back=undone, notes_were=were)


def _removals(stamps: Stamps, parts: Mapping[str, Iterable[Named]]) -> Iterator[str]:
    """Such as `characters/ID/effects/ID`, for an effect that has ended."""
    lists = {
        f"{name}/{record.id}/{field}": {item.id for item in value}
        for name, part in parts.items()
        for record in part
        for field, value in vars(record).items()
        if are_records(value)
    }
    for key in stamps:
        holder, _, item_id = key.rpartition("/")
        if holder in lists and item_id not in lists[holder]:
            yield key


def _holding(campaign: Campaign[Table], parts: Mapping[str, object]) -> Campaign[Table]:
    blank = Campaign(campaign.version, campaign.game, type(campaign.table)())
    return blank.with_parts({**blank.parts, **parts})
