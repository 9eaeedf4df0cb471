"""Fighters whom the GM hides from the players."""

import pytest

from rulebook.dice import ScriptedFaces
from rulebook.systems.ddj import fight_commands as fights
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.projection import scene
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn_commands import RollToHit
from tests.support.fighting import fight_at_the_tower, who
from tests.support.sitting import Sitting

GATHERED = (
    Table((Character("anna", "Anna"),))
    .apply(fights.BringParty())
    .apply(fights.BringNpcs((Npc("wolf", "Wolf"), Npc("spy", "Spy"))))
)


def started(table, *faces):
    return table.apply(fights.RollInitiative(), ScriptedFaces(faces))


def test_an_npc_is_seen_only_in_a_fight_under_way_and_not_while_hidden():
    hidden = started(GATHERED.apply(fights.SetHidden("spy", hidden=True)), 3, 2, 1)
    shown = hidden.apply(fights.SetHidden("spy", hidden=False))
    everyone = ("anna", "wolf", "spy", "nobody")
    seen = [list(filter(table.is_seen, everyone)) for table in (GATHERED, hidden, shown)]
    assert seen == [["anna"], ["anna", "wolf"], ["anna", "wolf", "spy"]]
    assert not hidden.is_open(fights.SetHidden("anna", hidden=True))


@pytest.mark.parametrize("face", [20, 10, 1])
def test_the_players_see_the_fight_as_if_the_hidden_one_were_not_there(face):
    table = started(GATHERED.apply(fights.SetHidden("spy", hidden=True)), 15, 5, face)
    without = started(GATHERED.apply(fights.Leave("spy")), 15, 5)
    for _ in range(7):
        assert scene(table) == scene(without)
        if table.fight.current != "spy":
            without = without.apply(fights.NextTurn())
        table = table.apply(fights.NextTurn())


def test_an_attack_in_the_open_shows_the_attacker_but_not_a_hidden_target():
    table = started(GATHERED.apply(fights.SetHidden("spy", hidden=True)), 2, 1, 20)
    assert table.apply(RollToHit("spy", "anna", "hands")).is_seen("spy")
    assert (
        not table.apply(fights.NextTurn()).apply(RollToHit("anna", "spy", "hands")).is_seen("spy")
    )
    unwatched = table.apply(fights.SetHidden("wolf", hidden=True))
    assert not unwatched.apply(RollToHit("spy", "wolf", "hands")).is_seen("spy")


def seen_npcs(gm):
    text = Sitting("ddj.screen", stored=gm.stored).text
    names = sorted(npc.name for npc in gm.table.fight.npcs if gm.table.is_seen(npc.id))
    assert text.count("enemy") == len(names)
    assert all(name in text for name in names)
    return names


def test_the_gm_hides_and_shows_a_fighter_and_a_stale_tap_does_not_flip_it():
    gm = fight_at_the_tower()
    hide = gm.do(f"open/{who(gm, 'Goblin 2').id}").offered("hide/")
    assert seen_npcs(gm.do(hide).do(hide)) == ["Goblin 1", "Goblin 3"]
    assert "Goblin 2 (enemy) hidden" in gm.text.replace("  ", " ")
    assert seen_npcs(gm.do(gm.offered("hide/"))) == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_a_prepared_pack_starts_hidden():
    gm = Sitting("ddj.party").do("sample").open("ddj.prepare")
    cellar = gm.table.encounters[1].id
    gm.do(f"show/{cellar}").do(gm.offered("hide/")).do(f"begin/{cellar}/0")
    assert seen_npcs(gm) == ["Goblin"]


def test_no_gap_in_the_numbers_tells_of_one_hidden_before_initiative():
    gm = Sitting("ddj.party").do("sample").open("ddj.encounter").do("party")
    gm.do("enemies", enemy="3 goblins").do(f"hide/{who(gm, 'Goblin 1').id}/1").do("start")
    assert seen_npcs(gm) == ["Goblin 1", "Goblin 2"]


def test_newcomers_are_numbered_as_the_players_meet_them():
    gm = fight_at_the_tower().do("enemies", enemy="2 goblins", hidden="on")
    gm.do("enemies", enemy="2 wolves", hidden="on").do("enemies", enemy="goblin", hidden="")
    assert seen_npcs(gm) == [f"Goblin {number}" for number in (1, 2, 3, 4)]
    assert seen_npcs(gm.do(f"hide/{who(gm, 'Wolf 2').id}/0"))[4:] == ["Wolf"]


def test_a_hero_is_not_aimed_at_a_hidden_enemy_while_another_stands():
    gm = fight_at_the_tower()
    assert gm.do(f"hide/{who(gm, 'Goblin 1').id}/1").table.target.name == "Goblin 2"
