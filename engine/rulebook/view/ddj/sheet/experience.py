"""A sheet's XP field. A typed total is a correction; `+50` and the stepper are awards."""

from dataclasses import dataclass, replace

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.stored.journal import door
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp, CorrectXp
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import award, common, rewards
from rulebook.view.fields import Number
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved

_STEP = Markup(
    '<button name="action" value="{0}/{1}" data-step="{1}" aria-label="{2}">{3}</button>'
)


@dataclass(frozen=True, kw_only=True)
class _Total(Number):
    """Its steps are taps of their own, as typing the next total would be a correction."""

    stepped_by: str = ""  # an action, which is given the step

    def step_button(self, step: int, label: str, sign: str) -> Markup:
        return _STEP.format(self.stepped_by, step, label, sign)


_XP = _Total("xp", "ddj.xp", allowed=XP, step=10, unit=common.XP_UNIT, wide=True)


@dataclass(frozen=True)
class Stepped:
    """The screen's state: the latest tap on the field's stepper."""

    tap: str = ""


def _stepping(character: Character) -> str:
    return f"step_xp/{character.id}"


def field(character: Character) -> Saved:
    who, path, xp = character.id, f"edit/{character.id}", character.ledger.xp
    total = replace(_XP, stepped_by=_stepping(character))
    corrected = saved_fields.total(path, total, xp, lambda by: CorrectXp(who, by))
    return corrected._replace(command_for_sum=lambda new: AwardXp((who,), new - xp))


def _just_passed(call: Call[Table], character: Character) -> tuple[str, ...]:
    """The levels that the latest change passed, if it was made in this field."""
    if (last := call.campaign.step) is None:
        return ()
    was_stepped = last.tap == call.state(Stepped).tap
    if not (was_stepped or last.visit.startswith(f"{field(character).name}@")):
        return ()
    before = door.before_last_step(call.library, call.key)
    was = (c for c in (before.characters if before else ()) if isinstance(c, Character))
    ledger = next((each.ledger for each in was if each.id == character.id), character.ledger)
    return rewards.passed(call.words, ledger, character.ledger)


def notes(call: Call[Table], character: Character) -> Node:
    """They go under the field, so that its buttons stay where they are for the next tap."""
    return [
        h.div(".levels-passed", role="status")[[h.p[s] for s in _just_passed(call, character)]],
        parts.note(call.words("sheet.xp_corrects")),
    ]


def _step(call: Call[Table], character_id: str, change: int) -> None:
    award.award(call, [call.table.character(character_id)], change)
    call.set_state(Stepped(call.tap))


ACTIONS: dict[str, Action[Table]] = {"step_xp": takes(_step, str, int)}
