"""The turn under way: its main buttons, its reminders, and the rest of it one step in."""

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.commands import require
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.attack_odds import chance_to_land
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight_commands import NextTurn
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.systems.ddj.turn_commands import MarkPart, SwapGear
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.fight import due, order, panels, strike
from rulebook.view.ddj.fight.panels import Panel, key
from rulebook.view.widgets import names, real_dice
from rulebook.view.widgets.icons import Icon


def mark(call: Call[Table], part: Part, spent: int) -> None:
    call.do(MarkPart(part, bool(spent)), call.words(f"ddj.part_{part}"))


def swap(call: Call[Table], weapon_id: str) -> Node:
    words, before = call.words, call.table
    call.do(SwapGear(weapon_id), before.actor.name)
    panels.show(call)
    said = "ddj.turn_swapped" if before.fight.turn.allows_swap else "ddj.overridden"
    return [h.p[words("ddj.swap_done", name=before.actor.name)], parts.note(words(said))]


def end(call: Call[Table]) -> Node:
    before = call.table
    call.do(NextTurn(), before.actor.name)
    return moved_on(call, before)


def moved_on(call: Call[Table], before: Table) -> Node:
    """However the turn has gone to someone else: whose it is, and what the last one left."""
    words, table = call.words, call.table
    panels.follow_turn(call)
    real_dice.clear(call)  # it was the last fighter's roll
    spared = before.fight.damage_is_open and before.target
    unrolled = parts.note(words("fight.damage_unrolled", name=spared.name)) if spared else None
    return [reminders(words, table), effects_ended(words, before, table), unrolled]


def effects_ended(words: Words, before: Table, after: Table) -> Node:
    now = {fighter.id: fighter.effects for fighter in after.fighters}
    ended = [
        f"{names.in_line(effect.name)} ({names.in_line(old.name)})"
        for old in before.fighters
        for effect in old.effects
        if old.id in now and all(effect.id != left.id for left in now[old.id])
    ]
    return bool(ended) and parts.note(words("fight.effects_ended", effects=", ".join(ended)))


def enter(call: Call[Table], actor_id: str, target_id: str, weapon_id: str) -> Node:
    """Enter once the attack is made: a number is another attack, and none ends the turn."""
    require(actor_id == call.table.fight.current)
    call.scroll_to = actor_id
    is_typed = real_dice.hold_something(call)
    return strike.attack(call, actor_id, target_id, weapon_id) if is_typed else end(call)


def headline(words: Words, table: Table) -> str:
    return words("ddj.whose_turn", round=table.fight.round, name=table.actor.name)


def reminders(words: Words, table: Table) -> Node:
    """What the GM must not forget in this turn."""
    actor, fight = table.actor, table.fight

    def reminder(name: str, countdown: int | None, *, is_fresh: bool) -> Node:
        left = countdown and words("fight.rounds_left", count=countdown)
        when = words("fight.last_turn") if countdown == 1 and not is_fresh else left
        return [h.span(".effect")[h.bdi[name], when and f": {when}"], " "]

    effects = [
        reminder(effect.name, effect.countdown, is_fresh=effect.id in fight.fresh_effects)
        for effect in actor.effects
    ]
    typing = parts.button(words("fight.type_initiative"), f"panel/{Panel.INITIATIVE}", "quiet")
    return [
        h.p(".whose.line")[order.token(table, actor), words("fight.turn_of", name=actor.name)],
        due.offers(words, table),
        bool(effects) and h.p(".reminders")[effects],
        not actor.hp and parts.note(words("ddj.at_zero", name=actor.name)),
        fight.turn.swapped_gear and parts.note(words("ddj.turn_swapped")),
        fight.nobody_has_acted
        and [
            parts.buttons(typing),
            bool(fight.unclaimed) and parts.note(words("fight.spoils_wait")),
        ],
    ]


def aimed_at(table: Table) -> Fighter | None:
    """Whom the first button would attack."""
    fight = table.fight
    is_won = table.enemies_are_down and not (fight.aimed_at or fight.damage_is_open)
    return table.target if fight.round and not is_won else None


