"""What DDJ adds to the frame that the games' sheets share."""

from htpy import Node

from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.table import Table
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample
from rulebook.view.ddj.sheet import editor, views
from rulebook.view.ddj.sheet.views import View
from rulebook.view.sharing import sending
from rulebook.view.sheet import landing, own_sheet


def level(call: Call[Table], character: Character) -> str:
    return call.words("ddj.level", number=character.ledger.level.number)


def chooser(call: Call[Table]) -> Node:
    def about(each: Character) -> str:
        return editor.needs(call.words, each) or level(call, each)

    return own_sheet.chooser(call, call.table.characters, about)


def _load_sample(call: Call[Table]) -> None:
    sample.load_party(call)
    own_sheet.go(call, View.PLAY)


def _send(call: Call[Table], subject: sending.Subject) -> None:
    """The last step of making shows the link itself."""
    sending.open_panel(call, subject)
    character = common.chosen(call)
    if not (character and character.making == STEPS and views.current(call) is View.PLAY):
        own_sheet.go(call, View.SEND)


def _choose(call: Call[Table], character_id: str) -> None:
    """A sheet that is listed as waiting for the GM opens at its numbers, but for a player."""
    own_sheet.choose(call, character_id)
    character = call.table.character(character_id)
    if call.campaign.joined or not editor.waits(character):
        return
    if character_id in call.campaign.players:
        landing.look_over(call, character_id)
    elif character.making == STEPS:
        own_sheet.go(call, View.EDIT)


def _play_here(call: Call[Table], character_id: str) -> None:
    editor.approve(call, character_id)
    own_sheet.go(call, View.PLAY)


ACTIONS: dict[str, Action[Table]] = {
    **landing.actions(),
    "send": takes(_send, sending.Subject.read),
    "approve": takes(_play_here, str),
    "choose": takes(_choose, str),
    "sample": _load_sample,
}
