"""What DDJ adds to the frame that the games' sheets share."""

from htpy import Node

from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.table import Table
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample
from rulebook.view.ddj.sheet import editor, views
from rulebook.view.ddj.sheet.views import View
from rulebook.view.table import own_sheet, party, sending


def level(call: Call[Table], character: Character) -> str:
    return call.words("ddj.level", number=character.ledger.level.number)


def chooser(call: Call[Table]) -> Node:
    def about(each: Character) -> str:
        return editor.needs(call.words, each) or level(call, each)

    return own_sheet.chooser(call, call.table.characters, about)


def _load_sample(call: Call[Table]) -> None:
    table = call.table.apply(AddCharacters(sample.party(call)))
    party.samples_added(call, table if table.encounters else sample.with_encounters(call, table))
    own_sheet.go(call, View.PLAY)


def _send(call: Call[Table], subject: sending.Subject) -> None:
    """The last step of making shows the link itself."""
    sending.open_panel(call, subject)
    character = common.chosen(call)
    if not (character and character.making == STEPS and views.current(call) is View.PLAY):
        own_sheet.go(call, View.SEND)


ACTIONS: dict[str, Action[Table]] = {
    **own_sheet.ACTIONS,
    "send": takes(_send, sending.Subject.read),
    "sample": _load_sample,
}
