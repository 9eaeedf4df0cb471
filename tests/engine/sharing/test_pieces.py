"""A character, an invitation and a GM's records, from one person to another."""

import json
import random
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

import pytest
from rulebook.stored.sending import link

from rulebook.sharing.carriers import read_pasted
from rulebook.stored.campaign import Step
from rulebook.systems.ddj.attack import DamageKind, HouseRules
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
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levelling import awarded, picked
from rulebook.systems.ddj.making_commands import Approve, GoToStep
from rulebook.systems.ddj.prepared import Encounter, Npc, Pack
from rulebook.systems.ddj.start import Start
from rulebook.systems.ddj.xp_commands import AwardXp, MovePoint, PickReward, SetXp
from rulebook.systems.tracking import Effect
from rulebook.view import parts
from rulebook.view.game import Tool, table_kinds
from rulebook.view.running import tools
from rulebook.view.sharing import sending
from tests.support.sitting import Sitting

HERO = "3f9a61c07e"
ADVENTURE = {"bestiary": ["wolf"], "encounters": ["den"]}


def draw(call):
    return [
        [sending.character_button(call, character) for character in call.table.characters],
        sending.invitation_button(call, ["start", "house"]),
        sending.records_button(call, ADVENTURE, "ddj/table/"),
        parts.output(call),
        sending.received(call),
    ]


@pytest.fixture(autouse=True)
def _bare_tool(monkeypatch):
    tool = Tool("ddj.party", draw, sending.actions(), at_table=True)
    monkeypatch.setitem(tools._sources(), "ddj.bare", tool)


class Person(Sitting):
    def __init__(self, language="en"):
        super().__init__("ddj.bare", language)

    def change(self, **fields):
        """Of the table, or else of the campaign."""
        library, before = self.library, self.campaign()
        own = {name: fields.pop(name) for name in ("notes", "chosen") if name in fields}
        after = replace(before, table=fields.pop("table", None) or before.table, **own)
        after = replace(after, table=replace(after.table, **fields))
        Sitting.clock += self.dice.randint(2_000, 40_000)
        step = Step("table.sheet_edited", "", f"t{Sitting.clock}", Sitting.clock)
        library.write(library.open_key("ddj"), before.changed(after, step), step.tap)
        self.stored |= library.documents.written
        return self

    def apply(self, *commands):
        for command in commands:
            self.change(table=self.table.apply(command))
        return self

    @property
    def hero(self):
        return self.table.character(HERO)

    def edit(self, **fields):
        return self.change(table=self.table.updated(replace(self.hero, **fields)))

    def make(self, name="Mira"):
        self.change(characters=(*self.table.characters, Character(HERO, name)), chosen=HERO)
        bow, rope = Entry("bow", "Bow", Kind.WEAPON), Entry("rope", "Rope", Kind.ITEM)
        return self.apply(AddEntry(HERO, bow), AddEntry(HERO, rope))

    def start(self, name):
        self.open("table.campaigns").do("new").type("edit/name", name)
        return self.open("ddj.bare")

    def switch(self, name):
        key = next(key for key, c in self.library.readable() if c.name == name)
        return self.open("table.campaigns").do(f"switch/{key.partition('/')[2]}").open("ddj.bare")

    def send(self, subject=f"character+{HERO}"):
        return self.open("ddj.bare").do(f"send/{subject}").link

    def invite(self):
        return self.send("invitation+start+house")

    def see(self, address):
        return self.open("ddj.bare").do("preview", link=address)

    def take(self, address, **choices):
        return self.see(address).accept(**choices)

    @property
    def parties(self):
        return {c.name: [h.name for h in c.table.characters] for _, c in self.library.readable()}


def unpacked(address):
    return zlib.decompress(urlsafe_b64decode(address.partition("=")[2] + "===")[3:]).decode()


@pytest.fixture
def gm():
    person = Person().start("Friday").change(start=Start(points=9), notes="The butler did it")
    return person.change(
        bestiary=(Npc("wolf", "Wolf"), Npc("dragon", "Dragon")),
        encounters=(Encounter("den", "Den", (Pack("wolf", "Wolf", 3),)), Encounter("end", "Lair")),
    )


def two_copies(xp):
    player = Person().make()
    player.change(table=player.table.updated(awarded(player.hero, xp)))
    return player, Person().take(player.send())


def becomes(person, hero):
    return person.change(table=person.table.updated(hero))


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
    moves = [(gm, awarded(gm.hero, change)), (player, picked(player.hero, pick))]
    for person, hero in moves if gm_is_first else moves[::-1]:
        becomes(person, hero)
    address = gm.send()
    assert player.take(address).hero == wanted
    assert player.take(address).hero == gm.take(player.send()).hero == wanted


