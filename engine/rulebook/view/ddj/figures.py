"""The DDJ tables, diagrams and numbers that pages ask for."""

from collections.abc import Callable

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.attack import IMPROVISED_SIDES, DamageKind
from rulebook.systems.ddj.checks import (
    CONTESTS,
    CRITICAL_FACES,
    DICE,
    MAIN_DIE,
    NAMED_CHECKS,
    Stat,
)
from rulebook.systems.ddj.levels import LEVELS
from rulebook.view import parts
from rulebook.view.ddj import rewards


def _check(words: Words, stat: Stat) -> str:
    return f"{MAIN_DIE} + {words(f'ddj.{stat}')}"


def _formulas(words: Words, rows: list[tuple[str, str, str]]) -> Node:
    head = words("ddj.what"), words("ddj.rolled"), words("ddj.compared")
    main_die = Markup(parts.inline_roll(words, MAIN_DIE, MAIN_DIE))
    small = f"d{IMPROVISED_SIDES}"
    buttons = {MAIN_DIE: main_die, small: Markup(parts.inline_roll(words, small, small))}

    def tappable(formula: str) -> str:
        die, space, rest = formula.partition(" ")
        return buttons[die] + space + rest if die in buttons else formula

    versus = Markup(h.span(".when-stacked")[words("ddj.versus"), " "])
    cells = [(words(key), tappable(f), versus + what) for key, f, what in rows]
    return parts.table(head, cells, "stacked")


def combat_formulas(words: Words) -> Node:
    def damage(kind: DamageKind) -> str:
        improvised = kind is DamageKind.IMPROVISED
        dice = kind.dice("") if improvised else words(f"ddj.{kind}_dice")
        return f"{dice} + {words('ddj.strength')}" if kind.adds_strength else dice

    return _formulas(
        words,
        [
            ("ddj.attack_roll", _check(words, Stat.DEXTERITY), words("ddj.versus_ap")),
            ("ddj.combat_save", _check(words, Stat.DEXTERITY), words("ddj.versus_attack")),
            *((f"ddj.{kind}_damage", damage(kind), words("ddj.versus_hp")) for kind in DamageKind),
        ],
    )


def check_formulas(words: Words) -> Node:
    contests = [
        (f"ddj.{name}", _check(words, own), f"{MAIN_DIE} + {words(f'ddj.target_{other}')}")
        for name, (own, other) in CONTESTS.items()
    ]
    checks = [
        (f"ddj.{name}", _check(words, stat), words("ddj.versus_difficulty"))
        for name, stat in NAMED_CHECKS.items()
    ]
    return _formulas(words, contests + checks)


def dice(words: Words) -> Node:
    return parts.dice_tray(words, DICE)


def levels(words: Words) -> Node:
    rows = [(str(lv.number), words.number(lv.xp), rewards.of_level(words, lv)) for lv in LEVELS]
    return parts.table((words("ddj.level_short"), "XP", words("ddj.rewards")), rows, "levels")


def thresholds(words: Words) -> Node:
    steps = [h.li[h.b[level.number], " ", words.number(level.xp)] for level in LEVELS]
    return h.ol(".thresholds", aria_label=words("ddj.thresholds"))[steps]


def turn(words: Words) -> Node:
    def box(name: str) -> Node:
        return parts.box(words(f"ddj.part_{name}"), words(f"ddj.about_{name}"))

    either = h.p(".joint")[words("ddj.or")]
    return h.div(".diagram")[
        h.div(".together")[box("move"), h.p(".joint")["+"], box("action")],
        either,
        box("longer_move"),
        either,
        box("swap"),
        h.div(".aside")[box("passive")],
    ]


def attack(words: Words) -> Node:
    def step(name: str, *lines: str) -> Node:
        return parts.box(words(f"ddj.{name}"), *lines)

    check = _check(words, Stat.DEXTERITY)
    return parts.flow(
        step("attack_roll", words("ddj.flow_hit", check=check), words("ddj.flow_miss")),
        step("dodge", words("ddj.flow_dodge", check=check), words("ddj.flow_dodged")),
        step("damage", words("ddj.flow_damage"), words("ddj.flow_hp")),
    )


FIGURES = {
    "dice": dice,
    "check_formulas": check_formulas,
    "combat_formulas": combat_formulas,
    "levels": levels,
    "thresholds": thresholds,
    "turn": turn,
    "attack": attack,
}
FACTS: dict[str, Callable[[Words], str]] = {
    "levels": lambda words: words.number(len(LEVELS)),
    "first_xp": lambda words: words.number(LEVELS[0].xp),
    "last_xp": lambda words: words.number(LEVELS[-1].xp),
    "main_die": lambda _: MAIN_DIE,
    "improvised_die": lambda _: f"d{IMPROVISED_SIDES}",
    "improvised_cap": lambda words: words.number(IMPROVISED_SIDES),
    "critical_failure": lambda words: words.number(min(CRITICAL_FACES)),
    "critical_success": lambda words: words.number(max(CRITICAL_FACES)),
}
