"""The GM's side of a round of letters: the one gate in, and the one filter out."""

from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.envelope import Piece
from rulebook.sharing.live import letters
from rulebook.sharing.live.letters import Asked, Free, Standing, ToGm, ToSeat, ToTable, Wish
from rulebook.sharing.live.seats import MOST_OUTSIDE, MOST_SEATS, Host, Seat
from rulebook.sharing.live.sheets import fingerprint_of, rules_of
from rulebook.stored.codec import fingerprint
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.view.adventure import read_aloud
from rulebook.view.call import Call
from rulebook.view.live import asks, deeds, news, roles
from rulebook.view.live.post import TABLE, Post
from rulebook.view.live.seating import seating_of

DEEDS_A_MINUTE = 60  # from one seat; the rest wait


def exchange(post: Post) -> None:
    call = post.call
    if not roles.host(call).has_ended:
        asks.keep_shown(call, asks.shown(call, roles.host(call)))
        for device, text in post.inbox.items():
            _read(post, device, text)
        asks.drop_overtaken(call)
        asks.keep_shown(call, roles.host(call).asks)  # a player's step moves no card of the GM's
    host = roles.host(call)
    known = {TABLE, *(seat.device for seat in host.seats)}
    post.note(exchanges={k: each for k, each in post.kept.exchanges.items() if k in known})
    _write_to_table(post, host)
    rules = rules_of(call.table, call.campaign.name)
    for seat in host.seats:
        _write_to_seat(post, host, seat, rules)


def free_characters(call: Call[Any], host: Host) -> dict[str, Any]:
    """By a handle, since whoever has the link is told no id."""
    taken = host.players
    return {fingerprint(c.id): c for c in call.table.characters if c.id not in taken}


def _read(post: Post, device: str, text: str) -> None:
    call = post.call
    host = roles.host(call)
    seat = host.seat(device)
    try:
        letter = letters.read(ToGm, text)
    except RulesError:
        if seat:
            roles.keep(call, host.having(replace(seat, is_unreadable=True)))
        return
    seat = seat or _newcomer(host, device, letter.password)
    if seat is None or letter.serial < post.exchange(device).read:
        return
    seat = replace(seat, is_unreadable=False)
    if seat.standing is Standing.VOID and letter.password == host.password:
        seat = replace(seat, standing=Standing.KNOCKING)
    if seat.standing is Standing.KNOCKING and letter.claim != seat.claim:
        host = replace(host, arrivals=host.arrivals + 1)
        # Their card keeps its place, or the next one's Let in would slide under the GM's finger.
        seat = replace(seat, claim=letter.claim, awaits_gm=seat.awaits_gm or host.arrivals)
    roles.keep(call, _within_limit(host.having(seat)))
    is_new = letter.serial > post.exchange(device).read
    post.update(device, read=letter.serial, held=letter.held)
    if seat.standing is Standing.SEATED:
        if is_new and letter.sheet is not None:
            _take_sheet(post, seat, letter)
        if not _take_a_deed(post, device, letter):
            post.unfinished.append(device)
            return
    if not letter.only_confirms:
        post.update(device, heard=letter.serial)


def _newcomer(host: Host, device: str, password: str) -> Seat | None:
    """Whoever never had a link gets no answer."""
    if password == host.password:
        return Seat(device=device)
    return Seat(device=device, standing=Standing.VOID) if password in host.voided else None


def _within_limit(host: Host) -> Host:
    outside = [seat for seat in host.seats if not seat.standing.is_in]
    outside.sort(key=lambda seat: seat.standing is Standing.KNOCKING)
    gone = outside[:-MOST_OUTSIDE]
    return replace(host, seats=tuple(s for s in host.seats if s not in gone)) if gone else host


