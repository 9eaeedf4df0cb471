"""A GM's tap that would roll for a seated hero asks their player instead.

The tap is made as usual and then taken back. Once the players' dice have come, or the GM stops
waiting, it is made again with them. So every tool that rolls can ask, and none has to know it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from htpy import Node

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.sharing.live.seats import Ask, Host, Wanted
from rulebook.stored.record import Record
from rulebook.view import parts
from rulebook.view.call import Call, Effects, Lent
from rulebook.view.live import roles
from rulebook.view.live.seating import adopted, attempted, is_real, seating_of, source_of
from rulebook.view.running import run, tools
from rulebook.view.widgets.names import in_brief

ASKS = AtMost(10, "asks")
_LONGEST_VALUE = 2_000


def _heroes_throws(call: Call[Any]) -> Iterator[tuple[int, Record, Wanted]]:
    """Each with its place among the tap's throws."""
    seating, party, place = seating_of(call.game), call.table.characters, 0
    free = {each.id: each for each in party}
    for index, logged in enumerate(call.effects.rolls):
        record, cast = logged.record, call.announced.get(index)
        sides = zip(record.throws, cast.by if cast else (), strict=False)
        for side, (throw, who) in enumerate(sides):
            is_hero = any(each.id == who for each in party)
            namesakes = (each.id for each in free.values() if each.name == throw.who)
            who = who if who in free else next(namesakes, "")
            if is_hero and who and seating.is_asked(record):
                about = seating.about(record, side)
                wanted = Wanted(free.pop(who).id, record.title, about, throw.rolled.formula.text)
                yield place + side, record, wanted
        place += len(record.throws)


def instead(call: Call[Any], typed: Mapping[str, str]) -> Node:
    """What to show in place of the result, if the tap has been taken back."""
    throws = sum(len(logged.record.throws) for logged in call.effects.rolls)
    # A reroll of one side of two can't be told from the other.
    can_lend = call.throws_begun == throws
    if call.lent is not None or not can_lend or not (found := list(_heroes_throws(call))):
        return None
    host = roles.found(call, Host)
    if not (host and host.reach.present):
        return None
    wanted = tuple(
        each
        for place, record, each in found
        if each.character in host.players and not (place in call.throws_typed or is_real(record))
    )
    if not wanted:
        return None
    call.documents.written.clear()
    call.effects = Effects(go=call.effects.go)
    values = {name: text for name, text in typed.items() if len(text) <= _LONGEST_VALUE}
    tap = {"tool": call.tool.id, "action": call.action, "remembered": dict(call.remembered)}
    add(call, Ask(id=call.tap, wanted=wanted, values=values, **tap))  # type: ignore[arg-type]
    names = in_brief(call.table.sheet(each.character).name for each in wanted)
    return parts.note(call.words("live.asked", names=names))


def add(call: Call[Any], ask: Ask) -> None:
    """Asking the same again, say with another difficulty, keeps the dice that have come."""
    host, bare = roles.host(call), _unanswered(ask)
    same = next((each for each in host.open_asks if _unanswered(each) == bare), None)
    others = [each for each in host.open_asks if each is not same]
    ASKS.check_count(len(others) + 1)
    ask = replace(ask, id=same.id, wanted=same.wanted, verdicts=same.verdicts) if same else ask
    roles.keep(call, host, asks=(ask, *others))


def _unanswered(ask: Ask) -> object:
    return ask.action, [
        (each.character, each.title, each.about, each.formula) for each in ask.wanted
    ]


def _made(call: Call[Any], ask: Ask, lent: Mapping[int | str, Lent]) -> Call[Any]:
    tap = {"action": ask.action, "values": ask.values, "remembered": ask.remembered}
    trial = attempted(call, run.act, tool=tools.find(ask.tool), lent=lent, refusal=None, **tap)
    if trial.refusal:
        raise trial.refusal
    return trial


def _with_answers(call: Call[Any], ask: Ask) -> tuple[Call[Any], tuple[Record, ...]]:
    """The tap made again, and the records of those who have answered."""
    answers = {each.character: each for each in ask.wanted}
    lent: dict[int | str, Lent] = {}
    for place, _, each in _heroes_throws(_made(call, ask, {})):
        if (given := answers.get(each.character)) and given.answer:
            own = Lent(partial(source_of, given.answer), given.is_real)
            lent |= {place: own, each.character: own}
    trial = _made(call, ask, lent)
    return trial, tuple(r for _, r, each in _heroes_throws(trial) if each.character in lent)


def shown(call: Call[Any], host: Host) -> Sequence[Ask]:
    """Newest first. Those that have ended stay until the GM's next step."""
    return host.asks if host.verdicts_step == call.last_step else host.open_asks


def keep_shown(call: Call[Any], kept: Sequence[Ask]) -> None:
    """After a step that is not to clear them."""
    host, step = roles.host(call), call.last_step if any(each.ended for each in kept) else ""
    if (tuple(kept), step) != (host.asks, host.verdicts_step):
        roles.keep(call, host, asks=tuple(kept), verdicts_step=step)


def drop(call: Call[Any], ask_id: str) -> None:
    keep_shown(call, [each for each in shown(call, roles.host(call)) if each.id != ask_id])


def end(call: Call[Any], ask: Ask, verdicts: Sequence[Record] = ()) -> None:
    host = roles.host(call)
    ask = replace(ask, verdicts=tuple(verdicts), ended=host.arrivals + 1)
    keep_shown(call, [ask if each.id == ask.id else each for each in host.asks])


def finish(call: Call[Any], ask: Ask) -> None:
    """Whoever has not answered is rolled for."""
    trial, _ = _with_answers(call, ask)
    adopted(call, trial)
    end(call, ask, list(dict.fromkeys(record for _, record, _ in _heroes_throws(trial))))


def waiting_for(host: Host, who: str, ask_id: str, record: Record) -> Ask | None:
    """The ask that this roll answers, if it still waits for it."""
    for ask in host.open_asks:
        for each in ask.wanted:
            is_due = (ask.id, each.character, each.answer) == (ask_id, who, None)
            if is_due and each.formula == record.throws[0].formula:
                return ask
    return None


def answer(call: Call[Any], ask: Ask, who: str, record: Record) -> None:
    given = {"answer": record.throws[0], "is_real": is_real(record)}
    wanted = tuple(replace(w, **given) if w.character == who else w for w in ask.wanted)  # type: ignore[arg-type]
    ask = replace(ask, wanted=wanted)
    if all(each.answer for each in wanted):
        finish(call, ask)
        return
    # The other side of an opposed roll is not thrown until the end, so it has no verdict yet.
    so_far = tuple(each for each in _with_answers(call, ask)[1] if len(each.throws) == 1)
    host, ask = roles.host(call), replace(ask, verdicts=so_far)
    roles.keep(call, host, asks=tuple(ask if each.id == ask.id else each for each in host.asks))


def drop_overtaken(call: Call[Any]) -> None:
    """Such as a dodge, once the GM has gone on without it."""
    for ask in roles.host(call).open_asks:
        try:
            if ask.tool and not any(_heroes_throws(_made(call, ask, {}))):
                raise RulesError("wrong_moment")
        except RulesError:
            end(call, ask)


def is_open(call: Call[Any], title: str) -> bool:
    host = roles.found(call, Host)
    return host is not None and any(ask.wanted[0].title == title for ask in host.open_asks)
