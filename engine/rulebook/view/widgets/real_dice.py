"""Typing what real dice showed instead of rolling: their faces, or the total that was called out.

One field takes either. A lone number is always the total, and several numbers are faces. A single
die's face could pass for its total, so it is typed as the start of a sum: `14+`, or all of `14+3`.
The field's label says which way it reads what it holds.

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
from rulebook.dice.tree import Formula
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Attributes, Text
from rulebook.view.widgets.icons import Icon

USE = "faces"  # ends the verb of the fold's own buttons, which insist on something typed
OTHER = "other"  # the second side of an opposed roll
_FOLD = "real_dice"
_FACES = re.compile(r"\d\D+\d|\d\s*[+-]$")  # several numbers, or the start of a sum
_DIE_IN_SUM = re.compile(r"([0-9]+)\s*([+-])\s*([0-9]*)")
_TOTALS = Range(-MAX_TARGET, MAX_TARGET)


class _Thrown(Text):
    def control(self, words: Words, text: str, attributes: Attributes) -> Node:
        """Of a phone's number pads, only the one for dialling has a plus."""
        hint = words(self.hint)
        return h.input(
            attributes, value=text, placeholder=hint, inputmode="tel", autocomplete="off"
        )


@lru_cache(maxsize=256)
def _field(slot: str, label: str = "ui.thrown", hint: str = "ui.thrown_hint") -> Text:
    """`slot` tells apart the rolls offered at once."""
    name = f"{slot}_thrown" if slot else "thrown"
    return _Thrown(name, label, literal=True, hint=hint, wide=True, remembered=False, shared=False)


def _text(call: Call[T], slot: str) -> str:
    return typed.plain(call.text(_field(slot))).strip()


def are_out(call: Call[T]) -> bool:
    """While the fold is open a tap may use up what is typed, so a second one is not the same."""
    return call.values.get(_FOLD, call.remembered.get(_FOLD)) == "on"


def hold_something(call: Call[T]) -> bool:
    """Whether the field of either side of a roll does."""
    return _is_typed(call, "") or _is_typed(call, OTHER)


def clear(call: Call[T], slot: str = "") -> None:
    call.fill(_field(slot).name, "")


def _insists(call: Call[T]) -> bool:
    return call.action.partition("/")[0].endswith(USE)


def _is_typed(call: Call[T], slot: str) -> bool:
    """What is folded out of sight is neither used nor refused."""
    in_sight = are_out(call) or _insists(call)
    return in_sight and bool(_text(call, slot))


def _rolled(formula: str, text: str) -> Roll:
    groups = parse(formula).groups
    sides = {group.sides for group in groups}
    # Among dice of several kinds, a 0 is not known to be a d10's.
    alike = sides.pop() if len(sides) == 1 else 0
    return roll(formula, typed.faces(text, alike, sum(group.rolls_needed for group in groups)))


def _is_one_die(formula: Formula) -> bool:
    return formula.dice_count == 1 and not formula.has_extra_rolls


def _by_faces(formula: str, text: str) -> FaceSource:
    """A modifier that is typed after a single die must be the one that the roll has."""
    in_sum = _is_one_die(parse(formula)) and _DIE_IN_SUM.fullmatch(text)
    if not in_sum:
        return ScriptedFaces(_rolled(formula, text).faces)
    face, sign, modifier = in_sum.groups()
    rolled = _rolled(formula, face)
    if modifier and rolled.faces[0] + typed.whole_number(sign + modifier, _TOTALS) != rolled.total:
        raise RulesError("other_modifier", formula=formula, face=face, total=rolled.total)
    return ScriptedFaces(rolled.faces)


def _by_total(formula: Formula, text: str, *, is_amount: bool, cap: int | None) -> FaceSource:
    number = typed.whole_number(text, _TOTALS)
    try:
        if is_amount:
            return typed_total.amount(formula, number, cap)
        return typed_total.check(formula, number)
    except RulesError as error:
        if _is_one_die(formula) and 1 <= number <= formula.groups[0].sides:
            error.suggestion = f"{number}+"
        raise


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
    text = _text(call, slot)
    with _field(slot).at_fault():
        if _FACES.search(text):
            given = _by_faces(formula, text)
        else:
            given = _by_total(parse(formula), text, is_amount=is_amount, cap=cap)
    clear(call, slot)  # the next tap is a new roll
    call.throws_typed.add(call.throws_begun)
    call.throws_begun += 1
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


def _shown(call: Call[T], slot: str, dice: str) -> Text:
    is_one_die, text = not dice or _is_one_die(parse(dice)), _text(call, slot)
    if _FACES.search(text):
        label = "ui.read_as_faces"
    elif text:
        label = "ui.read_as_total_of_one" if is_one_die else "ui.read_as_total"
    else:
        label = "ui.thrown"
    return _field(slot, label, "ui.thrown_hint_of_one" if is_one_die else "ui.thrown_hint")


def row(call: Call[T], action: str, slot: str = "", title: str = "", *, dice: str = "") -> Node:
    """The field of one roll, of `dice` if they are known. Enter in it performs `action`."""
    field = h.div(".fields")[call.show(_shown(call, slot, dice))]
    if not title:
        return h.div(data_enter=action)[field]
    return h.div(role="group", aria_label=title, data_enter=action)[h.strong[title], field]


def use_button(call: Call[T], action: str = USE, caption: str = "ui.use_faces") -> Node:
    return parts.buttons(parts.button(call.words(caption), action))


def fold(call: Call[T], *content: Node) -> Node:
    return not call.is_example and parts.fold(call.words("ui.real_dice"), *content, name=_FOLD)


def switch(call: Call[T], icon: Icon | None = None, *, remembered: bool = False) -> Node:
    """For a screen that draws its `row` elsewhere, while the dice `are_out`.

    An `icon` replaces its words.
    """
    name = call.words("ui.real_dice")
    return h.button(
        type="button",
        name=_FOLD,
        aria_expanded=str(are_out(call)).lower(),
        aria_label=icon and name,
        title=icon and name,
        data_fold=True,
        data_remember=remembered and f"{call.scope}/{_FOLD}",
        data_icon=icon,
    )[not icon and name]


def controls(call: Call[T], *sides: str, dice: str = "") -> Node:
    """For a tool with one roll, or with the titles of two sides, an opposed one."""
    titles = zip(("", OTHER), sides or ("",), strict=False)
    return fold(
        call, [row(call, USE, slot, title, dice=dice) for slot, title in titles], use_button(call)
    )
