"""Format 2 had no journal. It stamped each field with a time, and kept notes and undo inline."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Campaign, State, Table
from rulebook.stored.codec import load
from rulebook.stored.patch import patched, unpacked

Data = dict[str, Any]

_OF_THE_MERGE = ("stamps", "times", "taken_back", "notes_were", "history", "is_copy")
_LATEST = 8 * 10**12
# The strings that named undo steps, and the commands whose names stand for them now.
_COMMANDS = {
    "3d6.action_dropped": "RemoveLongAction",
    "3d6.action_started": "StartLongAction",
    "3d6.clock_reset": "ResetClock",
    "3d6.extra_added": "PutOnClock",
    "3d6.extra_dropped": "RemoveExtra",
    "3d6.mode_changed": "SetCombat",
    "3d6.npc_added": "AddNpc",
    "3d6.ticked": "MarkActed",
    "3d6.time_passed": "Advance",
    "3d6.trait_added": "AddTrait",
    "3d6.trait_removed": "RemoveTrait",
    "campaigns.notes_edited": "WriteCampaignNotes",
    "campaigns.renamed": "NameCampaign",
    "ddj.aimed": "Aim",
    "ddj.ambush_marked": "MarkAmbush",
    "ddj.enemies_added": "BringNpcs",
    "ddj.fight_ended": "EndFight",
    "ddj.gear_swapped": "Ready",
    "ddj.left_fight": "Leave",
    "ddj.party_added": "BringParty",
    "ddj.reordered": "MoveInOrder",
    "ddj.reward_picked": "PickReward",
    "ddj.turn_ended": "NextTurn",
    "ddj.turn_given": "GiveTurn",
    "ddj.turn_marked": "MarkPart",
    "ddj.weapon_added": "AddWeapon",
    "ddj.weapon_removed": "RemoveWeapon",
    "ddj.xp_changed": "AwardXp",
    "fields.making": "GoToStep",
    "fight.begun": "StartEncounter",
    "fight.spoils": "CloseSpoils",
    "prepare.copies_updated": "UpdateCopies",
    "prepare.encounter_added": "PrepareEncounter",
    "prepare.encounter_edited": "EditEncounter",
    "prepare.encounter_removed": "RemoveEncounter",
    "prepare.npc_edited": "DescribeNpc",
    "prepare.npc_removed": "RemoveNpc",
    "sheet.approved": "Approve",
    "sheet.entry_added": "AddEntry",
    "sheet.entry_removed": "RemoveEntry",
    "sheet.finished": "FinishMaking",
    "sheet.point_moved": "MovePoint",
    "table.character_added": "AddCharacters",
    "table.character_removed": "RemoveCharacter",
    "table.revealed": "SettleSecret",
    "table.sheet_edited": "Rename",
    "tracking.counted": "Count",
    "tracking.counted_down": "CountDownEffect",
    "tracking.counter_dropped": "DropCounter",
    "tracking.effect_dropped": "DropEffect",
    "table.rejoined": "PutRecord",
}


def envelope(file: Data) -> Data:
    """A format 2 export, link or stored document, as a format 3 envelope."""
    file = {"campaigns": [file]} if "table" in file else file
    found = file.get("campaigns", [])
    if not isinstance(found, list):
        return {**file, "version": 3}
    journal = {"journal": {"revision": 1}} if file.get("piece") == "invitation" else {}
    return {**file, "version": 3, "campaigns": [_campaign(each, journal) for each in found]}


def _campaign(old: Any, more: Data) -> Any:
    """What is malformed passes through untouched."""
    if not isinstance(old, dict) or old.get("version") != 2:
        return old
    changed = max((t for t in _times(old) if type(t) is int and 0 < t < _LATEST), default=0)
    kept = {name: part for name, part in old.items() if name not in _OF_THE_MERGE}
    with suppress(LookupError, TypeError):  # commands name the fight that they were given in
        if (fight := kept["table"]["fight"])["order"]:
            kept["table"] = {**kept["table"], "fight": {**fight, "id": "v2"}}
    return {**kept, **more, "version": 3, "changed": changed, "inherited": not old.get("is_copy")}


def _times(old: Data) -> Iterator[object]:
    """A link gave each stamp as the time since the one before."""
    stamps, since = old.get("stamps"), old.get("times")
    yield from stamps.values() if isinstance(stamps, dict) else ()
    yield from accumulate(t for t in since if type(t) is int) if isinstance(since, list) else ()


def steps(old: Data) -> list[Data]:
    """A stored document's undo history, oldest first."""
    history = old.get("history")
    if not (isinstance(history, list) and all(type(step) is dict for step in history)):
        return []
    return [
        {**step, "what": f"commands.{name}"} if name else step
        for step in history
        for name in [_COMMANDS.get(str(step.get("what")))]
    ]


def before_step(
    campaign: Campaign[Table], state: State[Table], edits: Any
) -> tuple[State[Table], str, bool]:
    """Where a step's edits lead: the state, who was chosen, and whether it was in the bin."""
    now = {**vars(state), "chosen": campaign.chosen, "deleted": campaign.deleted}
    try:
        then = patched(now, [edit for edit in unpacked(edits) if edit[0][0] in now])
        chosen, deleted = str(then.pop("chosen")), bool(then.pop("deleted"))
        return load(State, then, type(state.table)), chosen, deleted
    except (LookupError, RulesError, TypeError, ValueError):
        raise DataError("undo_damaged") from None
