"""The roll on the Play tab's stage. It stays there through a tap that has nothing to say."""

from dataclasses import dataclass

from htpy import Node

from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.state import WhileShown
from rulebook.view.widgets import instruments


@dataclass(frozen=True)
class OnStage(WhileShown):
    whose: str = ""
    struck_with: str | None = None  # the weapon's name, if its damage may come next


def shown(call: Call[Table], character: Character) -> OnStage | None:
    if not call.effects.rolls:
        earlier, is_replaced = call.state(OnStage), call.result and not call.refusal
        return earlier if earlier.whose == character.id and not is_replaced else None
    if (step := call.campaign.step) and step.tap == call.tap:
        return None  # it changed the sheet, so it goes with its step
    rolled = call.last_logged
    may_hit = rolled.title == "ddj.attack_roll" and rolled.tone != "failure"
    return OnStage(character.id, rolled.label if may_hit else None)


def draw(call: Call[Table], character: Character) -> Node:
    if roll := shown(call, character):
        call.still_shows(roll)
    return instruments.result_slot(call, call.words("sheet.hint"), lasts=bool(roll))
