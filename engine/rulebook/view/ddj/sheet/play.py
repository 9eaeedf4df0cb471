"""The Play tab: every usual roll under the thumb."""

from dataclasses import replace
from fractions import Fraction

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import plus
from rulebook.strings import Words
from rulebook.systems.ddj import attack_odds, checks, stand_ins
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.sheet import growth, lists, next_roll, stage, using
from rulebook.view.ddj.sheet.next_roll import NextRoll
from rulebook.view.ddj.sheet.views import View
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import counters, icons, instruments, real_dice
from rulebook.view.widgets.icons import Icon

_TILE = Markup("<span>%s</span> <b>%s</b>")


class Buttons:
    """Each shows the numbers that it will roll with, and its chance once there is a target."""

    def __init__(self, call: Call[Table], character: Character) -> None:
        self.words, self.house, self.character = call.words, call.table.house, character
        self.next_roll, self._rolls_ahead = NextRoll(call), call.rolls_ahead
        on_stage = stage.shown(call, character)
        self.struck_with = on_stage.struck_with if on_stage else None
        # A second tap is not the same roll once the first has used something up.
        self.repeats = not (self.next_roll.is_one_off or real_dice.are_out(call))

    def _button(
        self,
        caption: str,
        verb: str,
        small: str,
        *,
        ahead: bool,
        style: str = "",
        **more: str | bool,
    ) -> Node:
        kind, _, rest = verb.partition("/")
        action = "/".join(filter(None, [kind, self.character.id, rest]))
        more["data_ahead"] = ahead and self._rolls_ahead(action)
        return parts.button(caption, action, style, small, repeats=self.repeats, **more)

    def _chance(self, chance: Fraction | None) -> str:
        return "" if chance is None else f"({self.words.percent(chance)})"

    def _small(self, modifier: int, chance: Fraction | None) -> str:
        return f"{self.words.signed(modifier)} {self._chance(chance)}".strip()

    def _odds(self, preset: str) -> tuple[int, Fraction | None]:
        told, modifier = self.next_roll, modifier_for(self.character, preset) + self.next_roll.once
        if told.difficulty is None or preset in checks.CONTESTS:
            return modifier, None
        sides = checks.sides_for(preset, told.sides)
        return modifier, checks.check_chance(modifier, told.difficulty, sides)

    def check(self, preset: str) -> Node:
        caption, small = self.words(f"ddj.{preset}"), self._small(*self._odds(preset))
        return self._button(caption, f"check/{preset}", small, data_check=preset, ahead=False)

    def tile(self, stat: Stat) -> Node:
        modifier, chance = self._odds(stat)
        return self._button(
            _TILE % (self.words(f"ddj.{stat}"), self.words.signed(modifier)),
            f"check/{stat}",
            self._chance(chance),
            style="tile",
            data_check=stat.value,
            data_icon=Icon[stat.name],
            ahead=True,
        )

    def dodge(self) -> Node:
        modifier = stand_ins.dodge_modifier(self.character, self.house) + self.next_roll.once
        total = self.next_roll.attack_total
        chance = None if total is None else attack_odds.chance_to_dodge(modifier, total)
        small = self._small(modifier, chance)
        return self._button(self.words("ddj.dodge"), "dodge", small, ahead=True)

    def initiative(self) -> Node:
        return self._button(self.words("ddj.initiative"), "initiative", "", ahead=True)

    def attack(self, weapon: Weapon, *, is_main: bool = True) -> Node:
        words, character, told = self.words, self.character, self.next_roll
        attack = stand_ins.attack_by(character, weapon, self.house, told.armour)
        modifier, chance = attack.dexterity + told.once, None
        if told.armour is not None:
            aimed = replace(attack, dexterity=modifier)
            chance = attack_odds.chance_to_land(aimed, dodging=False)
        dice = plus(attack.damage_formula, told.once)
        name, mark = lists.weapon_name(words, weapon), is_main and weapon.id
        return _attack_line(
            lists.WEAPON_ICONS[weapon.kind],
            name,
            self._button(
                words("sheet.to_hit"),
                f"hit/{weapon.id}",
                self._small(modifier, chance),
                data_hit=mark,
                ahead=is_main,
            ),
            self._button(
                words("ddj.damage"),
                f"damage/{weapon.id}",
                dice,
                style="primary" if name == self.struck_with else "",
                data_damage=mark,
                ahead=is_main,
            ),
        )


