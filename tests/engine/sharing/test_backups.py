"""What a backup holds, and how many campaigns an import may bring."""

import json

import pytest

from rulebook.stored.library import MOST_CAMPAIGNS
from tests.support.sitting import Sitting


def backup_of(count, stem):
    (one,) = json.loads(Sitting("table.campaigns").type("edit/name", stem).export())["campaigns"]
    campaigns = [{**one, "id": f"{stem}{n}", "name": f"{stem}{n}"} for n in range(count)]
    return json.dumps({"version": 2, "campaigns": campaigns}).encode()


def restored(content):
    return Sitting("table.backup").upload(content).accept()


def names(sitting):
    return {campaign.name for _, campaign in sitting.library.readable()}


@pytest.fixture
def nearly_full():
    return restored(backup_of(MOST_CAMPAIGNS - 2, "old"))


def test_an_import_stops_at_the_limit_and_names_what_it_leaves_out(nearly_full):
    before = names(nearly_full)
    assert nearly_full.upload(backup_of(5, "new")).text.count("No room for this one") == 3
    assert "left out for lack of room: 3" in nearly_full.accept().result
    assert names(nearly_full) - before == {"new0", "new1"}
    assert len(nearly_full.library.all_keys()) == MOST_CAMPAIGNS
    assert "Nothing changed" in nearly_full.upload(backup_of(5, "new")).accept().result


def test_leaving_one_campaign_out_makes_room_for_the_next(nearly_full):
    before = names(nearly_full)
    nearly_full.upload(backup_of(3, "new")).accept(**{"choice-0-route": "skip"})
    assert names(nearly_full) - before == {"new1", "new2"}


def test_a_backup_from_past_the_limit_is_restored_whole_and_still_updates():
    first = restored(backup_of(199, "old"))
    second = restored(first.export().encode())
    assert names(second) == names(first) == {f"old{n}" for n in range(199)}
    first.open("table.campaigns").type("edit/notes", "A storm")
    assert second.upload(first.export().encode()).accept().notes == "A storm"
    assert "No room" in second.upload(backup_of(1, "new")).text


def test_each_campaign_takes_its_own_rolls_oldest_first_and_damage_costs_one_roll():
    sitting = Sitting("ddj.check").do("roll").do("roll")
    sitting.open("table.campaigns").do("new").open("ddj.check").do("roll")
    sitting.stored = dict(reversed(sitting.stored.items()))
    wrong = json.dumps({**sitting.log[0], "number": 9, "tap": "bad", "record": None})
    for place, text in enumerate(["{", "[]", '{"time": "noon"}', wrong]):
        sitting.stored[f"rolls/ddj/first/bad/{place}"] = text
    text = sitting.export()
    numbers = [[roll["number"] for roll in c["rolls"]] for c in json.loads(text)["campaigns"]]
    assert numbers == [[3], [1, 9, 2]]
    other = Sitting("table.backup").upload(text.encode())
    assert "1 damaged record is left out" in other.text
    assert [roll["number"] for roll in other.accept().log] == [1, 2, 3]


def test_a_link_to_ones_own_data_says_when_discord_would_refuse_it():
    sitting = Sitting("table.campaigns").type("edit/notes", "A storm")
    assert "Too long" not in sitting.open("table.backup").do("link").result
    sitting.open("table.campaigns").type("edit/notes", sitting.dice.randbytes(1_600).hex())
    assert "Too long for Discord" in sitting.open("table.backup").do("link").result
    assert 2_000 < len(sitting.link) < 4_000
