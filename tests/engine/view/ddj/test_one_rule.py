"""A rule that is changed in its one place changes on every screen."""

import re
from dataclasses import replace

import pytest

from rulebook.systems.ddj import Profile, forecast, rolls
from rulebook.systems.ddj.character import Fighter
from rulebook.view.ddj import party_grid, stat_block
from tests.support.sitting import Sitting, text_of


def label(sitting, action):
    return text_of(re.search(f'value="{action}"[^>]*>(.*?)</button>', sitting.html)[1])


def added(sitting, side=0):
    return int(sitting.rolls[-1]["throws"][side]["formula"].removeprefix("d20") or 0)


def sheet():
    sitting = Sitting("ddj.character").do("sample")
    return sitting, sitting.table.character(sitting.campaign().chosen)


def fight():
    gm = Sitting("ddj.party").do("sample").open("ddj.encounter").do("party").do("enemies")
    return gm.do("start", [20, 4, 3, 2, 1])


@pytest.fixture
def keen(monkeypatch):
    """Everyone has 4 more to hit, and 2 more to dodge."""
    usual = Fighter.attack_on

    def attack_on(*given):
        attack = usual(*given)
        return replace(
            attack, dexterity=attack.dexterity + 4, target_dexterity=attack.target_dexterity + 2
        )

    monkeypatch.setattr(Fighter, "attack_on", attack_on)


@pytest.fixture
def gifted(monkeypatch):
    """Everyone has 5 more in every check."""
    monkeypatch.setattr(rolls, "added_by", lambda who, stat: who.modifier(stat) + 5)
    party_grid._row.cache_clear()
    stat_block._head.cache_clear()
    yield
    party_grid._row.cache_clear()
    stat_block._head.cache_clear()


@pytest.mark.usefixtures("keen")
class TestAnAttack:
    def test_in_the_book(self):
        tool = Sitting("ddj.attack").do("faces/hit", dexterity=3, thrown=19)
        assert (added(tool), tool.rolls[-1]["throws"][0]["faces"]) == (7, [12])
        assert added(tool.do("step/dodge", [5], target_dexterity=1)) == 3

    @pytest.mark.parametrize(("verb", "more"), [("hit/", 4), ("dodge/", 2)])
    def test_on_the_sheet(self, verb, more):
        player, hero = sheet()
        action = player.offered(verb)
        assert label(player, action).endswith(f"+{hero.dexterity + more}")
        assert added(player.do(action, [10])) == hero.dexterity + more

    def test_in_a_fight(self):
        gm = fight()
        actor, target = gm.table.actor, gm.table.target
        gm.do(gm.offered("attack"), real_dice="on", thrown=19)
        assert added(gm) == actor.dexterity + 4
        assert gm.rolls[-1]["throws"][0]["faces"] == [19 - added(gm)]
        assert added(gm.do("step/dodge", [5])) == target.dexterity + 2


def test_the_forecast_follows_the_attack(request):
    def duel(dexterity):
        return forecast([Profile(10, 15, dexterity)], [Profile(10, 15, dexterity)], fights=200)

    plain, with_four_more = duel(0), duel(4)
    request.getfixturevalue("keen")
    assert duel(0) == with_four_more != plain


@pytest.mark.usefixtures("gifted")
class TestACheck:
    def test_in_the_book(self):
        player, hero = sheet()
        player.open("ddj.check").do(preset="luck")
        assert added(player.do("roll", [10])) == hero.luck + 5

    def test_on_the_sheet(self):
        player, hero = sheet()
        action = f"check/{hero.id}/luck"
        assert label(player, action).endswith(f"+{hero.luck + 5}")
        assert added(player.do(action, [10])) == hero.luck + 5

    def test_on_the_party_tab(self):
        gm = fight().open("ddj.party")
        hero, npc = gm.table.characters[0], gm.table.fight.npcs[0]
        assert added(gm.do(f"as/{hero.id}/luck", [10])) == hero.luck + 5
        gm.do(f"against/{hero.id}/deception/{npc.id}", [10, 10])
        assert (added(gm), added(gm, 1)) == (hero.charisma + 5, npc.intelligence + 5)

    def test_in_a_group(self):
        gm = Sitting("ddj.party").do("sample").open("ddj.group").do("roll", preset="luck")
        assert added(gm) == gm.table.characters[-1].luck + 5

    def test_in_a_fight(self):
        gm = fight()
        npc = gm.table.fight.npcs[0]
        assert added(gm.do(f"check/{npc.id}/luck", [10])) == npc.luck + 5
