"""What version 1 stored and exported opens whole."""

import json

import pytest

from rulebook.stored.codec import dump, load
from tests.support.released import FIXTURES, V1, V1_EXPORT, holds, holds_all_of_v2
from tests.support.sitting import Sitting


def upgraded(documents=V1, sitting=None):
    sitting = sitting or Sitting("ddj.party")
    sitting.stored |= {f"v1/{name}": text for name, text in documents.items()}
    return sitting.ask({"ask": "upgrade"})


def look_at_the_offer(sitting):
    return sitting.open("table.backup").do(sitting.offered("look/"))


def imported():
    return Sitting("table.backup").upload(V1_EXPORT.encode()).accept()


def edited(name, change):
    data = json.loads(V1[name])
    change(data)
    return {**V1, name: json.dumps(data)}


@pytest.mark.parametrize("arrive", [upgraded, imported])
def test_every_number_the_attack_the_secret_the_house_rules_and_the_log(arrive):
    sitting, old = arrive(), json.loads(V1_EXPORT)
    for game in ("ddj", "3d6"):
        campaign = dump(sitting.campaign(game))
        assert holds(campaign["table"]["characters"], old[game]["table"]["characters"])
        assert holds(
            [campaign["secret"], campaign["chosen"]], [old[game]["secret"], old[game]["chosen"]]
        )
    assert holds(dump(sitting.campaign("3d6").table.clock), old["3d6"]["table"]["clock"])
    assert holds(sitting.log, old["log"]["rolls"])
    assert sitting.stored["values/ui.roll/formula"] == "4d6kh3 # сила"
    assert sitting.campaign("ddj").table.house.ties_hit

    fight = sitting.open("ddj.encounter")
    assert "Round 1" in fight.text
    assert "Гоблин 3" in fight.text
    assert "18 + 1 = 19" in fight.result
    assert "of 20 HP left" in fight.do(fight.offered("step/damage"), [6]).result
    assert fight.table.characters[1].hp == 14
    assert "Ловушка" in sitting.open("ddj.group").do("reveal").result


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_the_undo_history_leads_all_the_way_back(game):
    sitting = upgraded().open(f"{game}.party")
    for _ in json.loads(V1[game])["history"]:
        assert sitting.undo().undone.startswith("Undone")
    assert (sitting.table.characters, sitting.campaign().step) == ((), None)


def test_the_old_documents_stay_and_a_second_upgrade_changes_nothing():
    sitting = upgraded()
    before = dict(sitting.stored)
    assert {name: before[f"v1/{name}"] for name in V1} == V1
    assert upgraded(sitting=sitting).stored == before


def test_a_tab_on_the_old_edition_undoes_nothing_and_its_work_is_offered():
    sitting = upgraded().open("ddj.party")
    mira, boris, lada, _ = sitting.table.characters
    sitting.type(f"edit/{mira.id}/hp", "3").do(f"remove/{lada.id}")
    sitting.open("ddj.encounter").do("end")

    def play_on(save):
        characters = save["table"]["characters"]
        characters[0]["notes"] = "from the old tab"
        characters.append({**characters[1], "id": "newcomer"})

    later, log = edited("ddj", play_on), json.loads(V1["log"])
    log["rolls"].append({**log["rolls"][1], "tap": "late", "number": 99})
    before = sitting.table
    assert upgraded({**later, "log": json.dumps(log)}, sitting).table == before
    assert len(sitting.log) == len(log["rolls"])
    assert "from the old tab" in look_at_the_offer(sitting).text
    sitting.accept(**{f"choice-0-take-characters-{mira.id}": "both"})
    party = {each.id: each for each in sitting.table.characters}
    assert (party[mira.id].hp, party[boris.id], "newcomer" in party) == (3, boris, True)
    assert "from the old tab" in [each.notes for each in party.values()]
    assert not sitting.table.fight.order


def test_an_export_from_before_the_upgrade_does_not_take_back_what_came_after_it():
    def wound_and_end(save):
        save["table"]["characters"][0]["hp"] = 2
        save["table"] |= {"enemies": [], "fight": {**save["table"]["fight"], **blank}}

    blank = {"order": [], "round": 0, "current": "", "strike": None}
    blank["turn"] = {"spent": [], "swapped_gear": False}
    sitting = upgraded(edited("ddj", wound_and_end)).upload(V1_EXPORT.encode()).accept()
    assert (sitting.table.characters[0].hp, sitting.table.fight.order) == (2, ())


def test_a_damaged_character_costs_only_itself_and_imports_once_repaired():
    sitting = upgraded(edited("ddj", lambda save: save["table"]["characters"][0].update(hp="7")))
    assert [character.name for character in sitting.table.characters] == ["Борис", "Лада", "Тим"]
    assert "Round 1" in sitting.open("ddj.encounter").text
    assert 'data-rescue="damaged/v1/ddj"' in sitting.open("table.backup").html
    repaired = sitting.stored["damaged/v1/ddj"].replace('"hp": "7"', '"hp": 7')
    assert "1 character added" in sitting.upload(repaired.encode()).accept().result


