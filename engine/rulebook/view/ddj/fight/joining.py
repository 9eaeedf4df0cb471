"""Who joins a fight: a prepared encounter, the party, prepared NPCs, or a pack made up at once."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.attack import ARMOUR, DamageKind
from rulebook.systems.ddj.character import HP, Weapon
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import BringParty
from rulebook.systems.ddj.prepare_commands import BringPack
from rulebook.systems.ddj.prepared import PACK_SIZE, Npc
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import exchange, packs, sample
from rulebook.view.ddj.fight import panels, starting
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.fields import BareNumber, Number, Switch, Text
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon

_MODEL = sample.enemy("", "")
_ENEMY = Text("enemy", "ddj.enemy", longest=AtMost(80), hint="ddj.enemy_hint", remembered=False)
_COUNT = Number("count", "ddj.how_many", "1", allowed=PACK_SIZE, remembered=False)
_HP = BareNumber("enemy_hp", "ddj.hp", str(_MODEL.hp), allowed=Range(1, HP.high))
_AP = BareNumber("enemy_ap", "ddj.ap", str(_MODEL.armour), allowed=ARMOUR)
_DEXTERITY = BareNumber("enemy_dexterity", "ddj.dexterity", str(_MODEL.dexterity), allowed=MODIFIER)
_STRENGTH = BareNumber("enemy_strength", "ddj.strength", str(_MODEL.strength), allowed=MODIFIER)
_DICE = replace(exchange.DICE, default=sample.DICE)
_AMBUSH = Switch("ambush", "ddj.they_ambush", remembered=False)
_HIDDEN = Switch("hidden", "fight.hidden", remembered=False)
_ALLIED = Switch("allied", "ddj.they_are_allies", remembered=False)


def _named(call: Call[Table]) -> packs.Named:
    with _ENEMY.at_fault():
        text = call[_ENEMY]
        if not text:
            return packs.Named(call.words("ddj.enemy_default"), None, None)
        return packs.one(text, call.table.bestiary)


def _made_up(call: Call[Table], name: str) -> Npc:
    kind = DamageKind(call[exchange.KIND])
    weapon = Weapon("own", "", kind, exchange.weapon_dice(call, kind, _DICE))
    return Npc(
        "", name, call[_HP], call[_HP], call[_AP], call[_STRENGTH], call[_DEXTERITY], (weapon,)
    )


def _bring(call: Call[Table], npc: Npc, size: int) -> None:
    side = Side.PARTY if call[_ALLIED] else Side.ENEMY
    bring = BringPack(npc, size, call.new_id(), side, call[_AMBUSH], call[_HIDDEN])
    what = "ddj.allies_added" if side is Side.PARTY else ""
    starting.do(call, bring, starting.pack_title(npc.name, size), what=what)


def _add_typed(call: Call[Table]) -> None:
    name, size, known = _named(call)
    if size and call[_COUNT] not in (1, size):
        raise RulesError("two_counts", named=size, counted=call[_COUNT])
    _bring(call, known or _made_up(call, name), size or call[_COUNT])
    panels.show(call)


def _add_prepared(call: Call[Table], npc_id: str) -> None:
    """The panel stays open for one more."""
    _bring(call, roster.find(call.table.bestiary, npc_id), 1)
    panels.show(call, Panel.ADD)


def _add_party(call: Call[Table]) -> None:
    starting.do(call, BringParty())
    panels.show(call, Panel.NONE if call.table.fight.npcs else Panel.ADD)


def _begin(call: Call[Table], encounter_id: str, joining: int) -> None:
    starting.begin(call, encounter_id, joining)
    panels.follow_turn(call)


def encounters(call: Call[Table], first: str = "") -> Node:
    """`first` is the style of the first one's button."""
    words, joining = call.words, bool(call.table.fight.round)
    begun = call.table.fight.encounters
    rows = [
        h.li(".line")[
            icons.drawn(Icon.FIGHT),
            h.span(".name")[
                h.bdi[starting.title(each)], " ", h.small[starting.summary(words, each)]
            ],
            starting.button(
                words, each, "" if index else first, joining=joining, again=each.id in begun
            ),
        ]
        for index, each in enumerate(each for each in call.table.encounters if each.packs)
    ]
    return bool(rows) and [
        h.p(".heading")[words("fields.encounters")],
        h.div(".plate")[h.ul(".lines.encounters")[rows]],
    ]


def party_button(call: Call[Table]) -> Node:
    return bool(call.table.bystanders) and parts.button(call.words("ddj.add_party"), "party")


def panel(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    try:
        known = _named(call).known
    except RulesError:
        known = None  # the button will say why
    numbers = _HP, _AP, _DEXTERITY, _STRENGTH
    weapon = (replace(f, hidden=bool(known)) for f in (exchange.KIND, _DICE))
    prepared = [parts.button(f"+ {npc.name}", f"bring/{npc.id}") for npc in table.bestiary]
    about = words("fight.as_prepared", name=known.name) if known else words("ddj.enemy_samples")
    return [
        parts.buttons(party_button(call)),
        parts.fields(call, _AMBUSH, _ALLIED, _HIDDEN),
        h.div(".chips")[prepared],
        h.div(".pack-form.plate.stat-block", data_enter="enemies")[
            h.div(".entry")[call.show(_ENEMY), parts.button(words("tracking.add"), "enemies")],
            h.div(".scores", style="--count:4", hidden=bool(known))[map(call.show, numbers)],
            parts.fields(call, _COUNT, *weapon),
            parts.note(about),
        ],
        encounters(call),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "party": _add_party,
    "enemies": _add_typed,
    "bring": takes(_add_prepared, str),
    "begin": takes(_begin, str, int),
}
