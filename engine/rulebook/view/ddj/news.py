"""What has changed in a DDJ campaign, in sentences."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.fight import Fight
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import LEVELS, Reward
from rulebook.systems.ddj.policy import HP, LEFT_OF, XP
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import ChangePick, MovePoint, PickReward
from rulebook.systems.policy import Move
from rulebook.view.ddj import rewards
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.sheet import editor, lists, paper
from rulebook.view.ddj.things import news as things
from rulebook.view.sharing.teller import Teller, compared, number, text
from rulebook.view.widgets import effects, instruments, tokens
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.names import listed

_NUMBERS = {
    "max_hp": "ddj.max_hp",
    "armour": "ddj.ap",
    "inventory_slots": "ddj.inventory_slots",
    "weapon_slots": "ddj.weapon_slots",
    "magic_receptivity": "ddj.magic_receptivity",
    "xp": "ddj.xp_each",
}
_FOLLOW_FROM_OTHERS = ("bare_armour", "points_left_over", "points_spent")


class _Ddj(Teller):
    headline = "ledger"
    icons: ClassVar[Mapping[str, Icon]] = {
        **Teller.icons,
        HP: Icon.HEALTH,
        XP: Icon.LEVEL,
        "max_hp": Icon.HEALTH,
        "ledger": Icon.LEVEL,
        "armour": Icon.ARMOUR,
        "weapons": Icon.PLAY,
        "gear": Icon.LOOT,
        "abilities": Icon.ABILITIES,
        "story": Icon.NOTES,
        "fight": Icon.FIGHT,
    }

    def move(self, words: Words, sheets: Iterable[Any], move: Move) -> str:
        if move.total == HP:
            return words(
                "news.healed" if move.amount > 0 else "news.damage", count=abs(move.amount)
            )
        if move.total == XP:
            return words("news.xp", amount=words.signed(move.amount))
        if move.total.startswith(LEFT_OF):
            return things.move(words, list(sheets), move)
        return super().move(words, sheets, move)

    def field(
        self, words: Words, name: str, before: Any, after: Any, moved: Collection[str]
    ) -> Iterable[str]:
        old, new = getattr(before, name), getattr(after, name)
        if name in _NUMBERS:
            return [number(words, words(_NUMBERS[name]), old, new)]
        if name in tuple(Stat):
            return [number(words, words(f"ddj.{name}"), old, new, signed=True)]
        match name:
            case "hp":
                rises_with_maximum = new - old == after.max_hp - before.max_hp
                is_told = HP in moved or rises_with_maximum
                return [] if is_told else [number(words, words("ddj.hp"), old, new)]
            case "ledger":
                return _levels(words, old, new, is_told=XP in moved)
            case "weapons":
                return (s for pair in compared(old, new) for s in _weapon(words, *pair))
            case "gear" | "abilities":
                pairs = (p for p in compared(old, new) if p[1] or not after.weapon(p[0].id))
                return (said for pair in pairs for said in _entry(words, after, moved, *pair))
            case "effects":
                said = super().field(words, name, before, after, moved)
                return [*said, *things.amounts(words, old, new)]
            case "handed":
                return things.handed(words, before, after)
            case "making":
                return [words("news.ready")] * (not new)
            case "packs":
                return [words("news.line_up", who=starting.line_up(after) or "…")]
            case "ambush":
                return [f"{words('fields.ambush')}: {words(f'prepare.ambush_{new}')}"]
        return (
            [] if name in _FOLLOW_FROM_OTHERS else super().field(words, name, before, after, moved)
        )

    def part(self, words: Words, name: str, before: Any, after: Any, table: Any) -> Iterable[str]:
        match name:
            case "fight":
                return _fight(words, before, after, table)
            case "house":
                changed = (r for r in HouseRule if getattr(before, r) != getattr(after, r))
                return (
                    words(
                        "news.rule_on" if getattr(after, rule) else "news.rule_off",
                        rule=words(f"ddj.{rule}"),
                    )
                    for rule in changed
                )
            case "given":
                return [words("things.news_given")]
            case "start":
                return [words("news.start", hp=after.hp, armour=after.armour, count=after.points)]
            case "tonight":
                away = listed(each.name for each in table.characters if each.id in after.away)
                return [words("news.away", names=away) if away else words("news.all_here")]
        return super().part(words, name, before, after, table)

    def overruled(
        self, words: Words, commands: Sequence[Any], sheet: Character, *, by_gm: bool
    ) -> Iterable[str]:
        whose = "gms" if by_gm else "other"
        steps: Counter[Stat] = Counter()
        for command in commands:
            if isinstance(command, PickReward | ChangePick):
                yield from _overruled_pick(words, command.pick, sheet.ledger, whose)
            elif isinstance(command, MovePoint) and command.step > 0 and sheet.points <= 0:
                steps[command.stat] += command.step
        if steps:
            raised = (f"{words(f'ddj.{stat}')} {words.signed(by)}" for stat, by in steps.items())
            yield words(f"news.no_points_{whose}", what=", ".join(raised))

    def waits(self, sheet: Character, *, is_new: bool) -> bool:
        return editor.waits(sheet)

    def title(self, words: Words, record: Any) -> str:
        return starting.title(record) or "…" if hasattr(record, "packs") else str(record.name)

    def portrait(self, words: Words, sheet: Character) -> Node:
        worn = next((entry.name for entry in sheet.gear if entry.worn), "")
        ledger = sheet.ledger
        return [
            h.div(".line")[
                tokens.of_hero(sheet),
                h.div(".name")[
                    h.p[h.bdi[sheet.name], " ", effects.tags(sheet.effects)],
                    h.p[h.b(".numeral")[sheet.hp], f"/{sheet.max_hp} HP"],
                    instruments.hp_bar(sheet.hp, sheet.max_hp),
                ],
                instruments.shield(sheet.armour),
            ],
            h.p(".note")[
                words("sheet.standing", number=ledger.level.number, xp=ledger.xp),
                worn and [" · ", words("news.wears", name=worn)],
                [[" · ", h.bdi[c.name], f" {words.number(c.value)}"] for c in sheet.counters],
            ],
        ]

    def whole_sheet(self, words: Words, sheet: Character) -> Node:
        return paper.filled(words, sheet)


def _levels(words: Words, old: Ledger, new: Ledger, *, is_told: bool) -> Iterator[str]:
    if old.xp != new.xp and not is_told:
        yield number(words, words("ddj.xp"), old.xp, new.xp)
    if old.level != new.level:
        key = "news.level_with_pick" if new.open_picks else "news.level"
        yield words(key, number=new.level.number)
    for line in new.made_picks:
        if line not in old.lines_of(LEVELS[line.level - 1]):
            yield words("news.picked", number=line.level, reward=rewards.of_lines(words, [line]))


def _overruled_pick(words: Words, pick: Pick, ledger: Ledger, whose: str) -> Iterator[str]:
    for line in ledger.made_picks:
        if line.granted and (line.level, line.number) == pick.place:
            picked = Reward(pick.reward, dict(line.options)[pick.reward])
            yield words(
                "news.picked_twice" if picked == line.granted else f"news.pick_{whose}",
                number=line.level,
                picked=rewards.reward(words, picked),
                stands=rewards.reward(words, line.granted),
            )


def _weapon(words: Words, old: Weapon | None, new: Weapon | None) -> Iterator[str]:
    if new is None:
        yield from [words("news.lost", name=lists.weapon_name(words, old))] if old else []
        return
    name = lists.weapon_name(words, new)
    if old is None or (old.kind, old.dice) != (new.kind, new.dice):
        kind = words(f"ddj.{new.kind}").lower()
        yield words("news.attack", name=name, dice=new.kind.dice(new.dice), kind=kind)
    if old and old.name != new.name:
        yield words("news.renamed", old=old.name or "…", new=name)
    if old and new.in_hand and not old.in_hand:
        yield words("news.in_hand", name=name)
    if old:
        yield from text(words, name, old.about, new.about)


def _entry(
    words: Words, owner: Character, moved: Collection[str], old: Entry | None, new: Entry | None
) -> Iterator[str]:
    if new is None:
        yield from [words("news.lost", name=old.name)] if old and old.name else []
        return
    name = new.name or rewards.of_blank(words, new)
    if old is None and not new.name:
        yield words("sheet.reward_waits", name=name)
    elif old is None or (new.name and not old.name):
        yield words("news.gained", kind=words(f"ddj.{new.kind}"), name=name)
    elif old.name != new.name:
        yield words("news.renamed", old=old.name, new=name)
    was = old or Entry(new.id, "", new.kind)
    yield from text(words, name, was.about, new.about)
    if was.formula != new.formula and new.formula:
        yield words("news.rolls", name=name, dice=new.formula)
    yield from things.entry(words, was, new, moved)
    if was.rating != new.rating and (rating := lists.rating(words, owner, new)):
        yield f"{name}: {rating}"
    if new.raises and not was.raises:
        skill = next((e for e in owner.entries_of(Kind.SKILL) if e.id == new.raises), new)
        yield f"{skill.name}: {lists.rating(words, owner, skill)}"
    if new.worn and not was.worn:
        yield words("news.wears", name=name)


def _fight(words: Words, old: Fight, new: Fight, table: Table) -> Iterator[str]:
    if not new.order:
        yield words("news.fight_over" if old.order else "news.spoils")
        return
    if old.id != new.id or not old.order:
        yield words("news.fight_against", names=listed(npc.name for npc in new.npcs) or "…")
    else:
        for was, now in compared(old.npcs, new.npcs):
            if was is None or now is None:
                yield words("news.enters" if now else "news.exits", name=(now or was).name)
            elif was.hp != now.hp:
                yield number(words, f"{now.name}, HP", was.hp, now.hp)
    name = next(
        (each.name for each in (*table.characters, *new.npcs) if each.id == new.current), ""
    )
    yield (
        words("ddj.whose_turn", round=new.round, name=name)
        if new.round
        else words("news.gathering")
    )


TELLER = _Ddj()
