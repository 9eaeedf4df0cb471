"""The GM's strip: what waits for them, side by side. What arrives is added at the end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.sharing.live.letters import WHISPER, Claim, Said, Standing, Wish
from rulebook.sharing.live.seats import Ask, Host, Seat, Wanted
from rulebook.stored.record import Record, Tone
from rulebook.systems import roster
from rulebook.systems.policy import policy_of
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.cards import card
from rulebook.view.fields import Text
from rulebook.view.live import admitting, asks, deeds, news, reach, roles, seat_strip
from rulebook.view.live.seating import seating_of
from rulebook.view.sharing import waiting
from rulebook.view.widgets import icons, instruments, tokens
from rulebook.view.widgets.icons import Icon


def _reply_field(seat: Seat) -> Text:
    name = f"reply-{seat.device[:12]}"
    return Text(name, "live.reply_field", longest=WHISPER, remembered=False, wide=True)


def put_away(call: Call[Any], device: str) -> None:
    host = roles.host(call)
    seat = replace(admitting.seat_of(host, device), awaits_gm=0, covert=None)
    roles.keep(call, host.having(seat))


def leave_undealt(call: Call[Any], roll: str) -> None:
    host = roles.host(call)
    roles.keep(call, host, undealt=roster.without(host.undealt, roll))


def take_back(call: Call[Any], device: str) -> None:
    """The phone then sends its sheet, as if it were new here."""
    host = roles.host(call)
    roles.keep(call, host.having(replace(admitting.seat_of(host, device), has_sheet=False)))


def reply(call: Call[Any], device: str) -> None:
    host = roles.host(call)
    seat = admitting.seat_of(host, device)
    text = call[_reply_field(seat)]
    thread = (*seat.thread, *[Said(text, by_gm=True)] * bool(text))[-deeds.THREAD :]
    roles.keep(call, host.having(replace(seat, thread=thread, awaits_gm=0, covert=None)))
    call.reset(_reply_field(seat))


def ask_covertly(call: Call[Any], device: str) -> None:
    who = admitting.seat_of(roles.host(call), device).character
    if (covert := seating_of(call.game).covert(call.table.sheet(who))) is None:
        raise RulesError("wrong_moment")
    reply(call, device)
    asks.add(call, Ask(id=call.tap, wanted=(Wanted(who, covert[0], "", covert[1]),)))


def roll_the_rest(call: Call[Any], ask_id: str) -> None:
    ask = next(
        (each for each in roles.host(call).open_asks if each.id == ask_id and each.tool), None
    )
    if ask is None:
        raise RulesError("wrong_moment")
    asks.finish(call, ask)


def approve(call: Call[Any], who: str) -> None:
    """A player may have finished the sheet without waiting, which leaves only the card."""
    command, host = policy_of(type(call.table)).approval(who), roles.host(call)
    if (seat := host.players.get(who)) and seat.is_new:
        roles.keep(call, host.having(replace(seat, is_new=False)))
    if command and call.table.is_open(command):
        call.do(command, call.table.sheet(who).name)
    if call.tool.players_own:  # the GM came from the strip to look the sheet over
        call.effects.go = f"{call.game}/table/#party"


def _item(key: str, *content: Node, style: str = "callout") -> Node:
    return h.div(class_=f"line {style}", id=f"live-{key}")[content]


def _verdict(record: Record) -> Node:
    sign = {Tone.SUCCESS: " ✓", Tone.FAILURE: " ✕"}.get(record.tone, "")
    first, *others = record.throws
    against = [[": ", h.b[each.rolled.total], " ", h.bdi[each.who], " "] for each in others]
    own = h.bdi[first.who], " ", h.b[first.rolled.total, sign], " "
    return h.span(class_=record.tone)[own, against]


def _results(call: Call[Any], ask: Ask) -> Node:
    first, names = ask.wanted[0], {each.id: each.name for each in call.table.characters}
    awaited = [names.get(w.character, "") for w in ask.wanted if not (w.answer or ask.ended)]
    title = " · ".join(filter(None, [call.words.stored(first.title), first.about]))
    said: Node = [map(_verdict, ask.verdicts), [[h.bdi[name], "… "] for name in awaited]]
    return h.p(".name")[h.small[title], said]


def _ask(call: Call[Any], ask: Ask, more: Node = None) -> Node:
    words, may_roll = call.words, bool(ask.tool) and not ask.ended
    return [
        _results(call, ask),
        may_roll and parts.button(words("live.roll_the_rest"), f"live-rest/{ask.id}"),
        more,
        icons.cross(
            words("live.put_away" if ask.ended else "live.stop_asking"), f"live-drop/{ask.id}"
        ),
    ]


def _asks(call: Call[Any], latest: Ask, *earlier: Ask) -> Node:
    """One card for all, so that they never push a whisper off the screen."""
    lines = [h.li(".line", id=f"live-{each.id}")[_ask(call, each)] for each in earlier]
    title = call.words("live.earlier_asks")
    more = bool(earlier) and instruments.popup(
        "live-earlier",
        [f"+{len(earlier)}", h.span(".unseen")[" ", title]],
        h.p(".subtitle")[title],
        h.ul(".lines")[lines],
    )
    return _item(latest.id, _ask(call, latest, more))


def _wish(call: Call[Any], host: Host, seat: Seat, claim: Claim) -> tuple[str, Node]:
    """What a device asks for, and the button that grants it."""
    words, device, wish = call.words, seat.device, claim.wish
    who, names = (
        admitting.wished_for(call, host, seat),
        {c.id: c.name for c in call.table.characters},
    )
    key = "retake" if who in host.players else wish if who or wish is not Wish.TAKE else "late"
    key = Wish.TAKE if key == Wish.BRING and who in names else key
    said = words(f"live.knock_{key}", name=names.get(who) or claim.name)

    def letting_in(caption: str, who: str) -> Node:
        action = f"live-admit/{device}/{wish}/{who}"
        return parts.button(caption, action, "primary", data_admit=True)

    door = key != "late" and letting_in(words("live.admit"), who)
    if wish is Wish.RETURN:
        seated = [letting_in(names.get(each, "?"), each) for each in host.players]
        title = h.p(".subtitle")[words("live.whose_seat")]
        door = instruments.popup(
            f"live-return-{device}", words("live.admit"), title, parts.buttons(*seated)
        )
    return said, door


def _knock(call: Call[Any], host: Host, seat: Seat) -> Node:
    words, device = call.words, seat.device
    said, door = (
        _wish(call, host, seat, seat.claim) if seat.claim else (words("live.choosing"), None)
    )
    return _item(
        device,
        h.p(".name")[h.small[words("live.code", code=reach.code(device))], said],
        door,
        icons.cross(words("live.turn_away"), f"live-remove/{device}"),
    )


def _whisper(call: Call[Any], seat: Seat, sheet: Any) -> Node:
    words, action = call.words, f"live-reply/{seat.device}"
    last = next((each.text for each in reversed(seat.thread) if not each.by_gm), "")
    total: Node = seat.covert is not None and [h.b[seat.covert.throws[0].rolled.total], " · "]
    may_roll = seating_of(call.game).covert(sheet) is not None
    return _item(
        seat.device,
        h.p(".name")[
            h.small[words("live.only_to_you", name=sheet.name)], h.span(".two-lines")[total, last]
        ],
        instruments.popup(
            f"live-whisper-{seat.device}",
            icons.named(Icon.WHISPER, words("live.reply")),
            seat_strip.thread(words, seat.thread, sheet.name),
            seat.covert is not None and card(words, seat.covert),
            h.div(".typing", data_enter=action)[
                parts.fields(call, _reply_field(seat)),
                parts.buttons(
                    parts.button(words("live.send_reply"), action, "primary"),
                    may_roll and parts.button(words("live.ask_roll"), f"live-covert/{seat.device}"),
                ),
            ],
        ),
        icons.cross(words("live.put_away"), f"live-seen/{seat.device}"),
    )


def _approval(call: Call[Any], sheet: Any) -> Node:
    words, seating = call.words, seating_of(call.game)
    lacking, objection = seating.lacking(sheet), seating.objection(call, sheet)
    said = words("live.awaits_approval", name=sheet.name)
    if lacking:
        said = words("live.lacks_dice", name=sheet.name, weapons=", ".join(lacking))
    return _item(
        sheet.id,
        tokens.of_hero(sheet),
        h.p(".name")[
            objection and h.small(".over")[objection],
            h.a(href=f"../sheet/{waiting.REVIEW}{sheet.id}")[said],
        ],
        not lacking and parts.button(words("live.approve"), f"live-approve/{sheet.id}"),
    )


def _gone(call: Call[Any], seat: Seat) -> Node:
    words = call.words
    return _item(
        f"gone-{seat.character}",
        h.p(".name")[words("live.gone_for_gm")],
        parts.button(words("live.take_back"), f"live-restore/{seat.device}"),
        icons.cross(words("live.remove"), f"live-remove/{seat.device}"),
    )


def _with_buttons(call: Call[Any], host: Host) -> Iterator[tuple[int, Node]]:
    """Each with the number of its arrival, or 0 if the GM's own tap brought it."""
    seating, sheets = seating_of(call.game), {each.id: each for each in call.table.characters}
    for seat in (each for each in host.seats if each.awaits_gm):
        if seat.standing is Standing.KNOCKING:
            yield seat.awaits_gm, _knock(call, host, seat)
        elif seat.character in sheets:
            yield seat.awaits_gm, _whisper(call, seat, sheets[seat.character])
    for who, seat in host.players.items():
        if who in sheets and seating.awaits_approval(sheets[who], is_new=seat.is_new):
            yield seat.ready_since, _approval(call, sheets[who])
        if seat.has_sheet and who not in sheets:
            yield 0, _gone(call, seat)
    for roll in host.undealt:
        if not roll.dealt_in and (dealing := seating.dealing(call, roll)):
            yield roll.since, _item(roll.id, dealing)
    step = call.campaign.step
    if step and step.tap == host.last_deed and (reaction := seating.reaction(call)):
        yield host.last_deed_since, _item("reaction", reaction, style="")