def _attack_line(icon: Icon, name: str, *controls: Node) -> Node:
    line = h.div(".line.attack", role="group", aria_label=name)
    return line[icons.drawn(icon), h.bdi(".name")[name], controls]


def _attacks(words: Words, character: Character, buttons: Buttons) -> Node:
    *ready, _ = character.usable_weapons
    stowed = [w for w in character.weapons if not (w.in_hand or character.is_suspended(w))]
    has_punched = bool(ready) and buttons.struck_with == lists.weapon_name(words, BARE_HANDS)
    return h.div(".plate.rolling")[
        [buttons.attack(weapon) for weapon in ready or [BARE_HANDS]],
        has_punched and buttons.attack(BARE_HANDS, is_main=False),
        [
            _attack_line(
                lists.WEAPON_ICONS[weapon.kind],
                lists.weapon_name(words, weapon),
                lists.swap_button(words, character.id, weapon.id, "sheet.draw"),
            )
            for weapon in stowed
        ],
        [
            _attack_line(Icon.EFFECT, entry.name, h.span(".note")[words("sheet.awaits")])
            for entry in character.awaiting_gm
            if entry.kind is Kind.WEAPON and entry.name
        ],
    ]


def _more(call: Call[Table], buttons: Buttons, *, with_hands: bool) -> Node:
    words, told = call.words, buttons.next_roll
    one_off = told.is_one_off and h.small[common.formula(words, told.sides, told.once)]
    named = [buttons.check(preset) for preset in (*checks.NAMED_CHECKS, *checks.CONTESTS)]
    return instruments.popup(
        f"{call.uid}-more",
        [icons.drawn(Icon.D20), h.span[words("sheet.more"), " ", one_off]],
        h.div(".chips.pairs.rolling")[named],
        with_hands and h.div(".rolling")[buttons.attack(BARE_HANDS, is_main=False)],
        h.p(".subtitle")[words("sheet.next_roll")],
        h.div(".fields.one-off", data_enter=f"view/{View.PLAY}")[
            [call.show(field) for field in (next_roll.ONCE, next_roll.DIE, next_roll.ATTACK_TOTAL)],
            own_sheet.button(words("sheet.done"), View.PLAY, "primary"),
        ],
    )


def draw(call: Call[Table], character: Character) -> Node:
    words, buttons = call.words, Buttons(call, character)
    waiting, problem = growth.waiting(words, character), buttons.next_roll.problem
    is_armed = len(character.usable_weapons) > 1
    return [
        h.div(".leaf", id=f"{call.uid}-play")[
            problem is not None
            and not call.refusal
            and h.p(".mistake")[problem.message(words.language)],
            _attacks(words, character, buttons),
            lists.formula_buttons(
                call, character, *using.chips(call, character), repeats=buttons.repeats
            ),
            h.div(".tallies")[counters.draw(call, character.id, character.counters, editing=False)],
            waiting
            and own_sheet.tab_button(waiting, View.LEVEL, "callout waiting", data_icon=Icon.LEVEL),
        ],
        real_dice.are_out(call)
        and h.div(".thrown")[parts.note(words("sheet.then_tap")), real_dice.row(call, "")],
        h.div(".told")[
            next_roll.picker(call, next_roll.DIFFICULTY),
            next_roll.picker(call, next_roll.TARGET_AP),
            real_dice.switch(call),
        ],
        h.div(".spanning.stats")[[buttons.tile(stat) for stat in Stat]],
        h.div(".spanning.rolling")[
            buttons.dodge(), buttons.initiative(), _more(call, buttons, with_hands=is_armed)
        ],
    ]
