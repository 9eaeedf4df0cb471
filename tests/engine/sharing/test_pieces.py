"""A character, an invitation and a GM's records, from one person to another."""

import json
import random
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace

import pytest

from rulebook.dice import ScriptedFaces
from rulebook.sharing.carriers import read_pasted
from rulebook.stored.campaign import Step
from rulebook.stored.journal import door
from rulebook.stored.journal.commands import WriteCampaignNotes
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.entry_commands import (
    AddEntry,
    DescribeEntry,
    MakeAttack,
    RemoveEntry,
    SetFormula,
    SetRating,
)
from rulebook.systems.ddj.health_commands import Wound
from rulebook.systems.ddj.house_commands import HouseRule, SetHouseRule
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levelling import awarded, picked
from rulebook.systems.ddj.making_commands import Approve, GoToStep, SetStart, StartingNumber
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.prepare_commands import PrepareEncounter, PrepareNpc
from rulebook.systems.ddj.prepared import Encounter, Npc, Pack
from rulebook.systems.ddj.sheet_commands import Score, SetScore, WriteStory
from rulebook.systems.ddj.start import Start
from rulebook.systems.ddj.xp_commands import AwardXp, CorrectXp, MovePoint, PickReward
from rulebook.systems.prose import Edit
from rulebook.view import parts
from rulebook.view.game import Tool
from rulebook.view.running import tools
from rulebook.view.sharing import sending
from tests.support.sitting import Sitting

HERO = "3f9a61c07e"
ADVENTURE = {"bestiary": ["wolf"], "encounters": ["den"]}


def draw(call):
    return [
        [sending.character_button(call, character) for character in call.table.characters],
        sending.invitation_button(call),
        sending.records_button(call, ADVENTURE, "ddj/table/"),
        parts.output(call),
        sending.received(call),
    ]


@pytest.fixture(autouse=True)
def _bare_tool(monkeypatch):
    for name, own in (("ddj.bare", True), ("ddj.bare_gm", False)):
        tool = Tool("ddj.party", draw, sending.actions(), at_table=True, players_own=own)
        monkeypatch.setitem(tools._sources(), name, tool)


class Person(Sitting):
    def __init__(self, *, is_gm=False):
        self.is_gm, self.screen = is_gm, "ddj.bare_gm" if is_gm else "ddj.bare"
        super().__init__(self.screen)

    def apply(self, *commands):
        for command in commands:
            Sitting.clock += self.dice.randint(2_000, 40_000)
            library, step = self.library, Step("commands.Rename", "", f"t{Sitting.clock}")
            key, dice = library.open_key("ddj"), ScriptedFaces([])
            door.do(library, key, command, dice, step, Sitting.clock, not self.is_gm)
            written = self.stored | library.documents.written
            self.stored = {name: text for name, text in written.items() if text is not None}
        return self

    @property
    def hero(self):
        return self.table.character(HERO)

    def edit(self, story=None, **scores):
        if story:
            self.apply(WriteStory(HERO, Edit.between(self.hero.story, story)))
        return self.apply(*(SetScore(HERO, Score(name), n) for name, n in scores.items()))

    def hurt(self, amount):
        return self.apply(Wound((HERO,), amount))

    def add(self, character):
        self.apply(AddCharacters((character,)))
        return self.open("ddj.character").do(f"choose/{character.id}").open(self.screen)

    def make(self, name="Mira", **fields):
        self.add(Character(HERO, name, **fields))
        bow, rope = Entry("bow", "Bow", Kind.WEAPON), Entry("rope", "Rope", Kind.ITEM)
        return self.apply(AddEntry(HERO, bow), AddEntry(HERO, rope))

    def start(self, name):
        self.open("table.campaigns").do("new").type("edit/name", name)
        return self.open(self.screen)

    def switch(self, name):
        key = next(key for key, c in self.library.readable() if c.name == name)
        return self.open("table.campaigns").do(f"switch/{key.partition('/')[2]}").open(self.screen)

    def send(self, subject=f"character+{HERO}"):
        return self.open(self.screen).do(f"send/{subject}").link

    def invite(self):
        return self.send("invitation")

    def see(self, address):
        return self.open(self.screen).do("preview", link=address)

    def take(self, address, **choices):
        return self.see(address).accept(**choices)

    @property
    def parties(self):
        return {c.name: [h.name for h in c.table.characters] for _, c in self.library.readable()}