def test_a_wound_here_does_not_cost_the_hp_of_a_level_awarded_there():
    player, gm = two_copies(700)
    wanted = awarded(player.hero.wounded(7), 2000)
    becomes(gm, awarded(gm.hero, 2000))
    assert becomes(player, player.hero.wounded(7)).take(gm.send()).hero == wanted


@pytest.mark.parametrize("gm_is_first", [True, False])
def test_a_weapon_described_here_keeps_its_words_when_the_gm_makes_it_an_attack(gm_is_first):
    player = Person().make().apply(DescribeEntry(HERO, "bow", about="Oak"))
    gm = Person().take(player.send())
    moves = [
        (gm, SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED)),
        (player, DescribeEntry(HERO, "bow", about="Yew")),
    ]
    for person, *commands in moves if gm_is_first else moves[::-1]:
        person.apply(*commands)
    assert [(w.dice, w.about) for w in player.take(gm.send()).hero.weapons] == [("d6", "Yew")]
    assert gm.take(player.send()).hero.weapons == player.hero.weapons


def round_trip(first, second):
    second.take(first.send())
    assert first.take(second.send()).hero == second.hero
    return first.hero


def test_typed_xp_that_loses_the_merge_leaves_no_trace():
    player, gm = two_copies(90)
    gm.apply(SetXp(HERO, 400))
    wanted = player.apply(AwardXp((HERO,), 20)).hero
    assert round_trip(player, gm) == wanted


def test_a_pick_that_loses_the_merge_heals_nobody():
    player, gm = two_copies(190)
    line = next(line.number for line in player.hero.ledger.open_picks if line.level == 3)
    gm.take(player.edit(hp=4).send()).apply(PickReward(HERO, Pick(3, line, "hp")))
    wanted = player.apply(PickReward(HERO, Pick(3, line, "modifier_point"))).hero
    assert round_trip(gm, player) == wanted


def test_a_point_spent_on_both_sides_is_owed():
    player, gm = two_copies(140)
    player.apply(MovePoint(HERO, Stat.STRENGTH, 1))
    hero = round_trip(player, gm.apply(MovePoint(HERO, Stat.LUCK, 1)))
    assert (hero.strength, hero.luck, hero.points) == (1, 1, -1)


def test_paging_through_the_steps_does_not_cancel_the_gms_approval():
    player = Person().make().edit(making=4)
    gm = Person().take(player.send()).apply(Approve(HERO))
    assert round_trip(gm, player.apply(GoToStep(HERO, 3), GoToStep(HERO, 4))).making == 0


def test_an_invitation_reaches_a_character_that_is_being_made(gm):
    player = Person().change(characters=(replace(Start().character(HERO, "Ann"), making=2),))
    hero = player.edit(armour=15).take(gm.change(start=Start(hp=22, armour=9)).invite()).hero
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
        gm = Person().change(characters=(Character("boris", "Boris"),), chosen="boris")
    chosen, address = gm.campaign().chosen, player.make().send()
    assert address.startswith("ddj/sheet/#data=")
    before = dict(gm.stored)
    assert ("Rope" in gm.see(address).text, gm.stored) == (True, before)
    assert "Open the party" in gm.accept().result
    assert (gm.campaign().name, gm.campaign().chosen) == ("Friday" * invited, chosen)

    gm.apply(SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED))
    gm.apply(SetRating(HERO, "rope", 2)).edit(max_hp=16, armour=13)
    player.edit(story="Raised by owls", hp=4).apply(
        AddEntry(HERO, Entry("lamp", "Lamp", Kind.ITEM)), DescribeEntry(HERO, "rope", about="Silk")
    )
    assert "AP1013 newer" in player.see(gm.send()).text
    hero = player.accept().hero
    assert (hero.story, hero.hp, hero.max_hp, hero.armour) == ("Raised by owls", 4, 16, 13)
    assert [(w.name, w.dice) for w in hero.weapons] == [("Bow", "d6")]
    assert [(e.name, e.about, e.rating) for e in hero.gear] == [
        ("Rope", "Silk", 2),
        ("Lamp", "", None),
    ]
    assert (list(player.parties.values()), player.campaign().chosen) == ([["Mira"]], HERO)
    assert (gm.take(player.send()).hero, gm.campaign().chosen) == (hero, chosen)
    assert "Nothing changed" in player.take(gm.send()).result


