"""How a roll came to its total: the arithmetic, a mark on each die, and the same in words."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from markupsafe import Markup

from rulebook.dice import Roll
from rulebook.dice.limits import MAX_EXPLOSIONS
from rulebook.dice.rolling import RolledDice, steps
from rulebook.dice.tree import OPERATORS, Dice, Operation, terms
from rulebook.strings import MINUS, Words

MOST_DICE_DRAWN = 24
SYMBOLS = str.maketrans({"-": MINUS, "*": "×"})
_SPOKEN_SYMBOLS = str.maketrans({"-": MINUS, "*": "×", "/": "÷"})

_DIE = Markup('<span class="die d%s">%s</span>')
_UNCOUNTED_DIE = Markup('<span class="die d%s uncounted">%s</span>')
_STRUCK_DIE = Markup('<s class="die d%s">%s<span class="unseen"> %s</span></s>')
_MARKED = Markup('<span class="marked-die">%s<sup aria-hidden="true">%s</sup></span>')


def drawn(words: Words, rolled: Roll) -> Markup:
    """The formula with dice in their shapes, or with each group's total where they are many."""
    if rolled.called is not None:
        return Markup("%s") % words("ui.called")
    if has_many_dice(rolled):
        parts = _arithmetic(rolled, lambda g: [f"[{g.dice} → {_number(g.total)}]"], bracketed=True)
    else:
        parts = _arithmetic(rolled, lambda group: _dice(words, group), bracketed=False)
    return Markup().join(parts)


def written(words: Words, rolled: Roll) -> str:
    def write(group: RolledDice) -> list[str]:
        joint = " " if _is_tallied(group.dice) else " + "
        kept = joint.join(_face(group, index) + _mark(group, index) for index in group.standing)
        if _is_tallied(group.dice) and rolled.tree is not group:
            kept += f" → {_number(group.total)}"
        dropped = ", ".join(_face(group, index) for index in sorted(group.dropped))
        return [f"[{kept}{dropped and '; ' + words('roller.dropped') + ': '}{dropped}]"]

    if rolled.called is not None:
        return words("ui.called")
    return "".join(_arithmetic(rolled, write, bracketed=True))


def every_face(words: Words, group: RolledDice) -> str:
    standing = " ".join(_face(group, index) + _mark(group, index) for index in group.standing)
    dropped = " ".join(_face(group, index) for index in sorted(group.dropped))
    parts = [f"{group.dice}: {standing}", dropped and f"{words('roller.dropped')}: {dropped}"]
    parts += (f"{words(key)}: {', '.join(faces)}" for key, faces in _events([group]).items())
    return "; ".join(filter(None, parts))


def explained(words: Words, rolled: Roll) -> str:
    """What exploded, and what was rerolled, raised, lowered, counted or rounded."""
    many = has_many_dice(rolled)
    parts = [
        f"{words(key)}: {f'×{len(faces)}' if many else ', '.join(faces)}"
        for key, faces in _events(list(rolled.groups)).items()
    ]
    parts += (_successes(words, g, listed=not many) for g in rolled.groups if g.dice.success)
    if any(map(_stopped_exploding, rolled.groups)):
        parts.append(words("roller.explosion_limit", limit=MAX_EXPLOSIONS))
    if rounded := list(_roundings(rolled)):
        parts.append(f"{words('roller.rounded')}: {', '.join(rounded)}")
    return "; ".join(parts)


def has_many_dice(rolled: Roll) -> bool:
    return sum(len(group.faces) for group in rolled.groups) > MOST_DICE_DRAWN


def _events(groups: list[RolledDice]) -> dict[str, list[str]]:
    events: defaultdict[str, list[str]] = defaultdict(list)
    for group in groups:
        dice, faces = group.dice, group.faces
        for index in sorted(group.rerolled):
            events["roller.rerolled"].append(f"{faces[index]} → {faces[index + 1]}")
        for index in sorted(group.exploded):
            events["roller.exploded"].append(str(faces[index]))
        for face in (faces[index] for index in group.standing if not dice.fudge):
            if (value := dice.value(face)) != face:
                key = "roller.raised" if value > face else "roller.lowered"
                events[key].append(f"{face} → {value}")
    return events