def unpacked(address):
    return json.dumps(read_pasted(address))


def described(entry, about, was=""):
    return DescribeEntry(HERO, entry, about=Edit.between(was, about))


def a_gm():
    return Person(is_gm=True)


def notes(text):
    return WriteCampaignNotes(Edit.between("", text))


@pytest.fixture
def gm():
    return (
        a_gm()
        .start("Friday")
        .apply(
            SetStart(StartingNumber.POINTS, 9),
            notes("The butler did it"),
            PrepareNpc(Npc("wolf", "Wolf")),
            PrepareNpc(Npc("dragon", "Dragon")),
            PrepareEncounter(Encounter("den", "Den", (Pack("wolf", "Wolf", 3),))),
            PrepareEncounter(Encounter("end", "Lair")),
        )
    )


def two_copies(xp):
    player = Person().make().apply(AwardXp((HERO,), xp))
    return player, a_gm().take(player.send(), **{"choice-0-plays-ddj-first": ""})


@pytest.mark.parametrize("gm_is_first", [True, False])
@pytest.mark.parametrize(
    ("xp", "change", "level", "reward"),
    [(150, 1250, 3, "modifier_point"), (2700, -100, 9, "hp"), (2700, 5000, 9, "hp")],
)
def test_an_award_there_and_a_pick_here_add_up(xp, change, level, reward, gm_is_first):
    player, gm = two_copies(xp)
    lines = (ln for ln in player.hero.ledger.open_picks if reward in dict(ln.options))
    pick = next(Pick(level, line.number, reward) for line in lines if line.level == level)
    wanted = awarded(picked(player.hero, pick), change)
    moves = [(gm, AwardXp((HERO,), change)), (player, PickReward(HERO, pick))]
    for person, command in moves if gm_is_first else moves[::-1]:
        person.apply(command)
    address = gm.send()
    assert player.take(address).hero == wanted
    assert player.take(address).hero == gm.take(player.send()).hero == wanted


def test_a_wound_here_does_not_cost_the_hp_of_a_level_awarded_there():
    player, gm = two_copies(700)
    wanted = awarded(player.hero.wounded(7), 2000)
    gm.apply(AwardXp((HERO,), 2000))
    assert player.hurt(7).take(gm.send()).hero == wanted


@pytest.mark.parametrize("gm_is_first", [True, False])
def test_a_weapon_described_here_keeps_its_words_when_the_gm_makes_it_an_attack(gm_is_first):
    player = Person().make().apply(described("bow", "Oak"))
    gm = Person().take(player.send())
    moves = [
        (gm, SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED)),
        (player, described("bow", "Yew", was="Oak")),
    ]
    for person, *commands in moves if gm_is_first else moves[::-1]:
        person.apply(*commands)
    assert [(w.dice, w.about) for w in player.take(gm.send()).hero.weapons] == [("d6", "Yew")]
    assert gm.take(player.send()).hero.weapons == player.hero.weapons


def round_trip(first, second):
    second.take(first.send())
    assert first.take(second.send()).hero == second.hero
    return first.hero


def test_typed_xp_and_an_award_add_up():
    player, gm = two_copies(90)
    gm.apply(CorrectXp(HERO, 310))
    assert round_trip(player.apply(AwardXp((HERO,), 20)), gm).ledger.xp == 420


def test_of_two_picks_for_one_level_the_gms_stands_and_the_other_leaves_no_trace():
    player, gm = two_copies(190)
    line = next(line.number for line in player.hero.ledger.open_picks if line.level == 3)
    gm.take(player.hurt(6).send()).apply(PickReward(HERO, Pick(3, line, "modifier_point")))
    wanted = gm.hero
    assert round_trip(gm, player.apply(PickReward(HERO, Pick(3, line, "hp")))) == wanted


