"""A campaign's name; and, one step further in, the other campaigns of its game."""

import re
from dataclasses import replace
from itertools import count

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.stored import steps
from rulebook.stored.campaign import Campaign, State, Step, Table
from rulebook.stored.journal import door, pages
from rulebook.stored.journal.commands import NameCampaign
from rulebook.stored.library import CAMPAIGNS, game_of
from rulebook.strings import Words
from rulebook.systems.commands import require
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.campaigns import notes, rescue
from rulebook.view.fields import Switch, Text
from rulebook.view.game import Tool
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved

_DELETED = "campaigns.deleted"
_NAME = Text("name", "campaigns.name", longest=NAME, hint="campaigns.unnamed", wide=True)
# An option for the page. It is off where `table.notes` stands elsewhere.
_WITH_NOTES = Switch("with_notes", "campaigns.notes", "on", remembered=False)


def _name(call: Call[Table]) -> Saved:
    return saved_fields.saved("edit", _NAME, call.campaign.name, NameCampaign)


def _fields(call: Call[Table]) -> list[Saved]:
    return [_name(call), notes.saved(call)] if call[_WITH_NOTES] else [_name(call)]


def edit(call: Call[Table], _: str) -> Node:
    return saved_fields.edit(call, _fields(call))


def _title(words: Words, campaign: Campaign[Table]) -> str:
    return campaign.name or words("campaigns.unnamed")


def _find(call: Call[Table], name: str) -> tuple[str, Campaign[Table]]:
    key = f"{call.game}/{name}"
    if call.documents.get(CAMPAIGNS + key) is None:
        raise RulesError("gone")
    return key, call.library.read(key)


def _open_new(call: Call[Table], state: State[Table], stem: str, chosen: str = "") -> None:
    library = call.library
    taken = {campaign.name for _, campaign in library.readable(call.game)}
    stem = re.sub(r" \d+$", "", stem)[: NAME.limit - 6]
    names = (f"{stem} {number}" for number in count(2))
    state = replace(state, name=next(name for name in names if name not in taken), secret=None)
    key = library.new_key(call.game, call.tap)
    if call.documents.get(CAMPAIGNS + call.key) is None:  # so that its rolls stay in reach
        library.write(call.key, door.begun(library, call.key, call.tap), call.tap)
    campaign = replace(library.blank(call.game), chosen=chosen, changed=call.now)
    pages.create(library, key, campaign, state, call.tap)
    library.switch_to(key)


def new(call: Call[Table]) -> None:
    _open_new(call, call.library.blank(call.game).state(), call.words("campaigns.new_name"))


def copy(call: Call[Table]) -> None:
    campaign = call.library.read(call.key)
    state = campaign.state(call.library.notes(call.key))
    _open_new(call, state, _title(call.words, campaign), campaign.chosen)


def _set_deleted(call: Call[Table], key: str, step: Step, *, deleted: bool) -> None:
    library = call.library
    campaign = steps.pushed(library, key, door.begun(library, key, call.tap), step)
    library.write(key, replace(campaign, deleted=deleted), call.tap)


def switch(call: Call[Table], name: str) -> None:
    key, campaign = _find(call, name)
    if not campaign.deleted:
        call.library.switch_to(key)
        return
    call.library.return_to(key)
    _set_deleted(call, key, Step("campaigns.restored", campaign.name, call.tap), deleted=False)
    _withdraw_undo(call, key)


def _withdraw_undo(call: Call[Table], key: str) -> None:
    """It has left the bin, so no other campaign's Undo can bring it back."""
    library = call.library
    for other, campaign in library.readable(call.game):
        step = campaign.step
        if other != key and step and (step.what, step.also_in[-1:]) == (_DELETED, (key,)):
            library.write(other, steps.popped(library, other, campaign), call.tap)


def delete(call: Call[Table]) -> Node:
    """The step goes to the campaign that opens next as well, so that its Undo brings this back."""
    library, key, title = call.library, call.key, _title(call.words, call.campaign)
    following = next(iter(library.others(key)), f"{call.game}/{call.tap}")
    step = Step(_DELETED, title, call.tap, also_in=(following, key))
    _set_deleted(call, key, step, deleted=True)
    _set_deleted(call, following, step, deleted=False)
    library.switch_to(following)
    return parts.note(call.words("campaigns.gone", name=title))


def erase(call: Call[Table], name: str) -> None:
    key, campaign = _find(call, name)
    require(campaign.deleted)
    call.library.erase(key)
    _withdraw_undo(call, key)


def _row(call: Call[Table], key: str, campaign: Campaign[Table]) -> Node:
    words, name, title = call.words, key.partition("/")[2], _title(call.words, campaign)
    if not campaign.deleted:
        size = words("campaigns.size", count=len(campaign.table.characters))
        is_open = str(key == call.key).lower()
        return parts.button(title, f"switch/{name}", small=size, aria_pressed=is_open)
    sure = words("campaigns.erase_sure", name=title)
    return h.li(".line")[
        h.bdi(".name")[title],
        parts.button(words("campaigns.restore"), f"switch/{name}", "quiet"),
        parts.button(words("campaigns.erase"), f"erase/{name}", "quiet", data_confirm=sure),
    ]


def _others(call: Call[Table]) -> Node:
    words, library = call.words, call.library
    found = dict(sorted(library.readable(call.game), key=lambda item: item[1].name.casefold()))
    live = [_row(call, key, c) for key, c in found.items() if not c.deleted]
    deleted = [_row(call, key, c) for key, c in found.items() if c.deleted]
    lost = [k for k in library.all_keys() if game_of(k) == call.game and k not in found]
    return [
        parts.note(words("campaigns.about")),
        h.div(".chips.pairs.people", role="group", aria_label=words("campaigns.all"))[live],
        parts.buttons(
            parts.button(words("campaigns.new"), "new"),
            parts.button(words("campaigns.copy"), "copy"),
            parts.button(words("campaigns.delete"), "delete"),
        ),
        bool(deleted) and [h.p(".subtitle")[words("campaigns.bin")], h.ul(".lines")[deleted]],
        [rescue.unreadable(call, key) for key in lost if key != call.key],
    ]


def draw(call: Call[Table]) -> Node:
    title = call.words("campaigns.more_groups")
    return [
        parts.derived(
            saved_fields.show_all(call, _fields(call), style="campaign-name"),
            parts.lazy_fold(call, "campaigns", title, lambda: _others(call)),
        ),
        parts.output(call),
    ]


TOOL = Tool(
    "table.campaigns",
    draw,
    {
        "edit": takes(edit, str),
        "new": new,
        "copy": copy,
        "delete": delete,
        "switch": takes(switch, str),
        "erase": takes(erase, str),
    },
    (_WITH_NOTES,),
    at_table=True,
)
