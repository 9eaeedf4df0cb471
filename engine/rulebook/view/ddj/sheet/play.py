"""The Play tab: every usual roll under the thumb."""

from dataclasses import replace
from fractions import Fraction

import htpy as h
from htpy import Node

from rulebook.systems.ddj import attack_odds, checks, stand_ins
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.sheet import growth, lists, next_roll
from rulebook.view.ddj.sheet.next_roll import Terms
from rulebook.view.ddj.sheet.views import View
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import counters, instruments, real_dice


class Buttons:
    """Each shows the numbers that it will roll with, and its chance once there is a target."""

    def __init__(self, call: Call[Table], character: Character) -> None:
        self.words, self.house, self.character = call.words, call.table.house, character
        self.terms, self._rolls_ahead = Terms(call), call.rolls_ahead
        # A second tap is not the same roll once the first has used something up.
        self.repeats = not (self.terms.is_one_off or real_dice.are_out(call))

    def _button(
        self, caption: str, verb: str, small: str, *, ahead: bool, **more: str | bool
    ) -> Node:
        kind, _, rest = verb.partition("/")
        action = "/".join(filter(None, [kind, self.character.id, rest]))
        more["data_ahead"] = ahead and self._rolls_ahead(action)
        return parts.button(self.words(caption), action, "", small, repeats=self.repeats, **more)

    def _small(self, modifier: int, chance: Fraction | None) -> str:
        signed = self.words.signed(modifier)
        return signed if chance is None else f"{signed} ({self.words.percent(chance)})"

    def check(self, preset: str) -> Node:
        told, modifier = self.terms, modifier_for(self.character, preset) + self.terms.once
        chance = None
        if told.difficulty is not None and preset not in checks.CONTESTS:
            sides = checks.sides_for(preset, told.sides)
            chance = checks.check_chance(modifier, told.difficulty, sides)
        small, ahead = self._small(modifier, chance), preset in tuple(Stat)
        return self._button(
            f"ddj.{preset}", f"check/{preset}", small, data_check=preset, ahead=ahead
        )

    def dodge(self) -> Node:
        modifier = stand_ins.dodge_modifier(self.character, self.house) + self.terms.once
        total = self.terms.attack_total
        chance = None if total is None else attack_odds.chance_to_dodge(modifier, total)
        return self._button("ddj.dodge", "dodge", self._small(modifier, chance), ahead=True)

    def initiative(self) -> Node:
        return self._button("ddj.initiative", "initiative", checks.MAIN_DIE, ahead=True)

    def attack(self, weapon: Weapon, *, is_main: bool = True) -> Node:
        words, character, told = self.words, self.character, self.terms
        attack = stand_ins.attack_by(character, weapon, self.house, told.armour)
        modifier, chance = attack.dexterity + told.once, None
        if told.armour is not None:
            aimed = replace(attack, dexterity=modifier)
            chance = attack_odds.chance_to_land(aimed, dodging=False)
        dice = f"{attack.damage_formula}{told.once:+}" if told.once else attack.damage_formula
        name, mark = lists.weapon_name(words, weapon), is_main and weapon.id
        return h.div(".attack", role="group", aria_label=name)[
            h.bdi[name],
            self._button(
                "sheet.to_hit",
                f"hit/{weapon.id}",
                self._small(modifier, chance),
                data_hit=mark,
                ahead=is_main,
            ),
            self._button(
                "ddj.damage", f"damage/{weapon.id}", dice, data_damage=mark, ahead=is_main
            ),
        ]


def _stats(buttons: Buttons) -> Node:
    odds = {"with-odds": buttons.terms.difficulty is not None}
    return h.div(class_=["row stats rolling", odds])[[buttons.check(stat.value) for stat in Stat]]


def _more(call: Call[Table], buttons: Buttons, *, with_hands: bool) -> Node:
    words, told = call.words, buttons.terms
    one_off = told.is_one_off and h.small[common.formula(words, told.sides, told.once)]
    named = [buttons.check(preset) for preset in (*checks.NAMED_CHECKS, *checks.CONTESTS)]
    return instruments.popup(
        f"{call.uid}-more",
        h.span[words("sheet.more"), " ", one_off],
        h.p(".subtitle")[words("sheet.next_roll")],
        h.div(".fields.one-off", data_enter=f"view/{View.PLAY}")[
            [call.show(field) for field in (next_roll.ONCE, next_roll.DIE, next_roll.ATTACK_TOTAL)],
            own_sheet.button(words("sheet.done"), View.PLAY, "primary"),
        ],
        h.div(".chips.pairs.rolls")[named],
        with_hands and h.div(".rolling")[buttons.attack(BARE_HANDS, is_main=False)],
    )


def draw(call: Call[Table], character: Character) -> Node:
    words, buttons = call.words, Buttons(call, character)
    *ready, _ = character.usable_weapons
    stowed = [w for w in character.weapons if not (w.in_hand or character.is_suspended(w))]
    waiting, problem = growth.waiting(words, character), buttons.terms.problem
    return [
        h.div(".leaf.rolling", id=f"{call.uid}-play")[
            problem is not None
            and not call.refusal
            and h.p(".mistake")[problem.message(words.language)],
            [buttons.attack(weapon) for weapon in ready or [BARE_HANDS]],
            waiting and own_sheet.tab_button(waiting, View.LEVEL, "waiting"),
            [
                h.div(".attack")[
                    h.bdi[lists.weapon_name(words, weapon)],
                    lists.swap_button(words, character.id, weapon.id, "sheet.draw"),
                ]
                for weapon in stowed
            ],
            [
                h.div(".attack")[h.bdi[entry.name], h.span(".note")[words("sheet.awaits")]]
                for entry in character.awaiting_gm
                if entry.kind is Kind.WEAPON and entry.name
            ],
            lists.formula_buttons(call, character, repeats=buttons.repeats),
            counters.draw(call, character.id, character.counters, editing=False),
            real_dice.fold(call, real_dice.row(call, ""), parts.note(words("sheet.then_tap"))),
        ],
        h.div(".row.told")[
            next_roll.picker(call, next_roll.DIFFICULTY),
            next_roll.picker(call, next_roll.TARGET_AP),
        ],
        _stats(buttons),
        h.div(".row.moves.rolling")[
            buttons.dodge(), buttons.initiative(), _more(call, buttons, with_hands=bool(ready))
        ],
    ]
