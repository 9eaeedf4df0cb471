"""The fields in which the GM says what an item or ability does."""

from rulebook.bounds import MODIFIER
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import BONUS_CHECKS, QUANTITY, USES, Does, Entry, Kind
from rulebook.systems.ddj.item_commands import CountEntry, SetBehaviour, SetUses
from rulebook.view.fields import Choice, Number, OptionalNumber, Switch
from rulebook.view.widgets.saved_fields import Saved, saved, total

_QUANTITY = Number("quantity", "tracking.how_many", allowed=QUANTITY)
_USES = OptionalNumber("uses", "things.uses", allowed=USES, start=1, cleared="things.no_limit")
_LEFT = Number("left", "things.uses_left", allowed=QUANTITY)
_REFILLS = Switch("refills", "things.refills")
_SINGLE_USE = Switch("single_use", "things.single_use")
_DOES = Choice("does", "things.does", options={each: f"things.{each}" for each in Does})
_CHECKS = {"": "things.no_check", **{name: f"ddj.{name}" for name in BONUS_CHECKS}}
_CHECK = Choice("check", "things.check", options=_CHECKS)
_BONUS = Number("bonus", "things.bonus", allowed=MODIFIER)


def counts(owner: Character, entry: Entry) -> list[Saved]:
    """What changes in play."""
    path, field = f"entry/{owner.id}/{entry.id}", _QUANTITY if entry.uses is None else _LEFT
    is_counted = entry.kind is Kind.ITEM or entry.uses is not None
    count = total(path, field, entry.left, lambda by: CountEntry(owner.id, entry.id, by))
    return [count] if is_counted else []


def settings(owner: Character, entry: Entry) -> list[Saved]:
    """Each appears once it has something to speak of."""
    who, what, path = owner.id, entry.id, f"entry/{owner.id}/{entry.id}"
    does = saved(path, _DOES, str(entry.does), lambda new: SetBehaviour(who, what, does=Does(new)))
    check = saved(path, _CHECK, entry.check, lambda new: SetBehaviour(who, what, check=new))
    bonus = saved(path, _BONUS, entry.bonus, lambda new: SetBehaviour(who, what, bonus=new))
    uses = saved(path, _USES, entry.uses, lambda new: SetUses(who, what, new))
    refills = saved(path, _REFILLS, entry.refills, lambda new: SetBehaviour(who, what, refills=new))
    spent = saved(
        path, _SINGLE_USE, entry.single_use, lambda new: SetBehaviour(who, what, single_use=new)
    )
    shown = (
        (does, bool(entry.formula)),
        (spent, entry.kind is Kind.ITEM and entry.uses is None),
        (uses, not entry.kind.is_gear or entry.uses is not None),
        (refills, not entry.kind.is_gear and entry.uses is not None),
        (check, True),
        (bonus, bool(entry.check)),
    )
    return [field for field, applies in shown if applies and entry.kind is not Kind.WEAPON]
