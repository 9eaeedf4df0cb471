"""Where each incoming campaign would go and what it would bring. Making a plan changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.sharing import campaigns, forks, namesakes, pieces, places, roles
from rulebook.sharing.envelope import VALUES, Envelope, Parcel, Piece
from rulebook.sharing.meeting import Choices, Meeting
from rulebook.sharing.rolls import NewRolls, new_rolls
from rulebook.sharing.versions import Joining, Take, both_texts
from rulebook.stored import log
from rulebook.stored.codec import fingerprint
from rulebook.stored.journal import pages
from rulebook.stored.journal.journal import Journal
from rulebook.stored.library import CAMPAIGNS, Library


class Route(StrEnum):
    ADD_UP = "add_up"
    COMPARE = "compare"  # with its twin, or else with the open campaign
    APART = "apart"  # as a campaign of its own
    SKIP = "skip"


class Arrival(NamedTuple):
    number: int  # its place in the envelope
    parcel: Parcel
    key: str  # empty for a campaign of its own
    here: Journal
    routes: tuple[str, ...]  # each a Route or, for a piece, a campaign's key
    route: str
    meeting: Meeting
    rolls: NewRolls = NewRolls([])
    piece: Piece | None = None
    has_room: bool = True

    @property
    def is_wanted(self) -> bool:
        return self.has_room and self.route is not Route.SKIP

    @property
    def changes_something(self) -> bool:
        """Otherwise it may still tell what the other device has seen."""
        here, after = self.here, self.meeting.after
        is_same = here.replay.entries == after.replay.entries and here.state == after.state
        is_same = is_same and here.campaign == after.campaign and not here.campaign.deleted
        return self.is_wanted and (not is_same or bool(self.rolls.fitting))


class Plan(NamedTuple):
    arrivals: list[Arrival]
    rolls: NewRolls = NewRolls([])  # of no campaign
    values: Mapping[str, str] = {}

    @property
    def changes_something(self) -> bool:
        changing = any(arrival.changes_something for arrival in self.arrivals)
        return changing or bool(self.rolls.fitting or self.values)


def choice_name(number: int, name: str) -> str:
    """Of the field that holds one of the reader's choices for a campaign in the envelope."""
    return f"choice-{number}-{name}"


def _choices(chosen: Mapping[str, str], number: int) -> tuple[dict[str, str], Choices]:
    prefix = choice_name(number, "")
    own = {k.removeprefix(prefix): text for k, text in chosen.items() if k.startswith(prefix)}
    takes = {name: Take(text) for name, text in own.items() if text in tuple(Take)}
    return own, Choices({name for name, text in own.items() if text == "on"}, takes)


def make_plan(
    library: Library,
    envelope: Envelope,
    chosen: Mapping[str, str],
    tap: str,
    joining: Callable[[str], Joining] = lambda _: both_texts,
) -> Plan:
    """Whatever is not `chosen` goes as suggested.

    `joining` says how another GM's adventure joins that of the campaign with this key.
    """
    documents = library.documents
    has_rolls = envelope.rolls or any(parcel.rolls for parcel in envelope.parcels)
    documents.need(CAMPAIGNS, *([log.ROLLS] if has_rolls else []))
    if envelope.piece:
        return Plan([_piece(library, envelope.parcels[0], envelope.piece, chosen, tap, joining)])
    parcels = [_with_id(parcel) for parcel in envelope.parcels]
    keys = places.of_campaigns(library, [parcel.campaign for parcel in parcels])
    pages.need(library, filter(None, keys))
    arrivals: list[Arrival] = []
    for number, (parcel, key) in enumerate(zip(parcels, keys, strict=True)):
        taken = [*keys, *(each.key for each in arrivals)]
        arrivals.append(_whole(library, parcel, key, taken, chosen, number, tap))
    known = documents.folder(VALUES) if envelope.values else {}
    values = {key: text for key, text in envelope.values.items() if VALUES + key not in known}
    loose = new_rolls(documents, log.LOOSE, envelope.rolls)
    return Plan(list(_within_limit(library, arrivals)), loose, values)


def _with_id(parcel: Parcel) -> Parcel:
    """One from format 2 may have none. The same file always gets the same."""
    journal = parcel.journal
    if journal.campaign.id:
        return parcel
    campaign = replace(journal.campaign, id=f"v2{fingerprint(journal.state)}")
    return replace(parcel, journal=replace(journal, campaign=campaign))


def _within_limit(library: Library, arrivals: Iterable[Arrival]) -> Iterable[Arrival]:
    """New campaigns come in the file's order for as long as there is room."""
    room, stored = library.room_for_import(), library.all_keys()
    for each in arrivals:
        is_new = each.key not in stored and each.changes_something
        room -= is_new
        yield each._replace(has_room=False) if is_new and room < 0 else each


def _journal(library: Library, game: str, key: str, tap: str) -> Journal:
    if key:
        return pages.read(library, key, tap)
    blank = library.blank(game)
    return pages.afresh(blank, blank.state(), tap)


