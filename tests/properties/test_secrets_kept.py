"""Every secret is marked, a GM taps at random, and no mark turns up in anything for the players."""

import json
import random
import re
from collections import Counter

import pytest

from rulebook.sharing.carriers import link
from tests.support.sitting import Sitting, text_of, unescape

SEEDS, VISITS = range(3), 60
TEXT = "zanzibar"
NUMBERS = {"armour": 641, "dexterity": 563, "strength": 877, "luck": 389, "charisma": 743}
# An NPC's numbers, totals, HP and dice, the GM's dice, a difficulty, and their captions.
MARKS = re.compile(
    rf"{TEXT}|\b(?:641|877|5[6-8]\d|389|39\d|40\d|7[4-6]\d|7\d\d\d|4253|4[3-5]\d)\b|d991|d97"
    r"|\bAP\b|[Dd]ifficulty|margin|short by|ui\.against|Covert|Deception|covert_action|deception"
)
# These would take away the marked sheets, or add unmarked ones.
SPARED = (
    "add",
    "new_",
    "copy",
    "remove",
    "delete",
    "sample",
    "send",
    "untrait",
    "unweapon",
    "unpack",
)


class Evening:
    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(seed)
        self.gm = Sitting(f"{game}.party").do("sample")
        self.gm.dice.seed(seed)
        self.prepare()
        self.prepared = self.gm.campaign().step.tap
        self.forms = {}  # what each tool's fields held when the GM left it
        self.unrevealed = set()
        self.in_sight_after = {}  # by tap
        self.tried, self.done = Counter(), Counter()

    def play(self):
        for _ in range(VISITS):
            self.visit(self.chance.choice(self.TOOLS))
        self.check_links()
        return self.done

    def visit(self, tool):
        gm = self.gm
        gm.tool, gm.values, gm.output = tool, self.forms.get(tool, {}), ""
        gm.do()
        if tool == "ddj.party" and self.chance.random() < 0.5:  # down to the list of opponents
            gm.do(gm.offered("choose/") or "").do(gm.offered("contest/") or "")
        for _ in range(self.chance.randint(1, 6) if tool != "table.undo" else 1):
            if action := self.pick():
                self.tap(action)
        self.forms[tool] = gm.values

    def pick(self):
        """The filled button, any button, or the one that has been tapped least."""
        chance, offered = self.chance, list(filter(self.is_tapped, self.gm.actions))
        chance.shuffle(offered)
        filled = [action for action in offered if f'"{action}" class="primary"' in self.gm.html]
        rarest = sorted(offered, key=lambda action: self.tried[kind(action)])
        return next(iter(chance.choice([filled, offered, rarest, rarest]) or offered), None)

    def tap(self, action):
        gm, secret = self.gm, self.gm.campaign().secret
        self.tried[kind(action)] += 1
        before = dict(gm.stored)
        gm.do(action, **self.typed(self.tried.total()))
        self.in_sight_after[gm.tap] = self.in_sight()
        if "refusal" not in gm.html:
            self.done[action.partition("/")[0]] += 1
            self.unrevealed -= purposes(secret) if action == "reveal" else set()
        self.unrevealed |= purposes(gm.campaign().secret)
        if gm.stored != before:
            self.check_log()
            self.check_screens()

    def is_tapped(self, action):
        spared = action.startswith(SPARED) and not action.startswith("add_effect")
        return action and not spared and action != f"undo/{self.prepared}"

    def typed(self, number):
        tap = f"{number}x{self.gm.tap[-7:]}"
        ticks = {n: self.chance.choice(["", "on"]) for n in self.gm.values if n.startswith("on-")}
        return {"purpose": f"Why{tap}", "effect": f"Fx{tap}", **ticks}

    def check(self, told, in_sight):
        assert MARKS.findall(re.sub(r"(?<=\d),", "", told)) == [], told
        assert set(re.findall(r"Npc\w+(?: \d+)?", told)) <= in_sight, told
        assert not self.unrevealed & set(re.findall(r"Why\d+x\d{7}", told)), told

    def check_log(self):
        """The newest rolls, and those that an Undo or a reveal may have rewritten."""
        log = self.gm.log[-15:]
        request = {"ask": "log_text", "entries": [json.dumps(entry) for entry in log]}
        lines = Sitting("ui.roll").ask(request).reply["copy"].splitlines()
        for entry, line in zip(log, lines, strict=True):
            in_sight = set() if entry["undone"] else self.in_sight_after[entry["tap"]]
            self.check(line.partition(". ")[2], in_sight)
            self.done["open lines"] += "only to the GM" not in line

    def check_links(self):
        sender = Sitting(f"{self.game}.party", stored=dict(self.gm.stored))
        sender.do(f"choose/{sender.table.characters[1].id}", invitation="on")
        for piece in ("invitation", "character"):
            sent = link.read(sender.do(sender.offered(f"send/{piece}")).link)
            assert not re.search(f"{TEXT}|Npc|Why", json.dumps(sent))

    def in_sight(self):
        return set()

    def check_screens(self):
        pass


def kind(action):
    """Its verb, and for these the last argument too."""
    verb, *arguments = action.split("/")
    return (verb, arguments[-1]) if verb in ("panel", "step", "as") else verb


