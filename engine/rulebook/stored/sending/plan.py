"""Where each incoming campaign would go and what it would bring. Making a plan changes nothing."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.documents import Documents
from rulebook.stored.library import CAMPAIGNS, Library
from rulebook.stored.log import Entry
from rulebook.stored.sending import places
from rulebook.stored.sending.compare import Item, Take, are_related, compare
from rulebook.stored.sending.envelope import VALUES, Envelope, Parcel, Piece


class Route(StrEnum):
    MERGE = "merge"
    APART = "apart"  # as a campaign of its own
    SKIP = "skip"


class NewRolls(NamedTuple):
    fitting: list[Entry]
    left_out: int = 0  # older than all that a full log has
    pushed_out: int = 0  # the oldest, which go once the page trims the log


class Arrival(NamedTuple):
    number: int  # its place in the envelope
    parcel: Parcel
    key: str  # empty for a campaign of its own
    here: Campaign[Table]
    routes: tuple[str, ...]  # each a Route or, for a piece, a campaign's key
    route: str
    items: list[tuple[Item, Take]]
    rolls: NewRolls
    piece: Piece | None = None
    plays: bool = False  # the character becomes the chosen one
    has_room: bool = True

    @property
    def joins(self) -> bool:
        return self.piece is Piece.INVITATION and not self.here.id

    @property
    def changes_something(self) -> bool:
        takes_something = any(take is not Take.MINE for _, take in self.items)
        wanted = self.has_room and self.route is not Route.SKIP
        besides = self.rolls.fitting or self.here.deleted or self.joins or self.plays
        return wanted and bool(takes_something or besides)


class Plan(NamedTuple):
    arrivals: list[Arrival]
    rolls: NewRolls  # of no campaign
    values: dict[str, str]

    @property
    def changes_something(self) -> bool:
        changing = any(arrival.changes_something for arrival in self.arrivals)
        return changing or bool(self.rolls.fitting or self.values)


def route_name(number: int) -> str:
    """Of the reader's choice for a whole campaign."""
    return f"route-{number}"


def take_name(number: int, route: str, item: Item) -> str:
    """Of their choice for one item. Another route asks other questions."""
    return f"{route}-{number}-{item.key}".replace("/", "-")


def plays_name(route: str) -> str:
    return f"plays-{route}".replace("/", "-")


def make_plan(library: Library, envelope: Envelope, choices: Mapping[str, str]) -> Plan:
    """Whatever `choices` leaves open goes as suggested."""
    documents = library.documents
    has_rolls = envelope.rolls or any(parcel.rolls for parcel in envelope.parcels)
    documents.need(CAMPAIGNS, *([log.ROLLS] if has_rolls else []))
    if envelope.piece:
        alone = _piece_arrival(library, envelope.parcels[0], envelope.piece, choices)
        return Plan([alone], NewRolls([]), {})
    keys = _places(library, [parcel.campaign for parcel in envelope.parcels])
    arrivals = [
        arrival(library, envelope.parcels[number], key, choices, number)
        for number, key in enumerate(keys)
    ]
    arrivals = list(_within_limit(library, arrivals))
    known = documents.folder(VALUES) if envelope.values else {}
    values = {key: text for key, text in envelope.values.items() if VALUES + key not in known}
    return Plan(arrivals, new_rolls(documents, log.LOOSE, envelope.rolls), values)


def _within_limit(library: Library, arrivals: Iterable[Arrival]) -> Iterable[Arrival]:
    """New campaigns come in the file's order for as long as there is room."""
    room, stored = library.room_for_import(), library.all_keys()
    for each in arrivals:
        is_new = each.key not in stored and each.changes_something
        room -= is_new
        yield each._replace(has_room=False) if is_new and room < 0 else each