def _successes(words: Words, group: RolledDice, *, listed: bool) -> str:
    text = words("roller.counted", successes=group.total, dice=len(group.standing))
    faces = [_face(group, i) for i in group.standing if group.dice.score(group.faces[i])]
    return f"{text} ({', '.join(faces)})" if listed and faces else text


def _stopped_exploding(group: RolledDice) -> bool:
    return group.dice.explodes and group.faces.count(group.dice.sides) > len(group.exploded)


def _roundings(rolled: Roll) -> Iterator[str]:
    for step in steps(rolled.tree):
        if isinstance(step.tree, Operation) and step.tree.symbol == "/":
            dividend, divisor = (operand.total for operand in step.operands)
            if dividend % divisor:
                yield f"{_number(dividend)} ÷ {_number(divisor)} → {_number(step.total)}"


def _number(value: int) -> str:
    return str(value).translate(SYMBOLS)


def _is_tallied(dice: Dice) -> bool:
    """Plus signs between such dice would read as a sum of their faces."""
    return dice.fudge or dice.success is not None


def _face(group: RolledDice, index: int) -> str:
    face = group.faces[index]
    if group.dice.fudge:
        return (f"{MINUS}1", "0", "+1")[face - 1]
    is_struck = index in group.rerolled or index in group.dropped
    return str(face if is_struck else group.dice.value(face))


def _mark(group: RolledDice, index: int) -> str:
    dice, face = group.dice, group.faces[index]
    change = 0 if dice.fudge else dice.value(face) - face
    mark = "!" if index in group.exploded else "↑" if change > 0 else "↓" if change < 0 else ""
    return mark + ("✓" if dice.success and dice.score(face) else "")


@lru_cache(maxsize=256)  # a group check draws the same few faces for everyone
def _die(sides: int, face: str, *, counts: bool) -> Markup:
    return (_DIE if counts else _UNCOUNTED_DIE) % (sides, face)


def _dice(words: Words, group: RolledDice) -> list[str]:
    dice = group.dice
    joint = " " if _is_tallied(dice) else " + "
    parts: list[str] = []
    joint_is_due = False
    for index, face in enumerate(group.faces):
        shown = dice.sides, _face(group, index)
        if index in group.dropped:
            parts.append(_STRUCK_DIE % (*shown, words("roller.dropped")))
        elif index in group.rerolled:
            # It stays beside the die that replaced it.
            replacement = next(i for i in range(index, len(group.faces)) if i not in group.rerolled)
            if joint_is_due and replacement not in group.dropped:
                parts.append(joint)
                joint_is_due = False
            parts.append(_MARKED % (_STRUCK_DIE % (*shown, words("roller.rerolled")), "↻"))
        else:
            die = _die(*shown, counts=not dice.success or bool(dice.score(face)))
            mark = _mark(group, index)
            parts += [joint if joint_is_due else "", _MARKED % (die, mark) if mark else die]
            joint_is_due = True
    return parts


def _arithmetic(
    rolled: Roll, write: Callable[[RolledDice], list[str]], *, bracketed: bool
) -> Iterator[str]:
    """The formula with faces in place of dice, bracketed wherever a bare sum would mislead."""
    sequence = ["", *terms(rolled.formula.tree), ""]
    groups = iter(rolled.groups)
    for before, term, after in zip(sequence, sequence[1:], sequence[2:], strict=False):
        if isinstance(term, Dice):
            group = next(groups)
            binds = before in ("-", "*", "/") or after in ("*", "/")
            if not bracketed and _is_tallied(term) and (before or after):
                yield from ("(", *write(group), f" → {_number(group.total)})")
            elif not bracketed and binds and len(group.standing) > 1:
                yield from ("(", *write(group), ")")
            else:
                yield from write(group)
        elif term in OPERATORS and before not in ("", "(", *OPERATORS):
            yield f" {term} ".translate(_SPOKEN_SYMBOLS)
        else:
            yield str(term).translate(SYMBOLS)
