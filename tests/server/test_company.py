"""The host's controls, and people who wander off."""

import time

from serving import code, until

import vinegret


def act(table, by, action, **more):
    return table.post("actions", by, action=action, **more)


def test_only_the_hosts_key_works_the_hosts_controls(server):
    table = server.table(*["human"] * 5, join=3)
    for action in ("start", "bot", "free", "last_deal"):
        assert code(act(table, 1, action, seat=2)) == (403, "not_host")
        assert code(act(table, None, action, seat=2)) == (401, "wrong_key")
    act(table, 0, "free", seat=1)
    act(table, 0, "bot", seat=4, level="easy")
    view = act(table, 0, "start").json()["view"]
    assert [one["name"] or one["kind"] for one in view["players"]] == ["Guest 0", "Guest 2", "easy"]
    assert table.view(2)["seat"] == 1
    assert code(table.get(by=1)) == (401, "wrong_key")


def test_a_freed_seat_stops_showing_its_cards_and_can_be_taken(server):
    table = server.table("human", "human")
    with table.socket(1) as line:
        act(table, 0, "free", seat=1)
        view = line.hear(lambda message: message["view"]["players"][1]["free"])["view"]
    assert (view["seat"], view["hand"]) == (None, [])
    assert table.post("join", name="Newcomer").json()["seat"] == 1
    assert table.get("record").json()["players"] == ["Guest 0", "Newcomer"]
    assert not table.view()["players"][1]["stand_in"]


def test_a_latecomer_takes_a_seat_that_comes_free(server):
    table = server.table("human", "human")
    table.keys.append(table.post("queue", name="Vera").json()["key"])
    assert code(act(table, 2, "sit")) == (409, "table_full")
    act(table, 0, "free", seat=1)
    view = act(table, 2, "sit").json()["view"]
    assert (view["seat"], view["latecomers"], len(view["hand"])) == (1, [], 2)


def test_a_match_ends_after_this_deal_and_the_rematch_keeps_the_evenings_total(server):
    table = server.table("human", "human", "easy", rounds=3)
    table.keys.append(table.post("queue", name="Latecomer").json()["key"])
    assert table.view(2)["queued"] and code(act(table, 2, "rematch")) == (401, "wrong_key")
    assert code(act(table, 0, "rematch")) == (409, "not_finished")
    act(table, 0, "last_deal")
    late_key = table.keys.pop()
    end = table.finish()
    replayed = vinegret.from_record(table.get("record").json())
    assert (len(end["deals"]), replayed.over, list(replayed.tokens)) == (1, True, end["tokens"])
    assert code(table.post("join", name="Too late")) == (409, "table_finished")
    (name,) = {act(table, seat, "rematch").json()["view"]["rematch"] for seat in (1, 0)}
    view = type(table)(server, name, [late_key]).view(0)
    assert (view["seat"], view["phase"], view["deals_left"]) == (2, "exchange", 9)
    assert [one["total"] for one in view["players"]] == [n - 100 for n in end["tokens"][:2]] + [0]


def test_absent_player_a_bot_stands_in_and_gives_the_seat_back(serve):
    table = serve(away_seconds=2).table("human", "human", rounds=9)
    with table.socket(1) as stays:
        with table.socket(0):
            assert code(act(table, 1, "stand_in", seat=0)) == (403, "not_missed")
        view = stays.hear(lambda message: message["view"]["missed"])["view"]
        assert (view["connected"], view["host_gone"]) == ([False, True], True)
        assert act(table, 1, "last_deal").status_code == 200  # the host is gone, so he may
        act(table, 1, "stand_in", seat=0)
        if table.view()["turn"] == 1:
            table.post("moves", 1, move="swap", revision=table.view()["revision"])
        assert until(lambda: 0 in {play["seat"] for play in table.view()["history"]})
        with table.socket(0) as back:
            assert not back.first["view"]["players"][0]["stand_in"]


def test_absent_player_the_clock_acts_unasked_and_an_empty_table_rests(serve):
    table = serve(away_seconds=2).table("human", "human", clock=1)
    first = table.view()["turn"]
    with table.socket(1 - first) as line:
        view = line.hear(lambda message: message["revision"] > 0)["view"]
        assert view["players"][first]["stand_in"] and view["history"][0]["seat"] == first
    until(lambda: not any(table.view()["connected"]))
    time.sleep(0.5)
    rested = table.view()
    time.sleep(2.5)
    assert table.view()["revision"] == rested["revision"] and rested["phase"] != "over"


def test_reactions_are_few_fixed_and_change_no_revision(server):
    table = server.table("human", "human")
    with table.socket(1) as line:
        table.post("reactions", 0, reaction="bravo")
        heard = line.hear(lambda message: message["events"])
    assert (heard["revision"], heard["events"][0]["reaction"]) == (0, "bravo")
    assert code(table.post("reactions", 0, reaction="free chat")) == (422, "malformed")
    assert 429 in {table.post("reactions", 0, reaction="wow").status_code for _ in range(9)}
