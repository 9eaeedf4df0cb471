"""The 3d6 game at a live table."""

import pytest

from rulebook.view.three_d6 import common, tiles
from tests.support.live_table import Group

GMS_NAMES = [("3d6", "Вуди", "Шепнуть ведущему", "мастер"), ("ddj", "Мира", "мастеру", "ведущ")]


class Evening(Group):
    def __init__(self):
        super().__init__("3d6")
        self.woody, self.vanya = self.seat("Woody"), self.seat("Vanya")
        self.rat = self.gm.on("rolls").press("extra", extra="Rat").table.npcs[0].id
        self.gm.dice.randint = lambda *_: 2

    def oppose(self, first, second, **values):
        self.gm.on("rolls").pick(f"pick/{first}").pick(f"pick/{second}").pick("roll/2", **values)
        return self.settle()

    @property
    def thrown(self):
        (roll,) = self.settle().gm.rolls
        return [(each["who"], each["called"] or each["faces"]) for each in roll["throws"]]


def tile(player, place):
    """A skill's action and caption."""
    pair = tiles.usual_pairs(player.sheet(player.who))[1][place]
    return tiles.roll_action(player.who, pair), common.traits_caption(*pair)


@pytest.fixture
def evening():
    return Evening()


def test_a_check_is_asked_and_the_clock_shows(evening):
    gm, woody = evening.gm, evening.woody
    gm.on("rolls").pick(f"pick/{woody.who}").pick("roll/1", difficulty=14)
    evening.settle().woody.pick("live-answer", [6, 5, 4])
    assert evening.thrown == [("Woody", [6, 5, 4])]
    assert "21, Success" in woody.strip
    gm.on("clock").pick("combat")
    assert "phase 1" in evening.settle().woody.strip.lower()


def test_a_group_check_is_asked(evening):
    gm = evening.gm.on("group").press("roll")
    evening.settle().woody.pick("live-answer", [6, 5, 4])
    evening.vanya.pick("live-answer", [1, 2, 3])
    evening.settle()
    assert [roll["throws"][0]["faces"] for roll in gm.rolls] == [[6, 5, 4], [1, 2, 3]]


@pytest.mark.parametrize(("faces", "verdict"), [([6, 5, 4], "Success"), ([1, 1, 1], "Failure")])
def test_against_an_npc_the_player_learns_only_the_verdict(evening, faces, verdict):
    woody = evening.oppose(evening.rat, evening.woody.who).woody
    assert evening.gm.rolls == []
    woody.pick("live-answer", faces)
    assert evening.thrown == [("Rat", [2, 2, 2]), ("Woody", faces)]
    assert f"Woody: {verdict}" in woody.strip
    assert f"Rat 10 : {sum(faces) + 6} Woody" in evening.gm.strip
    assert "Rat" not in woody.everything_received


def test_two_players_each_throw_their_side_and_both_see_who_wins(evening):
    woody, vanya = evening.woody, evening.vanya
    evening.oppose(woody.who, vanya.who).vanya.pick("live-answer", [6, 6, 5])
    assert evening.settle().gm.rolls == []
    woody.pick("live-answer", [1, 2, 3])
    assert evening.thrown == [("Woody", [1, 2, 3]), ("Vanya", [6, 6, 5])]
    assert all("Woody 12 · Vanya 21, wins" in each.strip for each in (woody, vanya))


def test_the_gm_types_the_npcs_real_dice_and_the_player_is_still_asked(evening):
    evening.oppose(evening.rat, evening.woody.who, real_dice="on", thrown="3 4 5")
    evening.woody.pick("live-answer", [6, 1, 1])
    assert evening.thrown == [("Rat", [3, 4, 5]), ("Woody", [6, 1, 1])]


def test_a_player_whose_dice_the_gm_has_typed_is_not_asked(evening):
    evening.oppose(evening.woody.who, evening.rat, real_dice="on", thrown="3 4 5")
    assert evening.thrown == [("Woody", [3, 4, 5]), ("Rat", [2, 2, 2])]
    assert not evening.woody.do().offered("live-answer")


def test_a_players_real_dice_answer_an_ask(evening):
    woody = evening.oppose(evening.woody.who, evening.rat).woody
    action = woody.do().offered("live-faces")
    assert "refusal" in woody.do(action).reply
    woody.press(action, **{f"{action.partition('/')[2]}_thrown": "6 6 1"})
    assert evening.thrown == [("Woody", [6, 6, 1]), ("Rat", [2, 2, 2])]


def test_real_dice_go_with_a_whisper(evening):
    woody = evening.woody
    action = woody.do().offered("live-whisper_")
    assert "refusal" in woody.do(action, whisper="I hide").reply
    woody.press(action, whisper="I hide", whisper_thrown="6 6 1")
    assert evening.thrown == [("Woody", [6, 6, 1])]
    assert "13 · I hide" in evening.gm.strip


def test_real_dice_left_in_a_closed_panel_answer_no_ask(evening):
    woody = evening.oppose(evening.woody.who, evening.rat).woody
    woody.pick("live-answer", [1, 2, 3], real_dice="on", thrown="6 6 1")
    assert evening.thrown[0] == ("Woody", [1, 2, 3])


def test_against_an_npc_the_ask_names_the_players_traits_and_their_tile_answers(evening):
    woody = evening.oppose(evening.rat, evening.woody.who).woody
    label = tile(woody, 0)[1]
    assert f"The GM asks for a roll: {label} · Opposed roll" in woody.strip
    assert " / " not in woody.everything_received
    woody.press(tile(woody, 0)[0], [6, 5, 4])
    assert evening.thrown == [("Rat", [2, 2, 2]), ("Woody", [6, 5, 4])]


@pytest.mark.parametrize(("modifiers", "total"), [(0, 21), (-2, 19)])
@pytest.mark.parametrize("typed", ["", "6 5 4", "21"])
def test_the_asked_skill_answers_from_the_sheet_and_another_does_not(
    evening, modifiers, total, typed
):
    gm, woody = evening.gm, evening.woody
    gm.on("rolls").pick(f"pick/{woody.who}").pick("roll/1", first_modifiers=modifiers)
    evening.settle().woody.press(tile(woody, 1)[0])
    assert woody.offered("live-answer")
    if typed:
        woody.pick("other/", real_dice="on", thrown=typed)
    else:
        woody.press(tile(woody, 0)[0], [6, 5, 4])
    evening.settle()
    assert not woody.do().offered("live-answer")
    assert f"Woody {total}" in gm.strip


@pytest.mark.parametrize(("game", "name", "said", "unsaid"), GMS_NAMES)
def test_a_players_screen_has_one_name_for_the_gm(game, name, said, unsaid):
    player = Group(game, "ru").seat(name)
    screen = player.do().text + player.strip
    assert said in screen
    assert unsaid not in screen.lower()