def _whole(
    library: Library,
    parcel: Parcel,
    key: str,
    taken: list[str],
    chosen: Mapping[str, str],
    number: int,
    tap: str,
) -> Arrival:
    incoming, seed = parcel.campaign, f"{tap} {number}"
    open_key, opened = places.open_campaign(library, incoming.game)
    here = forks.parted(_journal(library, incoming.game, key, seed), parcel.journal, seed)
    is_twin = bool(key) and places.are_one(here.campaign, incoming)
    routes: tuple[Route, ...]  # the suggested one first
    if here.campaign.deleted:
        routes = (Route.ADD_UP, Route.SKIP) if opened.is_blank else (Route.SKIP, Route.ADD_UP)
    elif is_twin:
        routes = tuple(Route)
        # With nobody left here, the file is surely a backup that is being restored.
        is_emptied = not (here.state.table.characters or here.campaign.joined)
        if (
            is_emptied
            and incoming.table.characters
            and not campaigns.has_news(here, parcel.journal)
        ):
            routes = (Route.COMPARE, Route.ADD_UP, Route.APART, Route.SKIP)
    elif key:
        routes = (Route.ADD_UP,)
    else:
        routes = (Route.APART, *[Route.COMPARE] * (open_key not in taken), Route.SKIP)
    own, choices = _choices(chosen, number)
    route = next((each for each in routes if each == own.get("route")), routes[0])

    if route is Route.APART:
        key, here = places.NEW, _journal(library, incoming.game, places.NEW, seed)
        meeting = _copied(here, parcel, as_another=is_twin)
    elif route is Route.SKIP or (incoming.is_blank and not is_twin):
        meeting = Meeting(here)
    elif route is Route.COMPARE:
        key, here = (key, here) if key else (open_key, pages.read(library, open_key, seed))
        meeting = campaigns.compared(here, parcel, choices, related=is_twin)
    elif is_twin and (here.state.table.characters or not here.campaign.joined):
        meeting = _twins_met(here, parcel, choices)
    else:
        meeting = _copied(here, parcel, as_another=False)
    rolls = new_rolls(library.documents, key, parcel.rolls)
    return Arrival(number, parcel, key, here, routes, route, meeting, rolls)


def _copied(here: Journal, parcel: Parcel, *, as_another: bool) -> Meeting:
    """A second copy beside its twin is another campaign from then on."""
    theirs, meeting = parcel.campaign, campaigns.adopted(here, parcel.journal)
    campaign = replace(
        here.campaign,
        id=here.campaign.id if as_another else theirs.id,
        inherited=theirs.inherited and not as_another,
        joined=theirs.joined,
        players=theirs.players,
        chosen=theirs.chosen,
        changed=theirs.changed,
    )
    return replace(meeting, after=replace(meeting.after, campaign=campaign))


def _twins_met(here: Journal, parcel: Parcel, choices: Choices) -> Meeting:
    if here.campaign.joined != parcel.campaign.joined:
        return _sheet_by_sheet(here, parcel, choices)
    meeting, theirs = campaigns.met(here, parcel, choices), parcel.campaign
    after = meeting.after
    party = {each.id for each in after.state.table.characters}
    is_chosen = here.campaign.chosen in party or here.state.table.characters
    campaign = replace(
        after.campaign,
        id=min(here.campaign.id, theirs.id),
        chosen=here.campaign.chosen if is_chosen else theirs.chosen,
    )
    return replace(meeting, after=replace(after, campaign=campaign))


def _sheet_by_sheet(here: Journal, parcel: Parcel, choices: Choices) -> Meeting:
    """A GM's and a player's whole copies have only the player's sheets in common."""
    from_gm, whole = here.campaign.joined, Meeting(here, settled=here.campaign.number)
    own = {each.id for each in here.state.table.characters}
    for sheet in parcel.journal.state.table.characters:
        if sheet.id in own or not from_gm:
            (alone,) = pieces.character(parcel.journal, sheet.id, as_gm=from_gm, whole=True).parcels
            one = roles.sheet_met(whole.after, alone, choices, plays=False)
            told, versions = [*whole.lines, *one.lines], [*whole.versions, *one.versions]
            whole = replace(one, lines=told, versions=versions, staying=whole.staying + one.staying)
    return whole


def _piece(
    library: Library,
    parcel: Parcel,
    piece: Piece,
    chosen: Mapping[str, str],
    tap: str,
    joining: Callable[[str], Joining],
) -> Arrival:
    routes = tuple(key or Route.APART for key in places.of_piece(library, parcel, piece))
    own, choices = _choices(chosen, 0)
    route = next((each for each in routes if each == own.get("route")), routes[0])
    key = places.NEW if route is Route.APART else route
    here = forks.parted(_journal(library, parcel.campaign.game, key, tap), parcel.journal, tap)
    if piece is Piece.CHARACTER:
        suggested = "on" if roles.suggests_playing(here, parcel) else ""
        plays = own.get(plays_name(route), suggested) == "on"
        meeting = roles.sheet_met(here, parcel, choices, plays=plays)
    elif piece is Piece.INVITATION:
        meeting = roles.invitation_met(here, parcel)
    else:
        meeting = namesakes.met(here, parcel, replace(choices, joining=joining(key)))
    return Arrival(0, parcel, key, here, routes, route, meeting, piece=piece)


def plays_name(route: str) -> str:
    """Another campaign asks the question anew."""
    return f"plays-{route}".replace("/", "-")
