"""The house rules' switches. They show the table's rules, and a tap saves that one rule."""

import htpy as h
from htpy import Node

from rulebook.systems.ddj.attack import HouseRules
from rulebook.systems.ddj.house_commands import HouseRule, SetHouseRule
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.fields import Switch

SWITCHES = {
    rule: Switch(rule.value, f"ddj.{rule}", remembered=False, action=f"house/{rule}")
    for rule in HouseRule
}


def supplied(table: Table) -> dict[str, str]:
    return {rule.value: "on" if rule.holds_at(table) else "" for rule in HouseRule}


def on_screen(call: Call[Table]) -> HouseRules:
    """The table's, unless a link has brought its own."""
    return HouseRules(**{switch.name: call[switch] for switch in SWITCHES.values()})


def _save(call: Call[Table], *rules: HouseRule) -> None:
    subject = call.words(SWITCHES[rules[0]].label) if len(rules) == 1 else ""
    for rule in rules:
        call.do(SetHouseRule(rule, call[SWITCHES[rule]]), subject)


def save_one(call: Call[Table], rule: HouseRule) -> None:
    _save(call, rule)


TOOL_ACTIONS: dict[str, Action[Table]] = {
    "house": takes(save_one, HouseRule),
    "adopt": lambda call: _save(call, *HouseRule),
}


def _fold(call: Call[Table], *content: Node, opened: bool = False) -> Node:
    title = call.words("ddj.house_rules")
    return parts.fold(title, *content, opened=opened, uid=f"{call.uid}-house")


def tool_switches(call: Call[Table]) -> Node:
    """A link's rules stay in sight, and are saved only when the reader says so."""
    linked = any(map(call.is_overridden, SWITCHES.values()))
    adopt = linked and parts.button(call.words("ddj.adopt_rules"), "adopt")
    switches = parts.fields(call, *SWITCHES.values())
    return switches and _fold(call, switches, parts.buttons(adopt), opened=linked)


def table_switches(call: Call[Table]) -> Node:
    """Always as saved, whatever the form last held."""
    saved = supplied(call.table)
    return _fold(
        call,
        h.div(".fields")[
            [common.saved_field(call, switch, saved[switch.name]) for switch in SWITCHES.values()]
        ],
    )
