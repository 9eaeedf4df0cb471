"""An attack's fields, odds, cards and next steps, for the book, the sheet and the fight."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import FaceSource, Roll
from rulebook.errors import RulesError
from rulebook.stored.record import Figure, Record, Throw, Tone
from rulebook.strings import Words
from rulebook.systems.ddj import attack_odds
from rulebook.systems.ddj.attack import (
    WEAPON_DICE,
    Attack,
    DamageKind,
    Exchange,
    HouseRules,
    Step,
    dodges,
    hits,
)
from rulebook.systems.ddj.checks import MAIN_DIE
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.cards import card
from rulebook.view.ddj import common
from rulebook.view.fields import Choice, Text
from rulebook.view.widgets import real_dice

KIND = Choice("kind", "ddj.kind", DamageKind.MELEE, options=common.KINDS, personal=True)
DICE = Text("dice", "ddj.weapon_dice", "d8", longest=WEAPON_DICE, literal=True, personal=True)


def weapon_dice(call: Call[Table], kind: DamageKind, field: Text) -> str:
    """The field's dice, checked; an improvised weapon has its own."""
    if kind is DamageKind.IMPROVISED:
        return ""
    with field.at_fault():
        return kind.dice(call[field])


def hit_source(call: Call[Table], attack: Attack) -> FaceSource:
    """What is typed for the roll to hit, or else the page's dice."""
    return real_dice.source(call, MAIN_DIE, attack.dexterity)


def step_source(
    call: Call[Table], exchange: Exchange, step: Step, *, one_row: bool = False
) -> FaceSource:
    """The same for a later step. A reroll reads the fields of the roll that it redoes.

    Each step has its row in `typed_rolls`, unless `one_row` serves whichever roll comes next.
    """
    attack = exchange.attack
    if step is Step.DAMAGE:
        slot = "" if one_row else Step.DAMAGE
        return real_dice.amount(call, attack.damage_formula, slot, cap=attack.cap)
    if step is Step.REROLL and exchange.dodge_face is None:
        return hit_source(call, attack)
    return real_dice.source(call, MAIN_DIE, attack.target_dexterity, "" if one_row else Step.DODGE)


def typed_rolls(call: Call[Table], exchange: Exchange | None, hit_action: str) -> Node:
    """A row for each roll that can come next. The later steps' action is `faces/<step>`."""

    def row(action: str, slot: str, title: str, caption: str) -> Node:
        dice = exchange.attack.damage_formula if exchange and slot == Step.DAMAGE else MAIN_DIE
        fields = real_dice.row(call, action, slot, call.words(title), dice=dice)
        return h.div(id=f"{call.uid}-typed-{slot}")[
            fields, real_dice.use_button(call, action, caption)
        ]

    def step_row(step: Step, slot: Step, title: str, caption: str) -> Node:
        is_open = exchange is not None and exchange.is_open(step)
        return is_open and row(f"{real_dice.USE}/{step}", slot, title, caption)

    has_dodged = exchange is not None and exchange.dodge_face is not None
    return real_dice.fold(
        call,
        row(hit_action, "", "ddj.attack_roll", "ddj.use_for_hit"),
        step_row(Step.DODGE, Step.DODGE, "ddj.dodge", "ddj.use_for_dodge"),
        has_dodged and step_row(Step.REROLL, Step.DODGE, "ddj.dodge", "ddj.use_for_reroll"),
        step_row(Step.DAMAGE, Step.DAMAGE, "ddj.damage", "ddj.use_for_damage"),
    )


def newest(exchange: Exchange, attacker: str, target: str, *notes: str) -> Record:
    attack, hit = exchange.attack, exchange.hit_roll
    if damage := exchange.damage_roll:
        record = damage_record(damage, attacker, attack)
    elif dodge := exchange.dodge_roll:
        record = dodge_record(dodge, target, hit.total, "ddj.target")
    else:
        record = hit_record(hit, attacker, attack.armour, attack.house)
    return replace(record, notes=(*notes, *record.notes))


def hit_record(rolled: Roll, who: str, armour: int, house: HouseRules) -> Record:
    landed = hits(rolled.total, armour, house)
    notes = {
        "ddj.tie_misses": rolled.total == armour and not landed,
        "ddj.ties_hit_on": house.ties_hit,
    }
    return Record(
        (common.throw(rolled, who),),
        "ddj.attack_roll",
        verdict="ddj.hit" if landed else "ddj.miss",
        tone=Tone.of(landed),
        figures=(Figure("ddj.against_ap", armour),),
        notes=(*(note for note, holds in notes.items() if holds), *common.critical_notes(rolled)),
    )


def dodge_record(rolled: Roll, who: str, attack_total: int, role: str = "") -> Record:
    dodged = dodges(rolled.total, attack_total)
    return Record(
        (common.throw(rolled, who, role),),
        "ddj.dodge",
        verdict="ddj.dodged" if dodged else "ddj.not_dodged",
        tone=Tone.of(dodged),
        figures=(Figure("ddj.against_attack", attack_total),),
        notes=common.critical_notes(rolled),
    )


def damage_record(rolled: Roll, who: str, attack: Attack) -> Record:
    dealt = attack.damage_from(rolled.total)
    notes = {"ddj.never_heals": rolled.total < 0, "ddj.cap_on": attack.is_capped}
    return Record(
        (Throw.of(rolled, who, counts_as=None if dealt == rolled.total else dealt),),
        f"ddj.{attack.kind}_damage",
        verdict="ddj.damage",
        figures=(Figure("ddj.hp_lost", dealt),),
        notes=tuple(note for note, holds in notes.items() if holds),
    )


def cards(
    words: Words, exchange: Exchange, shown: Sequence[Record], *, rerolls: bool = True
) -> Node:
    """Newest first, with the reroll right under the card that it would redo."""
    *earlier, last = shown
    caption = words("ddj.reroll" if exchange.dodge_face is None else "ddj.reroll_dodge")
    offered = rerolls and exchange.is_open(Step.REROLL)
    return [
        card(words, last),
        parts.buttons(offered and parts.button(caption, f"step/{Step.REROLL}", "quiet")),
        [card(words, record) for record in reversed(earlier)],
    ]


def next_steps(words: Words, exchange: Exchange) -> list[Node]:
    """After a hit, damage is only ever offered together with the dodge."""
    may_dodge = exchange.is_open(Step.DODGE)
    captions = {
        Step.DAMAGE: "ddj.skip_dodge" if may_dodge else "ddj.roll_damage",
        Step.DODGE: "ddj.try_dodge",
    }
    return [
        parts.button(words(key), f"step/{step}", "primary" if step is Step.DAMAGE else "")
        for step, key in captions.items()
        if exchange.is_open(step)
    ]


@lru_cache(maxsize=64)
def odds(words: Words, attack: Attack) -> Markup:
    def mean(*, dodging: bool) -> str:
        try:
            return words.decimal(attack_odds.mean_per_attack(attack, dodging=dodging))
        except RulesError:
            return words("ddj.too_costly")

    cases = (False, True)
    rows = [
        (
            words("ddj.lands"),
            *(words.percent(attack_odds.chance_to_land(attack, dodging=d)) for d in cases),
        ),
        (words("ddj.mean_damage"), *(mean(dodging=dodging) for dodging in cases)),
    ]
    head = words("ddj.per_attack"), words("ddj.no_dodge"), words("ddj.with_dodge")
    return parts.rendered(
        parts.table(head, rows, "figures"),
        attack.house.ties_hit and parts.note(words("ddj.ties_hit_on")),
        attack.is_capped and parts.note(words("ddj.cap_on")),
    )
