"""Fighters whom the GM hides from the players."""

import pytest

from rulebook.dice import ScriptedFaces
from rulebook.systems.ddj import fight_commands as fights
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.projection import scene
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn_commands import RollToHit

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
