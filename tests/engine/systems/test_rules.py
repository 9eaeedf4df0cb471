import pytest

from rulebook import RulesError
from rulebook.dice import ScriptedFaces
from rulebook.systems import three_d6
from rulebook.systems.ddj import Attack, DamageKind, HouseRules, checks
from rulebook.systems.ddj.attack import Stage
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Clock
from rulebook.systems.three_d6.clock_commands import (
    Advance,
    MarkActed,
    SetCombat,
    StartLongAction,
)
from rulebook.systems.three_d6.table import Table


def die(*faces):
    return ScriptedFaces(faces)


def test_3d6_difficulties_and_ties():
    assert list(three_d6.DIFFICULTIES.values()) == [10, 14, 18, 22, 26, 30, 34, 38]
    assert [three_d6.succeeds(total, 14) for total in (13, 14)] == [False, True]
    assert [three_d6.opposed_outcome(total, 16) for total in (14, 16, 17)] == ["lose", "tie", "win"]


def test_the_time_scale():
    lengths = [3, 12, 60, 300, 1200, 3600, 21_600, 86_400, 604_800, None, None, None]
    assert list(three_d6.SCALE.values()) == lengths
    assert three_d6.convert(7, "round", "minute") == (1, 24)
    with pytest.raises(RulesError):
        three_d6.convert(1, "month", "day")


def test_combat_time_steps_only_by_phases():
    table = Table((Character("a", "Anna"),), Clock(100))
    for command in (
        StartLongAction("dig", "Dig", 30),
        SetCombat(on=True),
        MarkActed("a", acted=True),
    ):
        table = table.apply(command)
    for _ in range(21):
        table = table.apply(Advance(3))
    clock = table.clock
    assert (clock.moment, clock.acted) == ((2, 6, 2), ())
    assert clock.time_left(clock.long_actions[0]) == 0
    assert not table.is_open(Advance(60))
    with pytest.raises(RulesError, match="one phase at a time"):
        table.apply(Advance(60))


@pytest.mark.parametrize(
    ("sides", "face", "rerollable"),
    [(20, 1, False), (20, 20, False), (20, 19, True), (6, 1, True), (100, 20, True)],
)
def test_only_a_natural_1_or_20_on_a_d20_is_critical(sides, face, rerollable):
    assert checks.may_reroll(checks.roll_check(5, sides, die(face))) is rerollable


def test_an_attack_must_exceed_ap_unless_ties_hit():
    by_the_book = Attack(2, 12, DamageKind.RANGED, "d6")
    house = Attack(2, 12, DamageKind.RANGED, "d6", house=HouseRules(ties_hit=True))
    assert [by_the_book.roll(die(face)).stage for face in (10, 11)] == [Stage.MISSED, Stage.HIT]
    assert [house.roll(die(face)).stage for face in (9, 10)] == [Stage.MISSED, Stage.HIT]


def test_a_critical_does_not_change_the_verdict():
    assert Attack(0, 25, DamageKind.RANGED, "d6").roll(die(20)).stage is Stage.MISSED


def test_an_equal_dodge_prevents_all_damage():
    hit = Attack(2, 12, DamageKind.RANGED, "d6", target_dexterity=1).roll(die(13))
    assert hit.dodge(die(13)).stage is Stage.NOT_DODGED
    dodged = hit.dodge(die(14))
    assert (dodged.stage, dodged.damage) == (Stage.DODGED, 0)
    with pytest.raises(RulesError):
        dodged.deal_damage(die(6))


@pytest.mark.parametrize(
    ("kind", "strength", "capped", "damage"),
    [
        (DamageKind.MELEE, 3, True, 6),
        (DamageKind.MELEE, -5, False, 0),
        (DamageKind.RANGED, 3, False, 3),
        (DamageKind.MAGIC, 3, False, 3),
        (DamageKind.IMPROVISED, 3, False, 6),
        (DamageKind.IMPROVISED, 3, True, 4),
    ],
)
def test_damage_of_each_kind(kind, strength, capped, damage):
    attack = Attack(0, 0, kind, "d8", strength, house=HouseRules(cap_improvised=capped))
    assert attack.roll(die(10)).deal_damage(die(3)).damage == damage


def test_a_reroll_redoes_the_last_check_but_never_a_critical():
    attack = Attack(0, 10, DamageKind.RANGED, "d6")
    assert attack.roll(die(2)).reroll(die(15)).stage is Stage.HIT
    assert attack.roll(die(15)).dodge(die(2)).reroll(die(16)).stage is Stage.DODGED
    for exchange in (attack.roll(die(1)), attack.roll(die(15)).dodge(die(1))):
        with pytest.raises(RulesError) as refusal:
            exchange.reroll(die(10))
        assert refusal.value.code == "critical_reroll"
