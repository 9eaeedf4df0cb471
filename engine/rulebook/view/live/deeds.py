"""What a player does besides changing their sheet: rolls, whispers and their turn."""

from dataclasses import replace
from typing import Any

from rulebook.dice import parse, roll_formula
from rulebook.errors import RulesError
from rulebook.sharing.live.letters import Asked, Deed, Doing, Said, Standing
from rulebook.sharing.live.seats import Guest, Seat, Undealt
from rulebook.stored.record import Record, Throw, Tone
from rulebook.systems.commands import require
from rulebook.view.call import Call
from rulebook.view.cast import Cast
from rulebook.view.events import NOT_COUNTED
from rulebook.view.live import asks, roles
from rulebook.view.live.seating import done, seating_of, source_of

MOST_WAITING = 200
_MOST_UNDEALT = 10
_TOLD = ("one_off", "action_spent", "no_hit")  # the causes that a player is told
THREAD = 8  # lines of a whispered talk that are kept


def add(call: Call[Any], deed: Deed) -> None:
    """Past the limit the oldest plain roll stays in this device's log alone."""
    guest = roles.guest(call)
    waiting = list(guest.deeds)
    if len(waiting) >= MOST_WAITING:
        waiting.remove(next((each for each in waiting if not each.text), waiting[0]))
    deed = replace(deed, number=guest.numbered + 1)
    answered = (*guest.answered, deed.ask)[-20:] if deed.ask else guest.answered
    changes = {"deeds": (*waiting, deed), "numbered": deed.number, "answered": answered}
    if deed.is_for_another and (step := call.campaign.step) and step.tap == call.tap:
        changes["spent_on_another"] = call.tap
    roles.keep(call, guest, notice="", has_unread=False, **changes)


def report(call: Call[Any]) -> None:
    """The rolls of a tap on the seat's own sheet. One that the GM has asked for answers that."""
    guest = roles.found(call, Guest)
    if not guest or guest.told.standing is not Standing.SEATED:
        return
    rolls = call.effects.rolls if call.campaign.chosen == guest.character else []
    for place, logged in enumerate(rolls):
        record, guest = logged.record, roles.guest(call)
        if len(record.throws) == 1:
            seating, deed = seating_of(call.game), Deed(kind=Doing.ROLL, record=record)
            if asked := next((a for a in guest.open_asks if seating.answers(record, a)), None):
                add(call, replace(deed, record=_as_asked(record, asked), ask=asked.id))
            elif call.announced.get(place, Cast()).lacks_target:
                add(call, replace(deed, is_for_another=True))
            else:
                add(call, seating.aimed(deed, guest, call.action))


def _as_asked(record: Record, asked: Asked) -> Record:
    """The same dice, with what the GM adds to them."""
    (own,) = record.throws
    if own.formula == asked.formula:
        return record
    rolled = roll_formula(parse(asked.formula), source_of(own, asked.formula))
    return replace(record, throws=(Throw.of(rolled, own.who),))


def take(call: Call[Any], seat: Seat, deed: Deed) -> str:
    """On the GM's device. Gives the cause, if it did not count as the player meant it."""
    who = seat.character
    try:
        record = deed.record and _as_theirs(deed.record, call.table.sheet(who).name)
        require(who in (each.id for each in call.table.characters))
    except RulesError:
        return "too_late"
    try:
        done(call, lambda trial: _counted(trial, seat, replace(deed, record=record)))
    except RulesError as error:
        if record:  # it was rolled all the same, so the GM alone gets to see it
            void = replace(record, verdict=NOT_COUNTED, tone=Tone.PLAIN, figures=())
            done(call, lambda trial: trial.log(void))
        return error.code if error.code in _TOLD else "too_late"
    return ""


def _as_theirs(record: Record, name: str) -> Record:
    """A player rolls for nobody else, and doesn't choose who may see it."""
    require(len(record.throws) == 1)
    return replace(record, throws=(replace(record.throws[0], who=name),), for_players=None)


def _counted(call: Call[Any], seat: Seat, deed: Deed) -> None:
    who, record = seat.character, deed.record
    if deed.kind is Doing.WHISPER:
        _whispered(call, seat, deed.text, record)
    elif deed.ask and record:
        if (ask := asks.waiting_for(roles.host(call), who, deed.ask, record)) is None:
            raise RulesError("wrong_moment")
        if ask.tool:
            asks.answer(call, ask, who, record)
        else:
            asks.end(call, ask)
            _whispered(call, seat, "", record)
    elif deed.moment:
        seating_of(call.game).play(call, who, deed)
        host = roles.host(call)
        since = host.arrivals + 1
        roles.keep(call, host, last_deed=call.tap, last_deed_since=since, arrivals=since)
    elif record:
        call.log(record, Cast((who,)))
        if deed.is_for_another:
            _await_target(call, who, record)


def _await_target(call: Call[Any], who: str, record: Record) -> None:
    """Past the limit, the oldest that was dealt goes first."""
    host = roles.host(call)
    kept, since = list(host.undealt), host.arrivals + 1
    if len(kept) >= _MOST_UNDEALT:
        kept.remove(next((each for each in kept if each.dealt_in), kept[0]))
    roll = Undealt(f"roll-{since}", who, record, since)
    roles.keep(call, host, undealt=(*kept, roll), arrivals=since)


def _whispered(call: Call[Any], seat: Seat, text: str, record: Record | None) -> None:
    host = roles.host(call)
    if record:
        call.log(record)
    thread = (*seat.thread, *[Said(text, by_gm=False)] * bool(text))[-THREAD:]
    since = seat.awaits_gm or host.arrivals + 1
    seat = replace(seat, thread=thread, awaits_gm=since, covert=record)
    roles.keep(call, host.having(seat), arrivals=host.arrivals + 1)