def _places(library: Library, incoming: Sequence[Campaign[Table]]) -> list[str]:
    """Each one's own twin; else the open campaign, if it is blank or the newcomer has no name."""
    free = dict(sorted(library.readable(), key=lambda item: item[1].deleted))
    keys = [""] * len(incoming)
    for by_id in (True, False):
        for number, campaign in enumerate(incoming):
            twins = (
                key
                for key, here in free.items()
                if here.game == campaign.game
                and are_related(here, campaign)
                and (here.id == campaign.id or not by_id)
            )
            if not keys[number] and (twin := next(twins, "")):
                keys[number] = twin
                del free[twin]
    for number, campaign in enumerate(incoming):
        key = library.open_key(campaign.game)
        if keys[number] or key in keys:
            continue
        try:
            keys[number] = key if library.read(key).is_blank or not campaign.id else ""
        except RulesError:
            raise DataError("would_overwrite") from None
    return keys


def arrival(
    library: Library, parcel: Parcel, key: str, choices: Mapping[str, str], number: int = 0
) -> Arrival:
    blank = library.blank(parcel.campaign.game)
    here = library.read(key) if key else blank
    related = are_related(here, parcel.campaign)
    routes: tuple[Route, ...]  # the suggested one first
    if here.deleted:
        nothing_else = library.read(library.open_key(here.game)).is_blank
        routes = (Route.MERGE, Route.SKIP) if nothing_else else (Route.SKIP, Route.MERGE)
    elif not key:
        routes = (Route.APART, Route.SKIP)
    else:
        routes = (Route.MERGE,) if related or here.is_blank else tuple(Route)
    route = next((r for r in routes if r == choices.get(route_name(number))), routes[0])
    if route is Route.APART:
        key, here = "", blank
    items = _decided(compare(here, parcel, related=related), choices, number, route)
    rolls = new_rolls(library.documents, key, parcel.rolls)
    return Arrival(number, parcel, key, here, routes, route, items, rolls)


def _piece_arrival(
    library: Library, parcel: Parcel, piece: Piece, choices: Mapping[str, str]
) -> Arrival:
    routes = tuple(k or Route.APART for k in places.destinations(library, parcel.campaign, piece))
    route = next((r for r in routes if r == choices.get(route_name(0))), routes[0])
    key = places.NEW if route is Route.APART else route
    here = library.read(key) if key else library.blank(parcel.campaign.game)
    # Somebody sent just this, so it is wanted even if it was once removed here.
    found = (
        item if item.differences else item._replace(suggested=Take.THEIRS)
        for item in compare(here, parcel, related=True)
        if not item.removed_there
    )
    items = _decided(found, choices, 0, route)
    plays = False
    if piece is Piece.CHARACTER and parcel.campaign.table.characters[0].id != here.chosen:
        is_left_out = any(take is Take.MINE and not item.differences for item, take in items)
        suggested = "on" if places.is_for_its_player(here) else ""
        plays = not is_left_out and choices.get(plays_name(route), suggested) == "on"
    return Arrival(0, parcel, key, here, routes, route, items, NewRolls([]), piece, plays)


def _decided(
    items: Iterable[Item], choices: Mapping[str, str], number: int, route: str
) -> list[tuple[Item, Take]]:
    return [
        (item, next((t for t in item.options if t == chosen), item.suggested))
        for item in items
        for chosen in [choices.get(take_name(number, route, item))]
    ]


def new_rolls(documents: Documents, key: str, rolls: Sequence[Entry]) -> NewRolls:
    """Those that are not here yet. A full log takes only those later than its oldest."""
    names = documents.folder(log.folder(key)) if key and rolls else {}
    taps = {name.split("/")[-2] for name in names}
    unknown = sorted((e for e in rolls if e.tap not in taps), key=lambda e: (e.time, e.number))
    excess = len(names) + len(unknown) - log.LOG_LENGTH
    if excess <= 0 or not unknown:
        return NewRolls(unknown)
    oldest = log.earliest(names.values())
    older = sum(oldest is not None and entry.time <= oldest for entry in unknown)
    left_out = min(excess, max(older, len(unknown) - log.LOG_LENGTH))
    return NewRolls(unknown[left_out:], left_out, excess - left_out)
