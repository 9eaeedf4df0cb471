"""A player's side of a round of letters."""

from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.envelope import Piece
from rulebook.sharing.live import letters
from rulebook.sharing.live.letters import MOST_DEEDS, Standing, ToGm, ToSeat, ToTable, Wish
from rulebook.sharing.live.seats import Guest
from rulebook.sharing.live.sheets import fingerprint_of
from rulebook.stored.record import OpenRoll, Throw
from rulebook.strings import Words
from rulebook.view.adventure import read_aloud
from rulebook.view.call import Call
from rulebook.view.live import news, roles
from rulebook.view.live.post import TABLE, Post

_MOST_UNCONFIRMED = 4  # sheets from the GM, whose letters grow until one is confirmed


def exchange(post: Post) -> None:
    call = post.call
    guest = _with_new_character(call, roles.guest(call))
    now = fingerprint_of(call.table, guest.character), call.campaign.number
    if now != (post.kept.sheet, post.kept.number):
        post.note(edits=post.kept.edits + 1)
        guest = replace(guest, notice="")  # it may no longer hold
    try:
        if text := post.inbox.get(TABLE):
            name = call.character.name if call.character else ""
            guest = _from_the_table(call.words, guest, letters.read(ToTable, text), name)
        if text := post.inbox.get(guest.address.gm):
            guest = _from_the_gm(post, guest, letters.read(ToSeat, text))
    except RulesError:
        guest = replace(guest, needs_update=True)
    post.note(sheet=fingerprint_of(call.table, guest.character), number=call.campaign.number)
    roles.keep(call, guest if guest.told.standing.is_over else _written(post, guest))


def _with_new_character(call: Call[Any], guest: Guest) -> Guest:
    """The first that they make after asking to."""
    claim, chosen = guest.claim, call.character
    is_making = claim and claim.wish is Wish.MAKE and chosen and chosen.id != claim.character
    if is_making and chosen and not guest.character and guest.told.standing is Standing.SEATED:
        return replace(guest, character=chosen.id)
    return guest


def _side(words: Words, throw: Throw) -> str:
    said = f"{throw.who} {words.number(throw.rolled.total)}"
    return f"{said}, {words.stored(throw.mark)}" if throw.mark else said


def in_a_line(words: Words, roll: OpenRoll) -> str:
    """Who and what, then what came of it. An attack's verdict names it well enough."""
    throw = roll.heros_throw
    if throw and roll.second_heros_throw:
        sides = (_side(words, each) for each in (throw, roll.second_heros_throw))
        return f"{words.stored(roll.title)}: {' · '.join(sides)}"
    number = roll.amount if roll.amount is not None else throw.rolled.total if throw else None
    outcome = words.stored(roll.verdict) if roll.tone != "plain" or number is None else ""
    who = throw.who if throw and throw.who not in roll.about else ""
    title = words.stored(roll.title) if roll.title and not (roll.about and outcome) else ""
    result = ", ".join(filter(None, ["" if number is None else words.number(number), outcome]))
    what = (
        roll.about
        if who and roll.about and roll.amount is None
        else " · ".join(filter(None, [roll.about, title]))
    )
    return ": ".join(filter(None, [" · ".join(filter(None, [who, what])), result]))


def _put_before(rolls: tuple[OpenRoll, ...], earlier: tuple[OpenRoll, ...]) -> tuple[OpenRoll, ...]:
    """By their place, since a new roll may be just like an old one."""
    places = range(len(rolls) + 1)
    return next(rolls[:n] for n in places if rolls[n:] == earlier[: len(rolls) - n])


def _from_the_table(words: Words, guest: Guest, letter: ToTable, name: str) -> Guest:
    """Of several new rolls, the notice tells the one by the character of this `name`."""
    if letter.serial <= guest.table.serial:
        return guest
    if letter.has_ended:
        return replace(guest, table=ToTable(), told=ToSeat(standing=Standing.ENDED))
    notice = guest.notice
    fresh = _put_before(letter.rolls, guest.table.rolls)
    if fresh or letter.rolls[:1] != guest.table.rolls[:1]:
        own = (roll for roll in fresh if roll.heros_throw and roll.heros_throw.who == name)
        notice = in_a_line(words, next(own, fresh[0])) if fresh else ""
    if letter.read_aloud != guest.table.read_aloud:
        new = [each for each in letter.read_aloud if each not in guest.table.read_aloud]
        notice = read_aloud.in_brief(words, new[0]) if new else ""
    return replace(guest, table=letter, notice=notice, needs_update=False)


def _from_the_gm(post: Post, guest: Guest, letter: ToSeat) -> Guest:
    call, sheets, before = post.call, post.sheets, guest.told
    if letter.serial <= before.serial or before.standing is Standing.ENDED:
        return guest
    notice = ""
    if letter.rules is not None:
        sheets.take_rules(sheets.parcel(letter.rules, Piece.INVITATION))
    if letter.sheet is not None:
        state = call.campaign.state()
        meeting = sheets.from_gm(sheets.parcel(letter.sheet, Piece.CHARACTER))
        notice = news.in_sentences(call, state, meeting)
        post.note(unconfirmed=post.kept.unconfirmed + 1)
    if letter.standing.is_in and not before.standing.is_in:
        roles.settle_in(call.library, call.key, call.tap)
    who = letter.character or guest.character
    is_first = who != guest.character or not post.kept.sheet
    if is_first and fingerprint_of(call.table, who):
        call.choose(who)
    if letter.refused > before.refused:
        notice = call.words.stored(f"live.cause_{letter.cause}")
    if letter.thread != before.thread and letter.thread and letter.thread[-1].by_gm:
        notice = call.words("live.gm_says", text=letter.thread[-1].text)
        guest = replace(guest, has_unread=True)
    post.note(rules=letter.held.rules)
    return replace(
        guest,
        told=replace(letter, sheet=None, rules=None),
        table=guest.table if letter.standing.is_in else ToTable(),
        character=who,
        deeds=tuple(deed for deed in guest.deeds if deed.number > letter.done),
        notice=notice or guest.notice,
        needs_update=False,
    )


def _written(post: Post, guest: Guest) -> Guest:
    told, gm = guest.told, guest.address.gm
    if confirms := post.kept.unconfirmed >= _MOST_UNCONFIRMED:
        post.note(edits=post.kept.edits + 1)
    if told.standing.is_in:
        letter = ToGm(deeds=guest.deeds[:MOST_DEEDS])
    else:
        letter = ToGm(password=guest.address.password, claim=guest.claim)
    who = guest.character if told.standing is Standing.SEATED else ""
    last = letter.deeds[-1].number if letter.deeds else guest.numbered
    if post.is_due(gm, [letter.password, letter.claim, last, who, told.is_gone, post.kept.edits]):
        post.note(unconfirmed=0)
        letter = replace(letter, held=post.sheets.held(who, post.kept.rules))
        changes = post.sheets.outgoing(who, told.held, as_gm=False)
        has_news = post.is_fresh or letter.deeds or changes is not None
        letter = replace(letter, only_confirms=confirms and not has_news)
        if not (fits := post.write(gm, replace(letter, sheet=changes))):
            post.write(gm, letter)
        return replace(guest, unsent_sheet=changes is not None, is_too_long=not fits)
    if told.heard < post.kept.serial:
        return guest
    post.outbox[gm] = None
    return replace(guest, unsent_sheet=guest.is_too_long)
