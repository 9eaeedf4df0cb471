"""What the GM has told the player about the next roll. All of it is optional."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import MODIFIER
from rulebook.errors import RulesError
from rulebook.systems.ddj.attack import ARMOUR
from rulebook.systems.ddj.checks import MAIN_SIDES
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.fields import Field, Number, OptionalNumber
from rulebook.view.widgets import instruments

N = TypeVar("N")

# None is remembered: tomorrow's roll must not meet today's difficulty.
DIFFICULTY = replace(common.DIFFICULTY, default="", remembered=False)
TARGET_AP = OptionalNumber("armour", "ddj.target_ap", allowed=ARMOUR, start=10, remembered=False)
ATTACK_TOTAL = OptionalNumber(
    "attack_total", "sheet.attack_total", allowed=MODIFIER, start=10, remembered=False
)
ONCE = Number("once", "sheet.once", "0", allowed=MODIFIER, remembered=False)
DIE = replace(common.DIE, label="sheet.other_die", remembered=False)
_TOLD = {field.name: field for field in (DIFFICULTY, TARGET_AP)}
_KEY = Markup('<button name="action" value="told/%s/%d">%d</button>')


class NextRoll:
    """For drawing. A field that can't be read counts as empty, and `problem` says why."""

    def __init__(self, call: Call[Table]) -> None:
        self._call = call
        self.problem: RulesError | None = None
        self.difficulty = self._read(DIFFICULTY)
        self.armour = self._read(TARGET_AP)
        self.attack_total = self._read(ATTACK_TOTAL)
        self.once = self._read(ONCE) or 0
        self.sides = int(call.text(DIE)) if call.text(DIE) in DIE.options else MAIN_SIDES

    def _read(self, field: Field[N]) -> N | None:
        try:
            return self._call[field]
        except RulesError as error:
            self.problem = error
            return None

    @property
    def is_one_off(self) -> bool:
        return bool(self.once or self.attack_total is not None or self.sides != MAIN_SIDES)


@lru_cache(maxsize=2)
def _keys(name: str) -> Markup:
    keys = (_KEY % (name, number, number) for number in range(1, MAIN_SIDES + 1))
    return Markup(h.div(".keys")[Markup().join(keys)])


def picker(call: Call[Table], field: OptionalNumber) -> Node:
    words, text = call.words, call.text(field).strip()
    return instruments.popup(
        f"{call.uid}-tell-{field.name}",
        h.span[h.span[words(field.label)], " ", h.b[text[:6] or "?"]],
        h.div(".entry", data_enter=f"told/{field.name}/typed")[
            call.show(field),
            parts.button(words("sheet.done"), f"told/{field.name}/typed", "primary"),
        ],
        _keys(field.name),
        parts.buttons(parts.button(words("ui.not_told"), f"told/{field.name}/")),
    )


def _tell(call: Call[Table], name: str, text: str) -> None:
    if name not in _TOLD:
        raise RulesError("unknown_choice")
    if text != "typed":
        call.fill(name, text)
    _ = call[_TOLD[name]]  # so that a refusal comes now


ACTIONS: dict[str, Action[Table]] = {"told": takes(_tell, str, str)}
