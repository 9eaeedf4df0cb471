"""The games' tables, from format 1 to format 2. What is malformed passes through untouched."""

from typing import Any


def ddj_table(v1: dict[str, Any], house: dict[str, Any]) -> dict[str, Any]:
    """The enemies move into the fight, and the house rules onto the table."""
    if not isinstance(v1, dict):
        return v1
    fight, enemies = v1.get("fight"), v1.get("enemies", [])
    if not isinstance(fight, dict):
        return {**v1, "house": dict(house)}
    moved = {**fight, "npcs": enemies, "aimed_at": "", "aimed_with": ""}
    if isinstance(fight.get("order"), list):
        enemy_ids = [enemy.get("id") for enemy in _records(enemies)]
        moved["order"] = [_with_side(place, enemy_ids) for place in fight["order"]]
    if isinstance(fight.get("strike"), dict):
        fighters = [*_records(v1.get("characters")), *_records(enemies)]
        actor = next((f for f in fighters if f.get("id") == fight.get("current")), {})
        moved["strike"] = {**fight["strike"], "weapon_id": _weapon_id(fight["strike"], actor)}
    rest = {name: part for name, part in v1.items() if name != "enemies"}
    return {**rest, "fight": moved, "house": dict(house)}


def three_d6_table(v1: dict[str, Any]) -> dict[str, Any]:
    """Its shape is the same in both formats."""
    return v1


def _records(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _with_side(place: object, enemy_ids: list[object]) -> object:
    if not isinstance(place, dict) or "id" not in place:
        return place
    return {**place, "side": "enemy" if place["id"] in enemy_ids else "party"}


def _weapon_id(strike: dict[str, Any], actor: dict[str, Any]) -> str:
    """Format 1 kept the weapon's name and dice. With no match, the strike goes on by those."""
    exchange = strike.get("exchange")
    attack = exchange.get("attack") if isinstance(exchange, dict) else None
    if not isinstance(attack, dict):
        return ""
    used = [strike.get("weapon"), attack.get("kind"), attack.get("dice")]
    for weapon in _records(actor.get("weapons")):
        if [weapon.get("name"), weapon.get("kind"), weapon.get("dice")] == used:
            return str(weapon.get("id", ""))
    return "hands" if used == ["", "improvised", ""] else ""
