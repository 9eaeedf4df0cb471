"""Typing what real dice showed instead of rolling: their faces, or the total that was called out.

For several dice one field takes either, since a lone number can only be their total. A single
die's face could pass for its total, so there each has a field of its own.

An action passes `source` (or, for damage and healing, `amount`) wherever it would pass
`call.source`, and the log marks the roll. The drawing has `controls`, or a `row` for each roll in
a `fold`.
"""

import re
from functools import lru_cache

import htpy as h
from htpy import Node

from rulebook import typed
from rulebook.bounds import Range
from rulebook.dice import FaceSource, Roll, ScriptedFaces, parse, plus, roll, typed_total
from rulebook.dice.limits import MAX_TARGET
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Text

USE = "faces"  # the verb of the fold's own buttons, which insist on something typed
OTHER = "other"  # the second side of an opposed roll
_FOLD = "real_dice"
_SEVERAL = re.compile(r"\d\D+\d")  # numbers
_TOTALS = Range(-MAX_TARGET, MAX_TARGET)


@lru_cache(maxsize=32)
def _fields(slot: str) -> tuple[Text, Text, Text]:
    """For the faces, the total, and either. `slot` tells apart the rolls offered at once."""
    faces, total, either = (
        Text(
            f"{slot}_{kind}" if slot else kind,
            f"ui.{kind}",
            literal=True,
            digits=kind == "total",
            hint=f"ui.{kind}_hint",
            wide=kind == "thrown",
            remembered=False,
            shared=False,
        )
        for kind in ("faces", "total", "thrown")
    )
    return faces, total, either


def are_out(call: Call[T]) -> bool:
    """While the fold is open a tap may use up what is typed, so a second one is not the same."""
    return call.values.get(_FOLD) == "on"


def bring_out(call: Call[T]) -> None:
    """For an action whose button stands beside its `row`s, outside any `fold`."""
    call.fill(_FOLD, "on")


def hold_something(call: Call[T]) -> bool:
    """Whether the fields of either side of a roll do."""
    return any(call.text(field).strip() for slot in ("", OTHER) for field in _fields(slot))


def _insists(call: Call[T]) -> bool:
    return call.action.partition("/")[0] == USE


def _is_typed(call: Call[T], slot: str) -> bool:
    """What is folded out of sight is neither used nor refused."""
    in_sight = are_out(call) or _insists(call)
    return in_sight and any(call.text(field).strip() for field in _fields(slot))


def _rolled(formula: str, text: str) -> Roll:
    groups = parse(formula).groups
    sides = {group.sides for group in groups}
    # Among dice of several kinds, a 0 is not known to be a d10's.
    alike = sides.pop() if len(sides) == 1 else 0
    return roll(formula, typed.faces(text, alike, sum(group.rolls_needed for group in groups)))


def _rolled_here(call: Call[T], formula: str) -> FaceSource:
    lent = call.lent.get(call.throws_begun) if call.lent else None
    call.throws_begun += 1
    call.throws_were_real.append(lent is not None and lent.is_real)
    return lent.source(formula) if lent else call.source


def _read(
    call: Call[T], formula: str, slot: str, *, is_amount: bool, cap: int | None = None
) -> FaceSource:
    if not _is_typed(call, slot):
        if _insists(call):
            raise RulesError("nothing_typed")
        return _rolled_here(call, formula)
    faces, total, either = _fields(slot)
    typed_in = faces, total
    if thrown := call.text(either).strip():
        typed_in = (either, total) if _SEVERAL.search(thrown) else (faces, either)
    with typed_in[0].at_fault():
        text = call.text(typed_in[0]).strip()
        rolled = _rolled(formula, text) if text else None
    with typed_in[1].at_fault():
        text = call.text(typed_in[1]).strip()
        number = typed.whole_number(text, _TOTALS) if text else None
        given: FaceSource
        if rolled is not None:
            counted = max(0, rolled.total if cap is None else min(rolled.total, cap))
            if number not in (None, rolled.total) and not (is_amount and number == counted):
                raise RulesError("faces_or_total", total=rolled.total)
            given = ScriptedFaces(rolled.faces)
        elif is_amount:
            given = typed_total.amount(parse(formula), number or 0, cap)
        else:
            given = typed_total.check(parse(formula), number or 0)
    for field in typed_in:
        call.fill(field.name, "")  # the next tap is a new roll
    call.throws_were_real.append(True)
    return given


def source(call: Call[T], dice: str, modifier: int = 0, slot: str = "") -> FaceSource:
    """For one roll of `dice + modifier`. A single die's face follows from its total."""
    return _read(call, plus(dice, modifier), slot, is_amount=False)


def amount(call: Call[T], formula: str, slot: str = "", *, cap: int | None = None) -> FaceSource:
    """For one roll of damage or healing, which counts for no more than `cap`."""
    return _read(call, formula, slot, is_amount=True, cap=cap)


def both(call: Call[T], dice: str, own: int, other: int) -> tuple[FaceSource, FaceSource]:
    """For an opposed roll with these modifiers. A side that is left empty is rolled here."""
    typed_own, typed_other = _is_typed(call, ""), _is_typed(call, OTHER)
    return (
        source(call, dice, own)
        if typed_own or not typed_other
        else _rolled_here(call, plus(dice, own)),
        source(call, dice, other, OTHER) if typed_other else _rolled_here(call, plus(dice, other)),
    )


def stated(call: Call[T], face: int) -> FaceSource:
    """For a real die whose face a tool has read from a field of its own."""
    call.throws_were_real.append(True)
    return ScriptedFaces([face])


def row(call: Call[T], action: str, slot: str = "", title: str = "", *, dice: str = "") -> Node:
    """The fields of one roll, of `dice` if they are known. Enter in them performs `action`."""
    faces, total, either = _fields(slot)
    shown = [either] if dice and parse(dice).dice_count > 1 else [faces, total]
    fields = h.div(".fields")[[call.show(field) for field in shown]]
    if not title:
        return h.div(data_enter=action)[fields]
    return h.div(role="group", aria_label=title, data_enter=action)[h.strong[title], fields]


def use_button(call: Call[T], action: str = USE, caption: str = "ui.use_faces") -> Node:
    return parts.buttons(parts.button(call.words(caption), action))


def fold(call: Call[T], *content: Node) -> Node:
    return not call.is_example and parts.fold(call.words("ui.real_dice"), *content, name=_FOLD)


def switch(call: Call[T], caption: str) -> Node:
    """For a screen that draws its `row` elsewhere, while the dice `are_out`."""
    is_open = str(are_out(call)).lower()
    return h.button(type="button", name=_FOLD, aria_expanded=is_open, data_fold=True)[caption]


def controls(call: Call[T], *sides: str, dice: str = "") -> Node:
    """For a tool with one roll, or with the titles of two sides, an opposed one."""
    titles = zip(("", OTHER), sides or ("",), strict=False)
    return fold(
        call, [row(call, USE, slot, title, dice=dice) for slot, title in titles], use_button(call)
    )
