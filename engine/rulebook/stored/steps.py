"""The steps that Undo can take back. A campaign holds the last, which leads to the one before."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.codec import load, plain
from rulebook.stored.library import STEPS, Library
from rulebook.stored.reading import read_json, write_json

DEPTH = 50


@dataclass(frozen=True, kw_only=True)
class Before:
    """What a step's changes can't tell of how things were."""

    step: Step | None = None
    chosen: str = ""
    deleted: bool = False
    documents: Mapping[str, str | None] = field(default_factory=dict)  # that an import replaced
    edits: Any = ()  # those that lead back from a step of format 2, which has no changes


def document(key: str, count: int) -> str:
    return f"{STEPS}{key}/{count}"


def pushed(
    library: Library, key: str, campaign: Campaign[Table], step: Step, before: Before | None = None
) -> Campaign[Table]:
    count = campaign.step.count + 1 if campaign.step else campaign.oldest_step + 1
    before = before or Before(chosen=campaign.chosen, deleted=campaign.deleted)
    text = write_json(plain(replace(before, step=campaign.step)))
    library.documents.put(document(key, count), text)
    if count > DEPTH:
        library.documents.put(document(key, count - DEPTH), None)
    first, last = campaign.number + 1, campaign.number
    return replace(
        campaign,
        step=replace(step, count=count, first=first, last=last, place=campaign.end),
        oldest_step=max(campaign.oldest_step, count - DEPTH),
        uncopied=campaign.uncopied + 1,
    )


def including(library: Library, key: str, campaign: Campaign[Table], step: Step) -> Campaign[Table]:
    """With this step as its last. One of the same tap, or the same visit to a field, goes on."""
    top = campaign.step
    if top and (top.tap == step.tap or (step.visit and top.visit == step.visit)):
        named = replace(top, what=step.what, subject=step.subject, tap=step.tap)
        return replace(campaign, step=named)
    return pushed(library, key, campaign, step)


def up_to_date(campaign: Campaign[Table]) -> Campaign[Table]:
    """The last step takes in every change that has been made since it began."""
    return replace(campaign, step=campaign.step and replace(campaign.step, last=campaign.number))


def before(library: Library, key: str, step: Step) -> Before:
    """A document that can't be read costs only the earlier steps."""
    with suppress(RulesError):
        return load(Before, read_json(library.documents.get(document(key, step.count)) or ""))
    return Before(chosen=library.read(key).chosen)


def popped(library: Library, key: str, campaign: Campaign[Table]) -> Campaign[Table]:
    if campaign.step is None:
        return campaign
    earlier = before(library, key, campaign.step).step
    library.documents.put(document(key, campaign.step.count), None)
    is_kept = earlier is not None and earlier.count > campaign.oldest_step
    uncopied = max(0, campaign.uncopied - 1)
    return replace(campaign, step=earlier if is_kept else None, uncopied=uncopied)


def can_undo_an_import(campaign: Campaign[Table]) -> bool:
    top = campaign.step.count if campaign.step else 0
    return campaign.oldest_step < campaign.import_step <= top


def interrupted(campaign: Campaign[Table]) -> Campaign[Table]:
    """Changes have come that are no step. Neither retyping nor undoing an import may drop them."""
    top = campaign.step and replace(campaign.step, visit="")
    if not can_undo_an_import(campaign):
        return replace(campaign, step=top)
    is_later = top is not None and top.count > campaign.import_step
    return replace(campaign, step=top if is_later else None, oldest_step=campaign.import_step)