@pytest.mark.parametrize("text", ["{broken", "", '{"version": 1}', '{"version": 9}', "[" * 9999])
def test_an_unreadable_document_costs_no_other(text):
    sitting = upgraded({**V1, "ddj": text})
    assert sitting.stored["damaged/v1/ddj"] == text
    assert len(sitting.campaign("3d6").table.characters) == 2
    assert len(sitting.log) == len(json.loads(V1["log"])["rolls"])


def test_a_formula_keeps_the_meaning_that_it_had():
    def rearm(save):
        save["table"]["characters"][0]["weapons"][0]["dice"] = "1d10x+2"

    sitting = upgraded(edited("ddj", rearm)).open("ddj.attack").do("roll", [19])
    assert sitting.do(sitting.offered("step/damage"), [7]).rolls[-1]["throws"][0]["faces"] == [7]
    assert "= 14" in sitting.result


def test_what_version_2_stored_opens_whole():
    stored = json.loads((FIXTURES / "v2/documents.json").read_bytes())
    sitting = Sitting("ui.roll", stored=stored).ask({"ask": "upgrade"}).open("ddj.encounter")
    assert sitting.offered("step/dodge")
    assert holds_all_of_v2(sitting.export())


def test_a_roll_is_loaded_once_and_not_again_when_the_old_tab_adds_another(monkeypatch):
    log, loaded = json.loads(V1["log"]), []
    monkeypatch.setattr(
        "rulebook.sharing.envelope.load",
        lambda kind, data: (
            loaded.extend([data["tap"]] if "tap" in data else []) or load(kind, data)
        ),
    )
    log["rolls"] = [{**log["rolls"][1], "tap": f"t{n}", "number": n + 1} for n in range(100)]
    sitting = upgraded({**V1, "log": json.dumps(log)})
    assert len(loaded) == 100
    log["rolls"].append({**log["rolls"][0], "tap": "late"})
    upgraded({**V1, "log": json.dumps(log)}, sitting)
    assert (set(loaded[100:]), len(sitting.log)) == ({"late"}, 101)


def test_a_damaged_roll_costs_only_itself_and_is_set_aside():
    sitting = upgraded(edited("log", lambda log: log["rolls"][1].update(record=None)))
    assert len(sitting.log) == len(json.loads(V1["log"])["rolls"]) - 1
    assert [name for name in sitting.stored if name.startswith("damaged/")] == ["damaged/v1/log"]


def test_tidying_up_in_the_old_tab_drops_no_fight_or_secret_begun_here():
    sitting = upgraded().open("ddj.group").do("reveal").do("hidden", purpose="New")
    before = sitting.open("ddj.encounter").do("end").do("party").do("start").campaign()

    def tidy(save):
        turn = {"spent": [], "swapped_gear": False}
        fight = {"order": [], "round": 0, "current": "", "strike": None, "turn": turn}
        save["table"] |= {"enemies": [], "fight": fight}
        save["secret"] = None

    after = upgraded(edited("ddj", tidy), sitting).campaign()
    assert (after.table.fight.round, after.secret) == (1, before.secret)


def test_an_erased_campaign_stays_erased_while_the_old_tab_leaves_its_table_alone():
    sitting = upgraded().open("table.campaigns").do("delete").do("erase/first")
    upgraded(edited("values", lambda values: values["values"].pop(0)), sitting)
    assert "ddj/first" not in sitting.library.all_keys()


V2 = json.loads((FIXTURES / "v2/documents.json").read_bytes())
V2_CAMPAIGNS = [name for name in V2 if name.startswith("campaign/")]


def from_version_2():
    return Sitting("ui.roll", stored=dict(V2)).ask({"ask": "upgrade"})


def test_version_2s_documents_stay_and_a_second_upgrade_changes_nothing():
    sitting = from_version_2()
    before = dict(sitting.stored)
    assert {name: before[name] for name in V2} == V2
    assert sitting.ask({"ask": "upgrade"}).stored == before


@pytest.mark.parametrize("name", V2_CAMPAIGNS)
def test_every_undo_step_of_version_2_still_undoes(name):
    sitting, (_, game, _) = from_version_2(), name.split("/")
    sitting.stored[f"open/{game}"] = name.removeprefix("campaign/")
    sitting.open(f"{game}.party")
    for _ in json.loads(V2[name])["history"]:
        assert sitting.undo().undone.startswith("Undone")
    assert sitting.campaign().step is None


def test_later_work_of_a_version_2_tab_waits_for_the_reader_and_is_offered_once():
    sitting = from_version_2().open("ddj.party")
    before, name = sitting.table, f"campaign/{V2['open/ddj']}"
    old = json.loads(V2[name])
    old["table"]["characters"][0]["notes"] = "from the old tab"
    sitting.stored[name] = json.dumps({**old, "stamps": {"notes": Sitting.clock * 2}})
    assert sitting.ask({"ask": "upgrade"}).table == before
    assert look_at_the_offer(sitting).accept().table.characters[0].notes == "from the old tab"
    assert not sitting.ask({"ask": "upgrade"}).open("table.backup").offered("look/")
