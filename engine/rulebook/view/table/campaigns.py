"""A campaign's notes; and, one step further in, the other campaigns of its game."""

import re
from dataclasses import replace
from itertools import count

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.stored import log
from rulebook.stored.campaign import NOTES, Campaign, Table
from rulebook.stored.library import CAMPAIGNS, game_of
from rulebook.strings import Words
from rulebook.systems import tracking
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.game import Tool
from rulebook.view.table import rescue, sheet_fields
from rulebook.view.table.sheet_fields import Saved

_DELETED = "campaigns.deleted"
_NAME = Text("name", "campaigns.name", longest=NAME, wide=True)
_NOTES = Text("notes", "campaigns.notes", longest=NOTES, lines=4, wide=True)


def _fields(call: Call[Table]) -> tuple[Saved[Table], Saved[Table]]:
    def named(campaign: Campaign[Table], name: str) -> Campaign[Table]:
        name = tracking.renamed(campaign.name, name)
        return replace(campaign, name=name, id=campaign.id or (name and call.new_id()))

    campaign = call.campaign
    return (
        sheet_fields.in_campaign("edit", _NAME, campaign.name, named),
        sheet_fields.in_campaign("edit", _NOTES, campaign.notes, lambda c, t: replace(c, notes=t)),
    )


def edit(call: Call[Table], field: str) -> Node:
    what = "campaigns.renamed" if field == _NAME.name else "campaigns.notes_edited"
    return sheet_fields.edit(call, _fields(call), what)


def _title(words: Words, campaign: Campaign[Table]) -> str:
    return campaign.name or words("campaigns.unnamed")


def _find(call: Call[Table], name: str) -> tuple[str, Campaign[Table]]:
    key = f"{call.game}/{name}"
    if call.documents.get(CAMPAIGNS + key) is None:
        raise RulesError("gone")
    return key, call.library.read(key)


def _open_new(call: Call[Table], source: Campaign[Table], stem: str) -> None:
    library = call.library
    taken = {campaign.name for _, campaign in library.readable(call.game)}
    stem = re.sub(r" \d+$", "", stem)[: NAME.limit - 6]
    names = (f"{stem} {number}" for number in count(2))
    fresh = replace(source, id=call.new_id(), name="", history=(), copied=0, secret=None)
    name = next(name for name in names if name not in taken)
    key = library.new_key(call.game, call.tap)
    if call.documents.get(CAMPAIGNS + call.key) is None:
        library.write(call.key, call.campaign, call.tap)  # so that its rolls stay in reach
    library.write(
        key, replace(fresh, name=name, stamps={**fresh.stamps, "name": call.now}), call.tap
    )
    library.switch_to(key)


def new(call: Call[Table]) -> None:
    _open_new(call, call.library.blank(call.game), call.words("campaigns.new_name"))


def copy(call: Call[Table]) -> None:
    _open_new(call, replace(call.campaign, is_copy=True), _title(call.words, call.campaign))


def switch(call: Call[Table], name: str) -> None:
    key, campaign = _find(call, name)
    if not campaign.deleted:
        call.library.switch_to(key)
        return
    call.library.return_to(key)
    call.change_campaign(replace(campaign, deleted=False), "campaigns.restored", campaign.name)
    _withdraw_undo(call, key)


def _withdraw_undo(call: Call[Table], key: str) -> None:
    """It has left the bin, so no other campaign's Undo can bring it back."""
    for other, campaign in call.library.readable(call.game):
        kept = tuple(s for s in campaign.history if (s.what, s.also_in[-1:]) != (_DELETED, (key,)))
        if other != key and len(kept) < len(campaign.history):
            call.library.write(other, replace(campaign, history=kept), call.tap)


def delete(call: Call[Table]) -> Node:
    """The step goes to the campaign that opens next as well, so that its Undo brings this back."""
    library, key, campaign = call.library, call.key, call.campaign
    following = next(iter(library.others(key)), f"{call.game}/{call.tap}")
    title = _title(call.words, campaign)
    step = replace(call.step(_DELETED, title), also_in=(following, key))
    library.write(key, campaign.changed(replace(campaign, deleted=True), step), call.tap)
    library.switch_to(following)
    call.keep(call.campaign.changed(call.campaign, step, always=True))
    return parts.note(call.words("campaigns.gone", name=title))


def erase(call: Call[Table], name: str) -> None:
    key, campaign = _find(call, name)
    if not campaign.deleted:
        raise RulesError("wrong_moment")
    documents = call.documents
    own = (*documents.folder(log.folder(key)), *documents.folder(f"drafts/{key}/"))
    for document in (CAMPAIGNS + key, log.SHOWN + key, *own):
        documents.put(document, None)
    _withdraw_undo(call, key)


def _row(call: Call[Table], key: str, campaign: Campaign[Table]) -> Node:
    words, name, title = call.words, key.partition("/")[2], _title(call.words, campaign)
    if not campaign.deleted:
        size = words("campaigns.size", count=len(campaign.table.characters))
        is_open = str(key == call.key).lower()
        return parts.button(title, f"switch/{name}", small=size, aria_pressed=is_open)
    sure = words("campaigns.erase_sure", name=title)
    return h.li[
        h.bdi[title],
        parts.button(words("campaigns.restore"), f"switch/{name}", "quiet"),
        parts.button(words("campaigns.erase"), f"erase/{name}", "quiet", data_confirm=sure),
    ]


def _others(call: Call[Table], name: Saved[Table]) -> Node:
    words, library = call.words, call.library
    found = dict(sorted(library.readable(call.game), key=lambda item: item[1].name.casefold()))
    live = [_row(call, key, c) for key, c in found.items() if not c.deleted]
    deleted = [_row(call, key, c) for key, c in found.items() if c.deleted]
    lost = [k for k in library.all_keys() if game_of(k) == call.game and k not in found]
    return [
        parts.note(words("campaigns.about")),
        h.div(".chips.pairs.people", role="group", aria_label=words("campaigns.all"))[live],
        sheet_fields.show_all(call, [name]),
        parts.buttons(
            parts.button(words("campaigns.new"), "new"),
            parts.button(words("campaigns.copy"), "copy"),
            parts.button(words("campaigns.delete"), "delete"),
        ),
        bool(deleted) and [h.p(".subtitle")[words("campaigns.bin")], h.ul(".rows")[deleted]],
        [rescue.unreadable(call, key) for key in lost if key != call.key],
    ]


def draw(call: Call[Table]) -> Node:
    name, notes = _fields(call)
    title = call.words("campaigns.all" if call.campaign.name else "campaigns.more_groups")
    return [
        parts.derived(
            sheet_fields.show_all(call, [notes]),
            parts.lazy_fold(call, "campaigns", title, lambda: _others(call, name)),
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
    at_table=True,
)