def test_a_pick_survives_an_award_made_meanwhile(gm):
    player = Person().make()
    player.change(table=player.table.updated(awarded(player.hero, 1_000)))
    gm.take(player.send())
    line = player.hero.ledger.open_picks[0]
    pick = Pick(line.level, line.number, line.options[0].kind)
    player.change(table=player.table.updated(picked(player.hero, pick)))
    gm.change(table=gm.table.updated(awarded(gm.hero, 5)))
    ledger = player.take(gm.send()).hero.ledger
    assert (ledger.xp, ledger.picks) == (1_005, (pick,))


def test_a_removal_travels_but_loses_to_a_later_edit_and_a_moved_weapon_stays_one(gm):
    player = Person().make().apply(AddEntry(HERO, Entry("lamp", "Lamp", Kind.ITEM)))
    gm.take(player.send()).apply(RemoveEntry(HERO, "rope"), RemoveEntry(HERO, "lamp"))
    gm.apply(SetFormula(HERO, "bow", "d6"), MakeAttack(HERO, "bow", DamageKind.RANGED))
    player.apply(
        DescribeEntry(HERO, "lamp", about="Brass"), DescribeEntry(HERO, "bow", about="Yew")
    )
    hero = player.take(gm.send()).hero
    assert ([e.name for e in hero.gear], [w.name for w in hero.weapons]) == (["Lamp"], ["Bow"])
    assert gm.take(player.send()).hero.gear == hero.gear


def test_a_character_travels_alone(gm):
    gm.change(characters=(Character("boris", "Boris"),), house=HouseRules(ties_hit=True)).make()
    gm.open("ddj.group").do("hidden", purpose="The trap").open("ddj.check").do("roll")
    address = gm.send()
    (campaign,) = json.loads(unpacked(address))["campaigns"]
    assert campaign.keys() - {"stamps"} == {"version", "game", "id", "table", "times"}
    assert list(campaign["table"]) == ["characters"]
    (parcel,) = link.from_data(read_pasted(address).data, table_kinds()).parcels
    own = {k: t for k, t in gm.campaign().stamps.items() if k.startswith(f"characters/{HERO}")}
    assert (parcel.campaign.table.characters, parcel.campaign.stamps) == ((gm.hero,), own)
    file = gm.do(f"send-file/character+{HERO}/download").reply["send"]
    assert file["name"] == "rulebook-Mira"
    for text in (unpacked(address), file["text"], unpacked(gm.invite())):
        hidden = ("butler", "wolf", "dragon", "lair", "trap", "boris", "throws")
        assert [word for word in hidden if word in text.lower()] == []


def test_a_player_in_two_campaigns_gets_each_gms_news_in_the_right_one(gm):
    other, player = Person().start("Sunday"), Person().make()
    player.take(gm.invite()).take(other.invite()).make("Twin")
    assert player.parties == {"Friday": ["Mira"], "Sunday": ["Twin"]}
    gm.take(player.switch("Friday").send()).edit(hp=3)
    other.take(player.switch("Sunday").send())
    assert "Campaign: “Friday”" in player.take(gm.send()).result
    assert (player.hero.hp, player.switch("Sunday").hero.hp) == (3, 10)


def test_a_later_invitation_updates_the_rules_and_an_older_one_does_not(gm):
    first = gm.invite()
    player = Person().take(first).make()
    gm.change(house=HouseRules(ties_hit=True))
    player.change(start=Start(points=50))
    player.take(gm.invite()).take(first)
    assert (player.table.house.ties_hit, player.table.start.points) == (True, 9)
    assert not player.take(gm.change(house=HouseRules()).invite()).table.house.ties_hit
    assert player.parties == {"Friday": ["Mira"]}
    assert not gm.take(first).campaign().joined


def test_an_invitation_needs_no_name_and_leaves_a_gms_own_table_alone():
    gm, player = Person(), Person().change(notes="My own game")
    player.take(gm.invite()).make()
    assert len(player.parties) == 2
    assert gm.take(player.send()).campaign().chosen == ""


def test_a_gms_ready_made_character_becomes_the_players_unless_they_say_no(gm):
    address = gm.make().send()
    assert Person().take(address).campaign().chosen == HERO
    assert Person().take(gm.invite()).take(address).campaign().chosen == HERO
    assert Person().take(address, **{"plays-ddj-first": ""}).campaign().chosen == ""


def test_the_gm_may_pick_the_campaign_and_one_undo_takes_it_back(gm):
    friday, address = gm.library.open_key("ddj"), Person().start("My heroes").make().send()
    gm.start("Sunday").take(address, **{"route-0": friday})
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
    other = Person().start("Sunday").take(address)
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
    player = Person().take(Person().start("Пятница").invite()).make("Мира")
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
    assert len(player.send()) < 1_050
    for _ in range(100):
        player.edit(effects=(Effect(player.dice.randbytes(5).hex(), "Яд"),))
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
