"""The roll log, in the reader's language: a line for each event, which opens on its cards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast
from zlib import crc32

import htpy as h
from markupsafe import Markup

from rulebook.stored.campaign import T
from rulebook.stored.log import Entry, read_entry
from rulebook.stored.record import UNTOLD, Record, Tone
from rulebook.strings import Words, is_known
from rulebook.view import cards, parts
from rulebook.view.call import Call, Logged
from rulebook.view.events import NOT_COUNTED, Links, last_word
from rulebook.view.game import games
from rulebook.view.widgets import names, tokens
from rulebook.view.widgets.icons import Icon

_SUMMARY = Markup('<summary data-leaves="%s" data-follows="%s">%s</summary>')
_LINE = Markup('%s<span class="what">%s%s</span> <b>%s</b> <strong class="%s">%s</strong>')
_WHO = Markup('<span class="who">%s · </span>')
_ICON = Markup('<i data-icon="%s"></i>')
_ASIDE = Markup(" <small>%s</small>")
_BEFORE_A_NAMES_NUMBER = re.compile(r" (?=\d+</bdi>)")
_ENEMY, _ALLY = "enemy", "ally"  # in a record's token, in place of a hero's colour


def finish(call: Call[T], tap: str = "") -> None:
    """Give the call's rolls their tokens and lines. Rolls worked out ahead have no tap yet."""
    shared = tap if len(call.effects.rolls) > 1 else ""
    for place, logged in enumerate(call.effects.rolls):
        record = replace(logged.record, token=_token_of(call, _roller(logged.record)))
        line = _summary(_links(record, shared), _line(call.words, [record]))
        call.effects.rolls[place] = Logged(record, logged.html, line)


def drawn(words: Words, text: str) -> tuple[Markup, Markup]:
    """A stored roll's line and card."""
    entry = read_entry(text)
    if entry is None:
        return _summary(Links(), words("ui.entry_unreadable")), Markup()
    links = _links(entry.record, entry.tap)
    if entry.undone:  # the step made in its place belongs to the same event
        links = Links(links.leaves + links.follows, links.follows)
    undone = entry.undone and h.p(".undone")[words("ui.undone")]
    card = parts.rendered(undone, cards.card(words, entry.record))
    return _summary(links, _event(words, [entry])), card


def event_line(words: Words, texts: Iterable[str]) -> Markup:
    """For the rolls of one event, oldest first."""
    return _event(words, list(filter(None, map(read_entry, texts))))


def entry_text(words: Words, entry: Entry | None) -> str:
    """For a chat. What the GM took back is the GM's alone again."""
    if entry is None:
        return words("ui.entry_unreadable")
    record = entry.record
    if entry.undone and record.for_players:
        record = replace(record, for_players=UNTOLD)
    undone = f" ({words('ui.undone')})" if entry.undone else ""
    return f"{entry.number}. {cards.for_a_chat(words, record)}{undone}"


def _roller(record: Record) -> str:
    return record.throws[0].who if record.throws else ""


def _token_of(call: Call[T], name: str) -> str:
    if not name:
        return ""
    hero = next((each for each in call.table.characters if each.name == name), None)
    if hasattr(hero, "emblem"):  # an author's game may have none
        face = cast("tokens.Face", hero)
        return f"{tokens.colour_of(face)} {face.emblem}".strip()
    if hero or not call.tool.is_gms:
        return ""
    return _ENEMY if games()[call.game].is_enemy(call.table, name) else _ALLY


def _token(record: Record) -> Markup:
    name, (colour, _, emblem) = _roller(record), record.token.partition(" ")
    if not name:
        return _ICON % (Icon.DICE if record.throws else Icon.HEALTH)
    if colour in (_ENEMY, _ALLY):
        return tokens.of_npc(name, is_enemy=colour == _ENEMY)
    return tokens.drawn(name, colour if colour in tokens.COLOURS else "slate", emblem)


def _game_of(record: Record) -> str:
    return record.title.partition(".")[0]


