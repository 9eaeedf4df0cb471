"""What taking a text's enemies would do to the GM's list, with the GM's corrections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from zlib import crc32

from rulebook.bounds import NOTES
from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.prepare_commands import DescribeNpc, EditPack, Enlist, PrepareEncounter
from rulebook.systems.ddj.prepared import PACKS, Encounter, Npc, Pack, free_names
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.statement_commands import StatedAttack, Statement, TakeDownNpcs
from rulebook.systems.ddj.table import Table
from rulebook.systems.prose import Edit
from rulebook.view.adventure import treasure
from rulebook.view.call import Call
from rulebook.view.ddj import packs
from rulebook.view.ddj.enemy_text import counts, labels, rows, stat_line
from rulebook.view.ddj.enemy_text.enemy import TypedEnemy
from rulebook.view.fields import BareNumber, Text

_PASTED = "pasted"  # begins the id of an encounter that a text's counts made


@dataclass
class Offer:
    key: str  # follows what the text says, so corrections lapse when that changes
    typed: TypedEnemy
    statement: Statement | None = None  # None while there is a problem
    problem: RulesError | None = None
    before: Npc | None = None
    after: Npc | None = None
    pruning: Edit | None = None  # of the notes that the statement outdates
    size: int | None = None
    name_is_doubtful: bool = False


class Corrections(NamedTuple):
    """Fields that open holding what was understood."""

    name: Text
    scores: Mapping[Score, BareNumber]
    attacks: Text
    notes: Text


def mark(value: object) -> str:
    return f"{crc32(repr(value).encode()):x}"


def name_field(key: str) -> str:
    """While a request carries it, the offer is being corrected."""
    return f"fix-{key}-name"


def corrections(words: Words, offer: Offer) -> Corrections:
    typed, path = offer.typed, f"fix-{offer.key}"
    passing: dict[str, Any] = {"remembered": False}
    text: dict[str, Any] = {**passing, "literal": True, "wide": True}
    captions = {Score.MAX_HP: "ddj.hp", Score.ARMOUR: "ddj.ap"}
    attacks = (
        " ".join(filter(None, [each.name, each.dice, each.kind and _kind(words, each.kind)]))
        for each in typed.attacks
    )
    scores = {
        score: BareNumber(
            f"{path}-{score}",
            captions.get(score, f"fight.short_{score}"),
            str(typed.scores.get(score, "")),
            allowed=score.allowed,
            **passing,
        )
        for score in labels.SCORES
    }
    return Corrections(
        Text(name_field(offer.key), "pasting.name", typed.called, **text),
        scores,
        Text(f"{path}-attacks", "pasting.attacks", "; ".join(attacks), longest=NOTES, **text),
        Text(f"{path}-notes", "prepare.private_notes", "\n".join(typed.notes), lines=2, **text),
    )


def _kind(words: Words, kind: str) -> str:
    return f"({words(f'ddj.{kind}').split()[0].lower()})"


def _corrected(call: Call[Table], offer: Offer) -> TypedEnemy:
    fields = corrections(call.words, offer)
    enemy = TypedEnemy(offer.typed.line, call[fields.name])
    stat_line.add(enemy, rows.tidy(call[fields.attacks]))
    if enemy.notes or enemy.scores:
        with fields.attacks.at_fault():
            raise RulesError("attack_unreadable")
    enemy.scores = {score: call[f] for score, f in fields.scores.items() if call.text(f).strip()}
    enemy.notes = call[fields.notes].splitlines()
    return enemy


def _facts(enemy: TypedEnemy) -> tuple[object, ...]:
    return enemy.scores, enemy.attacks, enemy.notes


def _is_outdated(line: str, enemy: TypedEnemy) -> bool:
    """Whether a note is only a treasure, an attack or a score, "HP 22 (3d8+9)", stated anew."""
    if treasure.in_line(line):
        return line not in enemy.notes and any(map(treasure.in_line, enemy.notes))
    if line in enemy.notes or not stat_line.DICE.search(line):
        return False
    old, new = TypedEnemy(0), TypedEnemy(0)
    stat_line.add(old, rows.tidy(line))
    stat_line.add(new, rows.tidy("; ".join(enemy.notes)))
    dice = {each.name.casefold(): each.dice for each in enemy.attacks}
    noted = {*new.scores, *(each.name.casefold() for each in new.attacks)}
    return old.notes == [line] and (
        any(s in noted or enemy.scores.get(s, n) != n for s, n in old.scores.items())
        or any(
            (name := each.name.casefold()) in noted or dice.get(name, each.dice) != each.dice
            for each in old.attacks
        )
    )


@dataclass
class _Matcher:
    """Pairs each enemy of one text with one NPC, the same way each time that it is pasted."""

    bestiary: Sequence[Npc]
    taken: dict[str, tuple[TypedEnemy, Statement]] = field(default_factory=dict)  # by folded name

    def settle(self, offer: Offer, enemy: TypedEnemy) -> None:
        if not enemy.called.strip():
            raise RulesError("name_missing")
        name, offer.size, known = packs.one(enemy.called, self.bestiary)
        name = name[:1].upper() + name[1:]
        offer.name_is_doubtful = known is None and counts.read(rows.tidy(enemy.called)).may_be_bent
        if earlier := self.taken.get(name.casefold()):
            if not any(_facts(enemy)) or _facts(enemy) == _facts(earlier[0]):
                offer.statement, offer.before = earlier[1], known
                offer.after = earlier[1].made_to(known)
                return
            (name,) = free_names(name, 1, {each.name for _, each in self.taken.values()} | {name})
            known = packs.namesake(name, self.bestiary)
        scores: dict[str, Any] = {score.value: value for score, value in enemy.scores.items()}
        attacks = [StatedAttack(f"a{mark((n, a))}", *a) for n, a in enumerate(enemy.attacks)]
        statement = Statement(
            known.id if known else offer.key,
            name,
            **scores,
            attacks=tuple(attacks),
            notes="\n".join(enemy.notes),
        )
        offer.before = known
        if known:
            notes = "\n".join(n for n in known.notes.split("\n") if not _is_outdated(n, enemy))
            offer.pruning = Edit.between(known.notes, notes) if notes != known.notes else None
            known = replace(known, notes=notes)
        offer.after, offer.statement = statement.made_to(known), statement
        self.taken[name.casefold()] = enemy, statement


def made(call: Call[Table], enemies: Sequence[TypedEnemy], left_out: Sequence[str]) -> list[Offer]:
    offers: dict[str, Offer] = {}
    matcher = _Matcher(call.table.bestiary)
    for enemy in enemies:
        key = mark((enemy.called, *_facts(enemy)))
        while key in offers:
            key = mark(key)
        offer = offers[key] = Offer(key, enemy)
        try:
            if key not in left_out:
                is_open = name_field(key) in call.values
                matcher.settle(offer, _corrected(call, offer) if is_open else enemy)
        except RulesError as error:
            offer.problem = error
    return list(offers.values())


def line_up(offers: Sequence[Offer]) -> list[Pack]:
    """Where the text counts anyone who fights, all who do make an encounter, if one holds them."""
    fighting = [(each.size, npc) for each in offers if (npc := each.after) and npc.max_hp]
    found: dict[str, Pack] = {}
    for size, npc in fighting:
        pack = found.get(npc.id, Pack(npc.id, npc.name, 0))
        found[npc.id] = replace(pack, count=pack.count + (size or 1))
    fits = len(found) <= PACKS.limit
    fits &= sum(pack.count for pack in found.values()) <= roster.COMBATANTS.limit
    return list(found.values()) if fits and any(size for size, _ in fighting) else []


def earlier_encounter(table: Table, line_up: Sequence[Pack]) -> Encounter | None:
    """The one that this text made, before lines were added to it."""
    ids = {pack.id for pack in line_up}
    made_so = (each for each in table.encounters if each.id.startswith(_PASTED) and each.packs)
    fitting = (each for each in made_so if {pack.id for pack in each.packs} <= ids)
    return max(fitting, key=lambda each: len(each.packs), default=None)


def _gathering(
    call: Call[Table], line_up: Sequence[Pack], earlier: Encounter | None
) -> Iterator[Any]:
    if earlier is None:
        yield PrepareEncounter(Encounter(_PASTED + call.new_id(), "", tuple(line_up)))
        return
    sizes = {pack.id: pack.count for pack in earlier.packs}
    for pack in line_up:
        if pack.id not in sizes:
            yield Enlist(earlier.id, pack.id, pack.count)
        elif sizes[pack.id] != pack.count:
            yield EditPack(earlier.id, pack.id, size=pack.count)


def take(call: Call[Table], offers: Sequence[Offer], *, with_encounter: bool) -> None:
    if problem := next((each.problem for each in offers if each.problem), None):
        raise problem
    changed = {o.statement.id: o for o in offers if o.statement and o.after != o.before}
    ids = {key: key if each.before else call.new_id() for key, each in changed.items()}
    statements = [replace(o.statement, id=ids[key]) for key, o in changed.items() if o.statement]
    commands: list[Any] = [
        DescribeNpc(o.before.id, notes=o.pruning) for o in offers if o.before and o.pruning
    ]
    commands += [TakeDownNpcs(tuple(statements))] if statements else []
    if with_encounter and (found := line_up(offers)):
        earlier = earlier_encounter(call.table, found)
        commands += _gathering(call, [replace(p, id=ids.get(p.id, p.id)) for p in found], earlier)
    for command in commands:
        call.do(command, what="commands.TakeDownNpcs")