def test_a_point_spent_on_both_sides_is_spent_once():
    player, gm = two_copies(140)
    player.apply(MovePoint(HERO, Stat.STRENGTH, 1))
    hero = round_trip(player, gm.apply(MovePoint(HERO, Stat.LUCK, 1)))
    assert (hero.strength, hero.luck, hero.points) == (0, 1, 0)


def test_paging_through_the_steps_does_not_cancel_the_gms_approval():
    player = Person().make(making=4)
    gm = a_gm().take(player.send()).apply(Approve(HERO))
    assert round_trip(gm, player.apply(GoToStep(HERO, 3), GoToStep(HERO, 4))).making == 0


def test_an_invitation_reaches_a_character_that_is_being_made(gm):
    player = Person().add(replace(Start().character(HERO, "Ann"), making=2))
    gm.apply(SetStart(StartingNumber.HP, 22), SetStart(StartingNumber.ARMOUR, 9))
    hero = player.edit(armour=15).take(gm.invite()).hero
    assert (hero.hp, hero.max_hp, hero.armour) == (22, 22, 15)


def test_armour_that_is_removed_takes_its_ap_along():
    player = Person().make().apply(AddEntry(HERO, Entry("mail", "Mail", Kind.ARMOUR)))
    assert player.apply(SetRating(HERO, "mail", 14), SetRating(HERO, "mail", 15)).hero.armour == 15
    assert player.apply(RemoveEntry(HERO, "mail")).hero.armour == 10


def test_a_players_sheet_is_one_tap_from_the_gms_accept():
    gm = Sitting("ddj.character").do("sample")
    gm.do("preview", link=Person().make("Ann").send()).accept()
    assert gm.do(gm.offered("choose/")).campaign().chosen == HERO


@pytest.mark.parametrize("invited", [True, False])
def test_a_round_trip_loses_nothing_that_either_side_did_meanwhile(gm, invited):
    player = Person()
    if invited:
        player.take(gm.invite())
        assert (player.campaign().name, player.table.start.points) == ("Friday", 9)
        gm.start("Sunday")
    else:
        gm = a_gm().add(Character("boris", "Boris"))
    chosen, address = gm.campaign().chosen, player.make().send()
    assert address.startswith("ddj/sheet/#data=")
    before = dict(gm.stored)
    assert ("Rope" in gm.see(address).text, gm.stored) == (True, before)
    assert "Open the party" in gm.accept().result
    assert (gm.campaign().name, gm.campaign().chosen) == ("Friday" * invited, chosen)

    gm.apply(SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED))
    gm.apply(SetRating(HERO, "rope", 2)).edit(max_hp=16, armour=13)
    player.edit(story="Raised by owls").hurt(6).apply(
        AddEntry(HERO, Entry("lamp", "Lamp", Kind.ITEM)), described("rope", "Silk")
    )
    assert "AP: 10 → 13" in player.see(gm.send()).text
    hero = player.accept().hero
    assert (hero.story, hero.hp, hero.max_hp, hero.armour) == ("Raised by owls", 16 - 6, 16, 13)
    assert [(w.name, w.dice) for w in hero.weapons] == [("Bow", "d6")]
    assert [(e.name, e.about, e.rating) for e in hero.gear] == [
        ("Rope", "Silk", 2),
        ("Lamp", "", None),
    ]
    assert (list(player.parties.values()), player.campaign().chosen) == ([["Mira"]], HERO)
    assert (gm.take(player.send()).hero, gm.campaign().chosen) == (hero, chosen)
    assert "Nothing changed" in player.take(gm.send()).result


def test_a_pick_survives_an_award_made_meanwhile(gm):
    player = Person().make().apply(AwardXp((HERO,), 1_000))
    gm.take(player.send())
    line = player.hero.ledger.open_picks[0]
    pick = Pick(line.level, line.number, line.options[0].kind)
    player.apply(PickReward(HERO, pick))
    gm.apply(AwardXp((HERO,), 5))
    ledger = player.take(gm.send()).hero.ledger
    assert (ledger.xp, ledger.picks) == (1_005, (pick,))


