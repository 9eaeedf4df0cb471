"""The scene as it travels to the phones and the TV of a live table."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulebook.errors import RulesError
from rulebook.stored.codec import fingerprint, load, load_arguments
from rulebook.systems.ddj import projection
from rulebook.systems.ddj.projection import Scene, SeenHero, SeenNpc
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part


@dataclass(frozen=True, kw_only=True)
class Sent:
    round: int = 0
    turn: int | None = None
    order: tuple[Any, ...] = ()  # whether each is a hero, then their fields
    # In a hero's turn:
    acting: str = ""
    moment: str = ""
    aimed: str = ""  # the handle of the likeliest target
    may_attack: bool = False
    damage_is_open: bool = False

    @property
    def scene(self) -> Scene:
        with suppress(RulesError, TypeError, ValueError):
            order = [
                load_arguments(SeenHero if is_hero else SeenNpc, own)
                for is_hero, *own in self.order
            ]
            return Scene(
                self.round, tuple(order), self.turn if self.turn in range(len(order)) else None
            )
        return Scene(0, (), None)


def received(data: object) -> Sent:
    with suppress(RulesError):
        return load(Sent, data)
    return Sent()


def handles(names: Iterable[str]) -> list[str]:
    """They follow from the names alone: an enemy's id could tell how many came with it."""
    earlier: Counter[str] = Counter()
    found = []
    for name in names:
        earlier[name] += 1
        found.append(fingerprint([name, earlier[name]]))
    return found


def in_sight(table: Table) -> dict[str, str]:
    """Fighters' ids by their handles."""
    pairs = zip(table.combatants, table.fight.order, strict=True)
    seen = [fighter for fighter, place in pairs if not place.hidden]
    return dict(zip(handles(each.name for each in seen), (each.id for each in seen), strict=True))


def moment(table: Table) -> str:
    """Empty unless a hero is acting."""
    fight = table.fight
    is_a_heros = fight.round and any(each.id == fight.current for each in table.characters)
    return fingerprint([fight.id, fight.round, fight.current]) if is_a_heros else ""


def of(table: Table) -> Sent:
    scene, fight = projection.scene(table), table.fight
    order = tuple([isinstance(each, SeenHero), *each] for each in scene.order)
    if not (now := moment(table)):
        return Sent(round=scene.round, turn=scene.turn, order=order)
    target = table.target
    return Sent(
        round=scene.round,
        turn=scene.turn,
        order=order,
        acting=fight.current,
        moment=now,
        aimed=next((k for k, who in in_sight(table).items() if target and who == target.id), ""),
        may_attack=fight.turn.allows(Part.ACTION),
        damage_is_open=fight.damage_is_open,
    )
