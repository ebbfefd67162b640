import pytest
from hosting import Host, refused

from vinegret.progress.summary import summary
from vinegret.protocol.commands import Join, JoinNext, SpareKey
from vinegret.table import seating


def test_somebody_who_is_removed_and_sits_down_again_keeps_the_evenings_total():
    host = Host("human", "human", people=["Ann", "Boris"])
    host.to_the_rematch()
    total = host.view()["players"][1]["total"]
    host.act("Ann", "free", seat=1)
    assert total and host.view()["former"] == ["Boris"]
    host.admit(Join("boris"), "new phone")
    assert (host.view()["players"][1]["total"], host.view()["former"]) == (total, [])


def test_a_latecomer_who_was_promised_a_seat_gets_it():
    host = Host(*["human"] * 5, people=["Ann", "Boris", "Vera", "Gleb", "Dasha"])
    host.act("Ann", "free", seat=4)
    host.admit(JoinNext("Eve"), "Eve")
    assert refused(host.admit, Join("Fred"), "Fred") == "table_full"
    assert refused(host.admit, JoinNext("Fred"), "Fred") == "no_room_next"
    host.to_the_rematch()
    assert host.names == ["Ann", "Boris", "Vera", "Gleb", "Eve"]


def test_only_the_host_dismisses_a_latecomer_and_anybody_may_leave():
    host = Host("human", "human", people=["Ann", "Boris"])
    for name in ("Eve", "Fred"):
        host.admit(JoinNext(name), name)
    assert refused(host.act, "Boris", "dismiss", name="Eve") == "not_host"
    host.act("Ann", "dismiss", name="Eve")
    host.act("Fred", "leave")
    host.act("Ann", "leave")
    view = host.view()
    assert (view["latecomers"], host.names, view["players"][1]["host"]) == (
        [],
        [None, "Boris"],
        True,
    )


def test_a_plain_table_starts_when_full_and_a_lobby_when_its_host_says_so():
    tables = [Host("human", "human", people="AB", start=start) for start in ("full", "host")]
    assert [host.view()["phase"] for host in tables] == ["exchange", "waiting"]
    tables[1].act("A", "start", rules="duel")
    assert (tables[1].view()["phase"], tables[1].view()["rules"]["ties"]) == ("exchange", "defence")


def test_somebody_who_comes_back_gets_his_own_seat_or_at_the_rematch_its_result():
    host = Host(*["human"] * 3, people=["Ann", "Boris", "Vera"], rules="duel")
    for seat in (1, 2):
        host.act("Ann", "free", seat=seat)
    host.admit(Join("Vera"), "new phone")
    assert host.names == ["Ann", None, "Vera"]
    host.admit(JoinNext("Boris"), "charged")
    host.to_the_rematch()
    totals = [player["total"] for player in host.view()["players"]]
    assert (host.names, sum(totals)) == (["Ann", "Boris", "Vera"], 0) and totals[1]


def test_somebody_who_left_a_finished_match_may_queue_and_a_third_player_ends_the_duel():
    host = Host("human", "human", people=["Ann", "Boris"], rules="duel", rounds=1)
    host.say("keep", "pass", "pass", "keep")
    host.act("Boris", "leave")
    for name in ("Boris", "Vera"):
        host.admit(JoinNext(name), f"{name} again")
    host.to_the_rematch()
    view = host.view()
    assert [abs(player["total"]) for player in view["players"]] == [6, 6, 0]
    assert view["rules"]["ties"] == "declarer"


def test_the_old_key_ends_with_the_use_of_a_spare_one():
    host = Host("human", "human", people=["Ann", "Boris"])
    host.present.remove("Boris")
    host.wait(120)
    assert refused(host.do, SpareKey(1), None, "spare", local=True) == "wrong_key"
    host.do(SpareKey(1), "Ann", "spare")
    assert (host.view("Boris")["seat"], host.view("spare")["hand"]) == (1, [])
    host.visit("spare")
    assert (host.view("spare")["seat"], refused(host.visit, "Boris")) == (1, "wrong_key")


@pytest.mark.parametrize("start", ["full", "host"])
def test_the_only_person_in_a_lobby_cannot_give_his_seat_to_a_bot(start):
    host = Host("human", "human", people=["Ann"], start=start)
    assert refused(host.act, "Ann", "bot", seat=0) == "last_person"
    assert ["bot" in names for names in host.view("Ann")["allowed_at"]] == [False, True]


def test_the_host_leaves_in_a_rematch_and_her_deals_stay_hers():
    host = Host("human", "human", "easy", people=["Ann", "Boris"], rounds=1)
    host.to_the_rematch()
    before = host.view()["players"][0]["total"]
    host.play_deals(1)
    host.act("Ann", "leave")
    assert [one["host"] for one in host.pages["Boris"]["players"]] == [False, True, False]
    host.play()
    view = host.pages["Boris"]
    assert view["stints"][0] == [{"line": 1, "name": "Ann"}, {"line": 3, "name": None}]
    assert host.record()["players"][0] == "Ann / Onion"
    hers, gain = view["results"][0], view["deals"][1]["tokens"][0] - 100
    assert hers == {"name": "Ann", "seat": 0, "tokens": None, "gain": gain, "total": before + gain}
    assert before and gain and sum(one["total"] for one in view["results"]) == 0


def test_each_of_two_people_in_one_seat_has_his_own_bids_and_deals():
    host = Host("human", "human", people=["Ann", "Boris"])
    bidder = host.mover
    host.say("keep", "keep", "point", "pass")
    host.act(bidder, "leave")
    host.admit(Join("Vera"), "Vera")
    host.play()
    people = {one.name: one for one in host.state.company.people}
    first, second = (summary(host.state, people[name]) for name in (bidder, "Vera"))
    assert [[it["line"] for it in one["played"]] for one in (first, second)] == [[1], [2, 3, 4]]
    declared = [it.declarer == first["seat"] for it in host.state.match.outcomes]
    assert [len(first["bids"]), len(second["bids"])] == [1, sum(declared[1:])]
    assert first["gain"] + second["gain"] == host.view()["tokens"][first["seat"]] - 100


def test_an_evening_remembers_only_so_many_people(monkeypatch):
    host = Host("human", "human", people=["Ann", "Guest 1"], rounds=30)
    monkeypatch.setattr(seating, "MOST_PEOPLE", 6)
    for number in range(2, 6):
        host.act("Ann", "free", seat=1)
        host.admit(Join(f"Guest {number}"), f"Guest {number}")
        host.play_deals(1)
    host.act("Ann", "free", seat=1)
    assert refused(host.admit, Join("Eve"), "Eve") == "evening_full"
    host.admit(Join("Guest 1"), "back")