def _take_sheet(post: Post, seat: Seat, letter: ToGm) -> None:
    call = post.call
    try:
        parcel = post.sheets.parcel(letter.sheet, Piece.CHARACTER)
        (sheet,) = parcel.campaign.table.characters
        is_here = bool(fingerprint_of(call.table, sheet.id))
        is_own = sheet.id == seat.character or not (seat.character or is_here)
        require(is_own and (is_here or not seat.has_sheet))
        before = call.campaign.state()
        meeting = post.sheets.from_player(parcel)
        latest = news.of(call, before, meeting) if is_here else None
        seat = replace(seat, character=sheet.id, has_sheet=True, news=latest or seat.news)
        seat = replace(seat, is_new=seat.is_new or not is_here)
    except RulesError as error:
        seat = replace(seat, is_unreadable=error.code == "newer_version")
    host, own = roles.host(call), roster.get(call.table.characters, seat.character)
    is_ready = own is not None and seating_of(call.game).awaits_approval(own, is_new=seat.is_new)
    seat = replace(seat, ready_since=(seat.ready_since or host.arrivals + 1) if is_ready else 0)
    roles.keep(call, host.having(seat), arrivals=max(host.arrivals, seat.ready_since))


def _take_a_deed(post: Post, device: str, letter: ToGm) -> bool:
    """One in a round, so that each is a step of its own to undo. Gives whether none is left."""
    call, own, minute = post.call, post.exchange(device), post.call.now // 60_000
    due = sorted((d for d in letter.deeds if d.number > own.done), key=lambda deed: deed.number)
    count = own.deeds_in_it if minute == own.minute else 0
    if not due or count >= DEEDS_A_MINUTE:
        return not due
    seat = roles.host(call).seat(device)
    if seat and not post.has_done_one:
        deed, post.has_done_one = due.pop(0), True
        cause = deeds.take(call, seat, deed)
        post.update(device, done=deed.number, minute=minute, deeds_in_it=count + 1)
        if cause:
            post.update(device, refused=deed.number, cause=cause)
    post.has_more |= bool(due)
    return not due


def _write_to_table(post: Post, host: Host) -> None:
    call, seating = post.call, seating_of(post.call.game)
    if not host.inside:
        return
    letter = ToTable(has_ended=True)
    if not host.has_ended:
        here = {seat.character for seat in host.inside if seat.device in host.reach.present}
        names = tuple(each.name for each in call.table.characters if each.id in here)
        rolls = tuple(seating.open_rolls(call, host))
        letter = ToTable(
            here=names, scene=seating.scene(call), rolls=rolls, read_aloud=read_aloud.shown(call)
        )
    if post.is_due(TABLE, [host.table_key, letter]):
        post.write(TABLE, letter)  # a scene too large for a letter is not shown


def _write_to_seat(post: Post, host: Host, seat: Seat, rules: str) -> None:
    call, own, who = post.call, post.exchange(seat.device), seat.character
    letter = ToSeat(standing=seat.standing, heard=own.heard)
    if seat.standing is Standing.KNOCKING:
        returns = seat.claim and seat.claim.wish is Wish.RETURN
        if host.has_ended or (len(host.inside) >= MOST_SEATS and not returns):
            letter = replace(letter, standing=Standing.ENDED if host.has_ended else Standing.FULL)
        else:
            free = (Free(key, each.name) for key, each in free_characters(call, host).items())
            letter = replace(letter, free=tuple(free))
    elif seat.standing.is_in:
        letter = replace(letter, table_key=host.table_key)
    if seat.standing is not Standing.SEATED:
        if post.is_due(seat.device, letter):
            post.write(seat.device, letter)
        return
    asked = (
        Asked(ask.id, each.title, each.about, each.formula)
        for ask in reversed(host.open_asks)
        for each in ask.wanted
        if each.character == who and not each.answer
    )
    verdict = {"done": own.done, "refused": own.refused, "cause": own.cause}
    letter = replace(letter, character=who, asks=tuple(asked), thread=seat.thread, **verdict)  # type: ignore[arg-type]
    sheet = fingerprint_of(call.table, who)
    letter = replace(letter, is_gone=seat.has_sheet and not sheet)
    if not post.is_due(seat.device, [letter, rules, sheet]):
        return
    sheets = post.sheets
    new_rules = sheets.rules() if rules != own.held.rules else None
    letter = replace(letter, held=sheets.held(who, rules), rules=new_rules)
    changes = sheets.outgoing(who, own.held, as_gm=True)
    if not post.write(seat.device, replace(letter, sheet=changes)):
        post.write(seat.device, replace(letter, is_too_long=True))