def _items(call: Call[Any], host: Host) -> Iterator[Node]:
    words = call.words
    cards = sorted(_with_buttons(call, host), key=lambda pair: pair[0])
    asked = asks.shown(call, host)
    ended = max((each.ended for each in asked), default=0)
    # An ask that has ended keeps its place if any button would otherwise slide into it.
    holds_place = host.open_asks or len(asked) > 1 or (cards and cards[0][0] < ended)
    if holds_place:
        yield _asks(call, *asked)
    yield from (item for _, item in cards)
    if deliveries := seating_of(call.game).deliveries(call):
        yield deliveries
    if any(seat.is_unreadable for seat in host.inside):
        yield _item("old", h.p(".name")[words("live.update")])
    if not holds_place and host.last_deed_since < ended and asked[0].verdicts:
        yield _item("verdicts", _results(call, asked[0]), style="")


def _presence(call: Call[Any], host: Host) -> Node:
    words, players = call.words, host.players
    if reach.is_cut(host.reach):
        return _item("cut", h.p(".name")[h.a(href="#party")[words("live.cut_for_gm")]])

    def face(sheet: Any) -> Node:
        state = "present" if players[sheet.id].device in host.reach.present else "absent"
        name = f"{sheet.name}: {words(f'live.{state}')}"
        return h.span(class_=state, title=name)[tokens.of_hero(sheet), h.span(".unseen")[name]]

    faces = [face(each) for each in call.table.characters if each.id in players]
    return _item(
        "presence", faces or (not players and parts.note(words("live.nobody_yet"))), style=""
    )


def draw(call: Call[Any]) -> Node:
    host = roles.found(call, Host)
    if host is None or host.has_ended:
        return None
    region = {"role": "group", "aria-label": call.words("live.title"), "aria-live": "polite"}
    items = list(_items(call, host))
    presence = (not items or host.players or reach.is_cut(host.reach)) and _presence(call, host)
    latest = news.draw(call, host)
    changes = latest is not None and _item("news", latest, style="")
    return h.div(".strip.gms.line", region, tabindex=0)[items, presence or None, changes]