def purposes(secret):
    return {record.label.partition(" · ")[0] for record in secret.records} if secret else set()


class DdjEvening(Evening):
    TOOLS = (
        *["ddj.encounter"] * 8,
        "ddj.party",
        "ddj.party",
        "ddj.group",
        "ddj.prepare",
        "table.undo",
    )

    def prepare(self):
        gm = self.gm.open("table.campaigns").type("edit/notes", TEXT).open("ddj.prepare")
        for npc, letter in zip(gm.table.bestiary, "ABCDEFGH", strict=False):
            fields = {**NUMBERS, "name": f"Npc{letter}", "max_hp": 7919, "notes": TEXT}
            if letter == "A":
                fields["armour"] = 5  # so that heroes hit; the caption is its mark
            gm.do(f"show/{npc.id}")
            for name, value in fields.items():
                gm.type(f"npc/{npc.id}/{name}", value)
            for weapon in npc.weapons:
                for name, value in {"name": TEXT, "dice": "d991", "kind": "melee"}.items():
                    gm.type(f"weapon/{npc.id}/{weapon.id}/{name}", value)
        for encounter in gm.table.encounters:
            for name, value in {"name": TEXT, "notes": TEXT, "xp": 4253}.items():
                gm.type(f"encounter/{encounter.id}/{name}", value)

    def typed(self, number):
        chance = self.chance
        return super().typed(number) | {
            "difficulty": chance.choice(["", 457]),
            "preset": chance.choice(["investigation", "covert_action", "luck"]),
            "they_start": chance.choice(["", "on"]),
            "enemy": f"NpcZ{number}",
            "enemy_hp": 7919,
            "enemy_ap": 641,
            "enemy_dexterity": 563,
            "wound_amount": "d97",
            "heal_amount": "d97",
        }

    def play(self):
        """It opens with a fight in which everyone has an effect, and one enemy's is shown."""
        gm = self.gm.open("ddj.encounter")
        for action in (gm.offered("begin"), "panel/effect"):
            self.tap(action)
        gm.do(
            "add_effect/ticked", effect="Fx0", **{f"on-{who}": "on" for who in gm.table.fight.ids}
        )
        self.forms[gm.tool] = gm.do(f"open/{gm.table.fight.npcs[0].id}").values
        self.tap(gm.offered("show_effect"))
        return super().play()

    def in_sight(self):
        fight = self.gm.table.fight
        shown = {place.id for place in fight.order if fight.round and not place.hidden}
        return {npc.name for npc in fight.npcs if npc.id in shown}

    def check_screens(self):
        stored, table, in_sight = self.gm.stored, self.gm.table, self.in_sight()
        view = Sitting("ddj.screen", stored=stored).html.partition('class="scene"')[2]
        menu = Sitting("ddj.encounter", stored=dict(stored)).do("panel/menu").html
        order = unescape(" ".join(re.findall('data-copy-text="([^"]*)"', menu)))
        view = re.sub("<bdi><span>([^<]*)</span>", r"<bdi>\1", view)  # a name and its number
        told = f"{text_of(view.replace('<', ' | <'))} | {order}"
        self.check(told, in_sight)
        effects = [e for hero in table.characters for e in hero.effects]
        effects += [e for n in table.fight.npcs if n.name in in_sight for e in n.effects if e.shown]
        on_the_view_and_in_the_order = Counter([effect.name for effect in effects] * 2)
        assert Counter(re.findall(r"Fx\w+", told)) <= on_the_view_and_in_the_order, told
        listed = json.loads(stored.get("shown/ddj/first", "{}")).get("rolls", [])
        assert MARKS.findall(json.dumps([shown["roll"] for shown in listed])) == []
        self.done["enemies in sight"] += "Npc" in told
        self.done["hidden fighters"] += any(place.hidden for place in table.fight.order)


class ThreeD6Evening(Evening):
    TOOLS = (*["3d6.rolls"] * 4, "3d6.party", "3d6.group", "3d6.clock", "3d6.npcs", "table.undo")

    def prepare(self):
        gm = self.gm.open("table.campaigns").type("edit/notes", TEXT).open("3d6.npcs")
        for npc in gm.table.npcs:
            gm.do(f"remove/{npc.id}")
        for name in ("NpcA", "NpcB"):
            gm.do("extra", extra=name, npc_skill=TEXT, npc_av=563)

    def typed(self, number):
        difficulty = self.chance.choice(["", 14, 38])
        npc = {"extra": f"NpcZ{number}", "npc_skill": TEXT, "npc_av": 563}
        return super().typed(number) | npc | {"difficulty": difficulty}


BOTH = {"hidden", "look", "reveal", "forget", "roll", "undo", "open lines"}
FIGHT = {"begin", "attack", "step", "wound", "heal", "add_effect", "check", "as", "end", "leave"}


@pytest.mark.parametrize(
    ("game", "evening", "reached"),
    [
        ("ddj", DdjEvening, BOTH | FIGHT | {"enemies in sight", "hidden fighters"}),
        ("3d6", ThreeD6Evening, BOTH | {"pick", "extra"}),
    ],
)
def test_no_secret_reaches_the_players(game, evening, reached):
    done = sum((evening(game, seed).play() for seed in SEEDS), Counter())
    assert reached <= set(done), "the taps never got there"
