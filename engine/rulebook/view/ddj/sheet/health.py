"""The top of the sheet in play: HP, AP and effects."""

from functools import partial

import htpy as h
from htpy import Node

from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.effect_actions import EACH_TURN, EFFECTS
from rulebook.view.game import Cast
from rulebook.view.widgets import amount_pad, effects, icons, instruments, tokens
from rulebook.view.widgets.icons import Icon


def _uid(call: Call[Table], character: Character, name: str) -> str:
    """Each character's pop-up is another one, so it closes if another tab picks someone else."""
    return f"{call.uid}-{character.id}-{name}"


def _title(caption: str, character: Character) -> Node:
    return h.p(".subtitle")[caption, " · ", h.bdi[character.name]]


def _pad(call: Call[Table], character: Character, verb: str, icon: Icon | None = None) -> Node:
    caption = call.words(f"sheet.{verb}")
    return instruments.popup(
        _uid(call, character, verb),
        icons.named(icon, caption) if icon else caption,
        _title(caption, character),
        amount_pad.draw(call, f"{verb}/{character.id}", caption),
        style=verb,
        data_wound=verb == "wound",
        data_heal=verb == "heal",
    )


def _effects(call: Call[Table], character: Character, caption: Node) -> Node:
    return instruments.popup(
        _uid(call, character, "effects"),
        caption,
        _title(call.words("tracking.effects"), character),
        effects.chips(call.words, character.id, character.effects),
        effects.form(call, character.id, more=EACH_TURN),
        style="affected",
    )


def draw(call: Call[Table], character: Character) -> Node:
    words, hp, max_hp = call.words, character.hp, character.max_hp
    over = hp > max_hp and [" ", h.small[words("sheet.over_maximum")]]
    add = [icons.drawn(Icon.ADD), words("tracking.effect")]
    return h.div(".hero")[
        tokens.portrait(call, character),
        h.span(data_hp=hp)[h.b(".numeral")[hp], h.span[f"/{max_hp} HP"], over],
        _pad(call, character, "wound", Icon.SUBTRACT),
        _pad(call, character, "heal", Icon.ADD),
        instruments.hp_bar(hp, max_hp),
        _effects(call, character, effects.tags(character.effects) or add),
        instruments.shield(character.armour),
    ]


def buttons(call: Call[Table], character: Character) -> Node:
    """In words, for a screen that shows the HP elsewhere."""
    return h.div(".evenly")[
        _pad(call, character, "wound"),
        _pad(call, character, "heal"),
        _effects(call, character, call.words("tracking.effects")),
    ]


def _change_hp(verb: str, call: Call[Table], character_id: str, key: str) -> Node:
    words, before = call.words, call.table.character(character_id)
    heals = verb == "heal"
    title = "tracking.healing" if heals else "tracking.damage"
    amount, card = amount_pad.taken(call, verb, key, title, before.name)
    command = (Heal if heals else Wound)((before.id,), amount)
    table = call.do(command, f"{words.number(amount)} · {before.name}")
    call.announce(Cast(at=(before.id,), amount=amount))
    hp = table.character(character_id).hp
    said = f"{words(title)} {words.number(amount)}: {before.hp} → {hp} HP"
    at_zero = not hp and parts.note(words("ddj.at_zero", name=before.name))
    return [card, h.p(".headline")[said, " · ", h.bdi[before.name]], at_zero]


ACTIONS: dict[str, Action[Table]] = {
    "wound": takes(partial(_change_hp, "wound"), str, str),
    "heal": takes(partial(_change_hp, "heal"), str, str),
    **EFFECTS.by_verb,
}