def _first_button(words: Words, table: Table, target: Fighter | None) -> tuple[str, bool, Node]:
    """Its action, whether that is the likeliest next tap, and the button."""
    made = table.exchange
    if made and made.damage_is_open:
        caption, action, small = words("ddj.damage"), "step/damage", made.attack.damage_formula
        return action, True, parts.button(caption, action, "primary", small, **key("a"))
    if target is None:
        likely = not table.is_fighting
        return "", likely, parts.button(words("ddj.end_fight"), "end", "primary" * likely)
    action, likely = f"attack/{strike.on_screen(table, target)}", table.expects_attack_on(target)
    weapon = table.weapon.name or words("ddj.attack_now")
    chance = words.percent(chance_to_land(table.attack_on(target), dodging=False))
    small = f"→ {names.in_line(target.name)} · {chance}"
    return action, likely, parts.button(weapon, action, "primary" * likely, small, **key("a"))


def controls(call: Call[Table], target: Fighter | None) -> Node:
    words, table, panel = call.words, call.table, panels.opened(call)
    action, likely, first = _first_button(words, table, target)
    may_dodge = table.exchange is not None and table.exchange.is_open(Step.DODGE)
    on_enter = action if likely else action.replace("attack/", "enter/", 1) or "next"
    # An amount has its own field, and a second one beside it would go to the next attack.
    is_typed = real_dice.are_out(call) and not panel.ticks_fighters
    if panel is Panel.FIGHTER:
        on_enter = ""  # the number may be for one of their checks
    picks_weapon = target is not None and strike.offers_weapons(table)
    is_crowded = picks_weapon or may_dodge
    return [
        h.div(".typed", data_letters_are_keys=True, data_key=is_typed and "t")[
            is_typed and real_dice.row(call, on_enter),
            on_enter.startswith("enter/") and parts.button("", on_enter, hidden=True),
        ],
        h.div(".extras.spanning")[
            target is not None and picks_weapon and strike.weapon_choice(call, target),
            may_dodge and parts.button(words("ddj.dodge"), "step/dodge", **key("d")),
            panels.button(call, words("fight.change_hp"), Panel.WOUND, **key("h")),
            real_dice.switch(call, Icon.DICE if is_crowded else None, remembered=True),
            panels.more(call),
        ],
        h.div(".steps.spanning")[
            first, parts.button(words("fight.next"), "next", "primary" * (not likely), **key("n"))
        ],
    ]


def reroll_button(words: Words, table: Table) -> Node:
    made = table.exchange
    if made is None or not made.is_open(Step.REROLL):
        return None
    caption = words("ddj.reroll_dodge" if made.dodge_face else "ddj.reroll")
    return parts.button(caption, f"step/{Step.REROLL}", data_icon=Icon.REROLL, **key("r"))


def in_detail(call: Call[Table], target: Fighter | None) -> Node:
    """What else the turn can be spent on, and the odds of its attack."""
    words, table = call.words, call.table
    spent = [
        parts.button(
            words(f"ddj.part_{part}"),
            f"part/{part}/{int(part not in table.fight.turn.spent)}",
            "tick",
            aria_pressed=str(part in table.fight.turn.spent).lower(),
        )
        for part in Part
    ]
    swaps = [
        parts.button(words("ddj.swap_to", name=stowed.name), f"swap/{stowed.id}")
        for stowed in table.actor.weapons
        if not stowed.in_hand
    ]
    return [
        h.p(".heading")[words("fight.turn_of", name=table.actor.name)],
        parts.buttons(
            swaps, parts.button(words("ddj.swap_other" if swaps else "fight.swap"), "swap/")
        ),
        parts.note(words("fight.swap_costs")),
        h.div(".chips.pairs", role="group", aria_label=words("ddj.spent"))[spent],
        target is not None
        and [
            not strike.offers_weapons(table) and strike.weapon_choice(call, target),
            h.p(".subtitle")[names.aimed(common.weapon_caption(table.weapon)(words), target.name)],
            strike.odds(call, target),
        ],
    ]