def _links(record: Record, tap: str) -> Links:
    """Besides what a game joins, one tap's rolls of one kind are an event, such as initiative."""
    if record.verdict == NOT_COUNTED:
        return Links()
    game = games().get(_game_of(record))
    own = game.links(record) if game else Links()
    together = (f"{tap} {record.title}",) if tap and record.title else ()
    return Links(own.leaves + together, own.follows + together)


def _summary(links: Links, line: str) -> Markup:
    leaves, follows = (
        " ".join(f"{crc32(key.encode(errors='replace')):x}" for key in keys) for keys in links
    )
    return _SUMMARY % (leaves, follows, line)


def _event(words: Words, entries: Sequence[Entry]) -> Markup:
    standing = [entry for entry in entries if not entry.undone]
    told = standing or entries
    records = [entry.record for entry in told]
    undone = "" if standing else words("ui.undone")
    if len(told) > 1 and len({(entry.tap, entry.record.title) for entry in told}) == 1:
        return _line_for_many(words, records, undone)
    partly = words("log.partly_undone") if standing and entries[-1].undone else ""
    return _line(words, records, undone, partly)


def _line(words: Words, records: Sequence[Record], undone: str = "", aside: str = "") -> Markup:
    if records[-1].verdict == NOT_COUNTED:
        undone = words(NOT_COUNTED)
    game = games().get(_game_of(records[-1]))
    record = game.gist(records) if game else last_word(records)
    what = Markup(" · ").join(cards.title(words, record))
    totals = [cards.total(throw) for throw in record.throws]
    if not totals:
        totals = [words.number(figure.value) for figure in record.figures]
    elif record.figures:
        what += f", {cards.figures(words, record)}"
    if record.throws and not record.title and not record.throws[0].who:
        formula = cards.notation(record.throws[0].rolled.formula)
        what = Markup(" · ").join(filter(None, [what, formula]))
    rollers = Markup(" → ").join(cards.isolate(t.who) for t in record.throws if t.who)
    if len(record.throws) > 1 and rollers:
        what = what + " · " + rollers if record.title else rollers + (what and _ASIDE % what)
        rollers = Markup()
    return _LINE % (
        _token(record),
        _with_whole_names((rollers and _WHO % rollers) + what),
        aside and _ASIDE % aside,
        " : ".join(totals),
        "undone" if undone else record.tone,
        undone or _verdict(words, record),
    )


def _with_whole_names(line: Markup) -> Markup:
    """Goblin 3 doesn't wrap before its number."""
    return Markup(_BEFORE_A_NAMES_NUMBER.sub("\N{NO-BREAK SPACE}", line))


def _verdict(words: Words, record: Record) -> str:
    """In a word, where a card has a sentence."""
    brief = f"log.{record.verdict}"
    if len(record.throws) > 1 and not record.verdict:  # the winner's throw has the only mark
        winners = [throw.who for throw in record.throws if throw.mark and throw.who]
        return Markup(" ").join("✓ " + cards.isolate(who) for who in winners)
    return words(brief) if is_known(brief) else cards.verdict(words, record)


def _line_for_many(words: Words, records: Sequence[Record], undone: str) -> Markup:
    first, labels = records[0], [record.label.split(" · ") for record in records]
    shared = " · ".join(part for part in labels[0] if all(part in label for label in labels))
    made_it = [_roller(record) for record in records if record.tone is Tone.SUCCESS]
    is_judged = any(record.tone is not Tone.PLAIN for record in records)
    score = words("log.so_many_of", some=len(made_it), all=len(records))
    return _LINE % (
        _ICON % Icon.PARTY,
        Markup(" · ").join(cards.title(words, replace(first, label=shared))),
        _ASIDE % words("log.made_it", names=names.in_brief(made_it)) if made_it else "",
        score if is_judged else words("log.rolls", count=len(records)),
        "undone" if undone else Tone.PLAIN,
        undone,
    )
