"""Campaigns with a past, made by real taps. It also runs inside Pyodide."""

import random
from functools import cache

from tests.support.devices import Device

EVENINGS = 50
TURNS = 12  # of each evening's fight


def first_evening():
    """A GM with eight characters, and nothing in the journal but their arrival."""
    return Device(language="ru").press("sample").press("sample")


def start_fight(gm, enemies):
    gm.on("encounter").press("party").press("enemies", count=enemies).press("start")


def _evening(gm, chance):
    start_fight(gm, 4)
    for _ in range(TURNS):
        gm.press(gm.offered("attack/") or "next").press("next")
    gm.press("end").on("award").press("give", amount=20).on("party")
    for character in gm.table.characters:
        gm.press(f"wound/{character.id}/{chance.randint(1, 6)}")
        gm.press(f"heal/{character.id}/99")


@cache
def after_evenings():
    """What that GM has stored a year later, but for the rolls."""
    gm, chance = first_evening(), random.Random(1)
    for _ in range(EVENINGS):
        _evening(gm, chance)
        gm.stored = without_rolls(gm.stored)
    return gm.stored


def without_rolls(stored):
    return {name: text for name, text in stored.items() if not name.startswith("rolls/")}


def holding(stored, *, is_gm=True):
    device = Device(language="ru", is_gm=is_gm)
    device.stored = dict(stored)
    return device.on()


def play(device, characters, changes):
    """Wounds and healing, each a change of its own."""
    chance = random.Random(2)
    device.on()
    for count in range(changes):
        who = characters[count // 2 % len(characters)]
        device.press(f"{'heal' if count % 2 else 'wound'}/{who}/{chance.randint(1, 6)}")
    return device
