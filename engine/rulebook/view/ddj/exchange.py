"""An attack's odds, cards and next steps, for the attack tool and the fight alike."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from htpy import Node
from markupsafe import Markup

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.stored.record import Figure, Record, Throw, Tone
from rulebook.strings import Words
from rulebook.systems.ddj import attack_odds
from rulebook.systems.ddj.attack import Attack, Exchange, Stage, dodges
from rulebook.systems.ddj.checks import may_reroll
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.running import follow_ups
from rulebook.view.widgets.cards import card

STEPS: Mapping[str, Callable[[Exchange, FaceSource], Exchange]] = {
    "dodge": Exchange.dodge,
    "damage": Exchange.deal_damage,
    "reroll": Exchange.reroll,
}


def records(exchange: Exchange, attacker: str, target: str, label: str = "") -> list[Record]:
    found = [_hit(exchange, attacker), _dodge(exchange, target), _damage(exchange, attacker)]
    return [replace(record, label=label) for record in found if record]


def log_newest(call: Call, shown: list[Record], step: str = "") -> Node:
    """Log the step just taken, and show it above the earlier ones."""
    *earlier, newest = shown
    if step == "reroll":
        newest = replace(newest, notes=("ddj.rerolled", *newest.notes))
    return [call.log(newest), [card(call.words, record) for record in reversed(earlier)]]


def _hit(exchange: Exchange, who: str) -> Record:
    attack, rolled = exchange.attack, exchange.hit_roll
    landed = exchange.stage is not Stage.MISSED
    notes = {
        "ddj.tie_misses": rolled.total == attack.armour and not landed,
        "ddj.ties_hit_on": attack.house.ties_hit,
    }
    return Record(
        (common.throw(rolled, who),),
        "ddj.attack_roll",
        verdict="ddj.hit" if landed else "ddj.miss",
        tone=Tone.of(landed),
        figures=(Figure("ddj.against_ap", attack.armour),),
        notes=(*(note for note, holds in notes.items() if holds), *common.critical_notes(rolled)),
    )


def _dodge(exchange: Exchange, who: str) -> Record | None:
    rolled, attack_total = exchange.dodge_roll, exchange.hit_roll.total
    if rolled is None:
        return None
    dodged = dodges(rolled.total, attack_total)
    return Record(
        (common.throw(rolled, who, "ddj.target"),),
        "ddj.dodge",
        verdict="ddj.dodged" if dodged else "ddj.not_dodged",
        tone=Tone.of(dodged),
        figures=(Figure("ddj.against_attack", attack_total),),
        notes=common.critical_notes(rolled),
    )


def _damage(exchange: Exchange, who: str) -> Record | None:
    rolled = exchange.damage_roll
    if rolled is None:
        return None
    notes = {"ddj.never_heals": rolled.total < 0, "ddj.cap_on": exchange.attack.is_capped}
    return Record(
        (Throw.of(rolled, who),),
        f"ddj.{exchange.attack.kind}_damage",
        verdict="ddj.damage",
        figures=(Figure("ddj.hp_lost", exchange.damage),),
        notes=tuple(note for note, holds in notes.items() if holds),
    )


def next_steps(words: Words, exchange: Exchange, state: object = None) -> list[Node]:
    """After a hit, damage is only ever offered together with the dodge."""
    captions = {
        Stage.HIT: {"damage": "ddj.skip_dodge", "dodge": "ddj.try_dodge"},
        Stage.NOT_DODGED: {"damage": "ddj.roll_damage"},
    }.get(exchange.stage, {})
    return [
        follow_ups.follow_up(
            words(key), f"step/{step}", state, "primary" if step == "damage" else ""
        )
        for step, key in captions.items()
    ]


def reroll_button(words: Words, exchange: Exchange, state: object = None) -> Node:
    check = exchange.last_check
    offered = check is not None and may_reroll(check)
    return offered and follow_ups.follow_up(words("ddj.reroll"), "step/reroll", state, "quiet")


def step_named(name: str) -> Callable[[Exchange, FaceSource], Exchange]:
    if name not in STEPS:
        raise RulesError("unknown_choice")
    return STEPS[name]


@lru_cache(maxsize=16)
def odds(words: Words, attack: Attack) -> Markup:
    def mean(*, dodging: bool) -> str:
        try:
            return words.decimal(attack_odds.damage_per_attack(attack, dodging=dodging).mean)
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


def house_switches(call: Call) -> Node:
    switches = parts.fields(call, common.TIES_HIT, common.CAP)
    return switches and parts.fold(call.words("ddj.house_rules"), switches, uid=f"{call.uid}-house")
