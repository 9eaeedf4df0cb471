"""What an effect does each turn, offered once its owner's turn has ended."""

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.fight_commands import TakeDue
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj.fight import strike
from rulebook.view.game import Cast
from rulebook.view.widgets import amount_pad, effects, names


def offers(words: Words, table: Table) -> Node:
    owners = {fighter.id: fighter.name for fighter in table.fighters}
    buttons = [
        parts.button(
            f"{names.in_line(owners[due.fighter])} {effects.each_turn(due.effect)}",
            f"due/{due.fighter}/{due.effect.id}",
            "due",
            due.effect.name,
        )
        for due in table.fight.due
        if due.fighter in owners
    ]
    return bool(buttons) and h.div(".chips", role="group", aria_label=words("things.due"))[buttons]


def take(call: Call[Table], fighter_id: str, effect_id: str) -> Node:
    words, name = call.words, call.table.fighter(fighter_id).name
    effect = call.table.fight.due_from(fighter_id, effect_id).effect
    title = "tracking.healing" if effect.heals else "tracking.damage"
    amount, card = amount_pad.taken(call, "due", effect.each_turn, title, name)
    table = call.do(TakeDue(fighter_id, effect_id, amount), f"{effect.name} · {name}")
    call.announce(Cast(at=(fighter_id,), amount=amount))
    return [
        h.p(".whose.line")[f"{words(title)}: {words.number(amount)} · ", h.bdi[effect.name]],
        offers(words, table) or (card and h.div(".in-brief")[card]),
        parts.note(strike.hp_left(words, table.fighter(fighter_id))),
    ]
