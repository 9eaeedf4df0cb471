"""Who is on the clock: whether they have acted, their effects and their counters."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Extra
from rulebook.systems.three_d6.clock_commands import RemoveExtra
from rulebook.systems.three_d6.npc_commands import AddNpc, PutOnClock
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.three_d6 import quick_npc, unfolded
from rulebook.view.three_d6.sheet import tracking
from rulebook.view.three_d6.unfolded import Unfolded
from rulebook.view.widgets import icons, instruments, tokens
from rulebook.view.widgets.icons import Icon

_COUNTER = Markup('<span class="count"><bdi>%s</bdi> <b>%s</b></span>')


def _add_npc(call: Call[Table]) -> None:
    npc = quick_npc.typed(call)
    call.do(AddNpc(npc))
    call.do(PutOnClock(npc.id), npc.name, what="commands.AddNpc")


def _bring(call: Call[Table], npc_id: str) -> None:
    name = roster.find(call.table.npcs, npc_id).name
    call.do(PutOnClock(npc_id), name)


def _take_off(call: Call[Table], actor_id: str) -> None:
    actor = roster.find(call.table.actors, actor_id)
    command = RemoveExtra(actor.id) if isinstance(actor, Extra) else PutOnClock(actor.id, on=False)
    call.do(command, actor.name, what="commands.RemoveExtra")


@lru_cache(maxsize=512)
def _row(
    words: Words, actor: Character | Extra, acted: bool | None, *, is_npc: bool, is_open: bool
) -> Markup:
    """Out of combat nobody has `acted` or not, and the whole row opens."""
    tracked = isinstance(actor, Character) and [
        tracking.tags(words, actor.effects),
        [[" ", _COUNTER % (c.name, words.number(c.value))] for c in actor.counters],
    ]
    about: Node = [
        tokens.of_hero(actor)
        if isinstance(actor, Character) and not is_npc
        else tokens.of_npc(actor.name, is_enemy=False),
        h.span(".name")[
            h.bdi[actor.name or "?"], " ", h.small[is_npc and [words("3d6.npc"), " "], tracked]
        ],
    ]
    opener = {"name": "action", "value": f"open/{actor.id}", "aria-expanded": str(is_open).lower()}
    if acted is None:
        return Markup(h.button(".line", opener)[about, icons.drawn(Icon.NEXT)])
    # The id keeps the page from turning the one kind of button into the other, under a finger.
    tick = h.button(
        ".line.tick",
        id=f"tick-{actor.id}",
        name="action",
        value=f"tick/{actor.id}/{int(not acted)}",
        aria_pressed=str(acted).lower(),
    )
    label = words("3d6.tracked", name=actor.name)
    return parts.rendered(
        tick[about], h.button(".quiet", opener, aria_label=label)[icons.drawn(Icon.MORE)]
    )


def rows(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    opened, acted = call.state(Unfolded).who, set(table.clock.acted)
    in_combat, shown = table.clock.moment is not None, []
    for index, actor in enumerate(table.actors):
        is_npc, is_open = index >= len(table.characters), actor.id == opened
        has_acted = actor.id in acted if in_combat else None
        row = _row(words, actor, has_acted, is_npc=is_npc, is_open=is_open)
        if is_open:
            row += Markup(_details(call, actor, is_npc=is_npc))
        shown.append(Markup('<li id="clock-%s">%s</li>') % (actor.id, row))
    return h.ul(".lines.cast")[Markup().join(shown)]


def _details(call: Call[Table], actor: Character | Extra, *, is_npc: bool) -> h.Element:
    take_off = parts.button(call.words("3d6.take_off"), f"unextra/{actor.id}", "quiet")
    return h.div(".tracked", data_show=call.scroll_to == actor.id)[
        isinstance(actor, Character) and tracking.draw(call, actor),
        parts.buttons(is_npc and take_off),
    ]


def adder(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    away = [npc for npc in table.npcs if npc.id not in table.clock.present]
    return instruments.popup(
        f"{call.uid}-npc",
        words("3d6.plus_npc"),
        h.div(".chips")[[parts.button(f"+ {npc.name}", f"bring/{npc.id}") for npc in away]],
        h.p(".subtitle")[words("3d6.new_npc")],
        quick_npc.form(call),
    )


ACTIONS: dict[str, Action[Table]] = {
    quick_npc.VERB: _add_npc,
    "bring": takes(_bring, str),
    "unextra": takes(_take_off, str),
    "open": takes(unfolded.toggle, str),
    **tracking.ACTIONS,
}