def test_words_on_what_the_gm_removed_are_shown_and_a_moved_weapon_stays_one(gm):
    player = Person().make().apply(AddEntry(HERO, Entry("lamp", "Lamp", Kind.ITEM)))
    gm.take(player.send()).apply(RemoveEntry(HERO, "rope"), RemoveEntry(HERO, "lamp"))
    gm.apply(SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED))
    player.apply(described("lamp", "Brass"), described("bow", "Yew"))
    assert "Brass" in player.see(gm.send()).text
    hero = player.accept().hero
    assert (hero.gear, [(w.name, w.about) for w in hero.weapons]) == ((), [("Bow", "Yew")])
    assert gm.take(player.send()).hero.gear == hero.gear


def test_a_character_travels_alone(gm):
    gm.add(Character("boris", "Boris")).make()
    gm.open("ddj.group").do("hidden", purpose="The trap").open("ddj.check").do("roll")
    address = gm.send()
    (campaign,) = json.loads(unpacked(address))["campaigns"]
    assert campaign.keys() == {"version", "game", "id", "name", "table", "journal"}
    assert list(campaign["table"]) == ["characters", "start"]
    assert Person().take(address).table.characters == (gm.hero,)
    file = gm.do(f"send-file/character+{HERO}/download").reply["send"]
    assert file["name"] == "rulebook-Friday"
    for text in (unpacked(address), file["text"], unpacked(gm.invite())):
        hidden = ("butler", "wolf", "dragon", "lair", "trap", "boris", "throws")
        assert [word for word in hidden if word in text.lower()] == []


def test_a_player_in_two_campaigns_gets_each_gms_news_in_the_right_one(gm):
    other, player = a_gm().start("Sunday"), Person().make()
    player.take(gm.invite()).take(other.invite()).make("Twin")
    assert player.parties == {"Friday": ["Mira"], "Sunday": ["Twin"]}
    gm.take(player.switch("Friday").send()).hurt(7)
    other.take(player.switch("Sunday").send())
    assert "Campaign: “Friday”" in player.take(gm.send()).result
    assert (player.hero.hp, player.switch("Sunday").hero.hp) == (3, 10)


def test_a_later_invitation_updates_the_rules_and_an_older_one_does_not(gm):
    first = gm.invite()
    player = Person().take(first).make()
    gm.apply(SetHouseRule(HouseRule.TIES_HIT, on=True))
    player.apply(SetStart(StartingNumber.POINTS, 50))
    player.take(gm.invite()).take(first)
    assert (player.table.house.ties_hit, player.table.start.points) == (True, 9)
    gm.apply(SetHouseRule(HouseRule.TIES_HIT, on=False))
    assert not player.take(gm.invite()).table.house.ties_hit
    assert player.parties == {"Friday": ["Mira"]}
    assert not gm.take(first).campaign().joined


def test_an_invitation_needs_no_name_and_leaves_a_gms_own_table_alone():
    gm, player = a_gm(), Person().apply(notes("My own game"))
    player.take(gm.invite()).make()
    assert len(player.library.all_keys()) == 2
    assert gm.take(player.send()).campaign().chosen == ""


def test_a_gms_ready_made_character_becomes_the_players_unless_they_say_no(gm):
    address = gm.make().send()
    assert Person().take(address).campaign().chosen == HERO
    assert Person().take(gm.invite()).take(address).campaign().chosen == HERO
    assert Person().take(address, **{"choice-0-plays-ddj-first": ""}).campaign().chosen == ""


def test_the_gm_may_pick_the_campaign_and_one_undo_takes_it_back(gm):
    friday, address = gm.library.open_key("ddj"), Person().start("My heroes").make().send()
    gm.start("Sunday").take(address, **{"choice-0-route": friday})
    assert gm.parties == {"": [], "Friday": ["Mira"], "Sunday": []}
    assert gm.undo().parties["Friday"] == []


def test_a_second_tap_on_accept_changes_nothing(gm):
    invitation = gm.invite()
    address = Person().take(invitation).make().send()
    for person, sent in ((gm.start("Sunday"), address), (Person().start("Mine"), invitation)):
        person.see(sent)
        action, values = person.offered("accept"), {**person.values, **person.attached}
        stored = dict(person.do(action).stored)
        assert person.do(action).stored == person.do(action, **values).stored == stored


def test_an_adventure_joins_the_open_campaign_of_another_gm(gm):
    address = gm.send("records+bestiary.wolf+encounters.den")
    assert address.startswith("ddj/table/#data=")
    assert not [w for w in ("Friday", gm.campaign().id, "ragon", "Lair") if w in unpacked(address)]
    other = a_gm().start("Sunday").take(address)
    assert (other.campaign().name, other.table.encounters) == ("Sunday", gm.table.encounters[:1])


def prose(length):
    return "".join(random.Random(1).choices("абвгдежзиклмнопрстуфя ", k=length))


def test_what_is_too_long_says_so_and_goes_as_a_file():
    player = Person().make()
    player.send()
    assert ("<rule-qr" in player.html, "Too long" in player.text) == (True, False)
    assert "Too long for a QR code" in player.edit(story=prose(1_000)).do().text
    assert len(player.link) < 2_000
    assert "Too long for Discord" in player.edit(story=prose(2_500)).do().text
    assert ("<rule-qr" in player.html, "data-share-link" in player.html) == (False, True)
    assert "Too long for a chat" in player.edit(story=prose(5_000)).do().text
    file = player.do(f"send-file/character+{HERO}/download").reply["send"]["text"]
    assert Person().upload(file.encode()).accept().hero == player.hero


def test_a_russian_sheet_fits_a_small_code_and_stays_small_through_many_fights():
    player = Person().take(a_gm().start("Пятница").invite()).make("Мира")
    player.edit(story="Выросла в лесу, у старого егеря. Ищет пропавшего брата и не любит города.")
    for stat, value in {"strength": 1, "dexterity": 3, "charisma": 1, "luck": 1}.items():
        player.edit(**{stat: value})
    for name, kind, about in [
        ("Меткий глаз", Kind.ABILITY, "Замечает следы и слабые места"),
        ("Кинжал", Kind.WEAPON, "Подарок брата"),
        ("Кожаная куртка", Kind.ARMOUR, "Лёгкая, не мешает лазать"),
        ("Зелье лечения", Kind.ITEM, "Горькое, пахнет полынью"),
    ]:
        entry = Entry(player.dice.randbytes(5).hex(), name, kind, about=about, awaits_gm=True)
        player.apply(AddEntry(HERO, entry))
    assert len(player.send()) < 1_250
    player.open("ddj.character")
    for _ in range(50):
        player.do(f"add_effect/{HERO}", effect="Яд")
        player.do(f"drop_effect/{HERO}/{player.hero.effects[0].id}")
    player.send()
    assert "<rule-qr" in player.html


def test_text_stays_text():
    player = Person().make("<img src=x>").edit(story="<script>1</script>")
    receiver = Person().see(player.send())
    assert "<script>1</script>" in receiver.text

    assert not [tag for tag in ("<img", "<script") if tag in receiver.html + receiver.accept().html]


@pytest.mark.parametrize(
    "data",
    [
        {"piece": "character", "campaigns": []},
        {"piece": "character", "campaigns": [{"version": 2, "game": "ddj"}]},
        {"piece": "dragon", "campaigns": [{"version": 2, "game": "ddj"}]},
        {"campaigns": [{"game": "ddj", "table": {"house": 1}, "times": ["soon"]}]},
        {"campaigns": [{"game": ["ddj"], "table": 5}]},
        {"campaigns": 5},
    ],
)
def test_a_link_that_we_did_not_make_is_refused(data):
    packed = zlib.compress(json.dumps({"version": 2, **data}).encode())
    person = Person().see("#data=" + urlsafe_b64encode(len(packed).to_bytes(3) + packed).decode())
    assert ("refusal" in person.html, person.offered("accept"), person.stored) == (True, None, {})


def test_a_file_is_said_to_have_left_only_once_the_page_reports_it():
    player = Person().make()
    report = player.do(f"send-file/character+{HERO}/share").reply["send"]["report"]
    assert player.result == ""
    assert "handed to the app" in player.do(f"{report}/share").result
