"""The host's controls, and people who wander off."""

from contextlib import closing

from operating import Operations
from serving import Table, code, until

import vinegret


def act(table, by, action, **more):
    return table.post("actions", by, action=action, **more)


def test_only_the_hosts_key_works_the_hosts_controls(operations):
    table = operations.table(*["human"] * 5, join=3)
    for action in ("start", "bot", "free", "last_deal"):
        assert code(act(table, 1, action, seat=2)) == (403, "not_host")
        assert code(act(table, None, action, seat=2)) == (401, "wrong_key")
    act(table, 0, "free", seat=1)
    act(table, 0, "bot", seat=4, level="easy")
    view = act(table, 0, "start").json()["view"]
    assert [one["name"] or one["kind"] for one in view["players"]] == ["Guest 0", "Guest 2", "easy"]
    assert table.view(2)["seat"] == 1
    assert code(table.get(by=1)) == (401, "wrong_key")


def test_a_latecomer_takes_a_seat_that_comes_free(operations):
    table = operations.table("human", "human")
    table.keys.append(table.post("queue", name="Vera").json()["key"])
    assert code(act(table, 2, "sit")) == (409, "table_full")
    act(table, 0, "free", seat=1)
    view = act(table, 2, "sit").json()["view"]
    assert (view["seat"], view["latecomers"], view["hand"]) == (1, [], [])


def test_a_match_ends_after_this_deal_and_the_rematch_keeps_the_evenings_total(operations):
    table = operations.table("human", "human", "easy", rounds=3)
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
    view = type(table)(operations, name, [late_key]).view(0)
    assert (view["seat"], view["phase"], view["deals_left"]) == (2, "exchange", 9)
    assert [one["total"] for one in view["players"]] == [n - 100 for n in end["tokens"][:2]] + [0]


def test_an_answer_to_a_latecomer_follows_her_to_the_rematch(operations):
    table = operations.table("human", "human", admission="host")
    key = table.post("queue", name="Vera").json()["key"]
    table.say("keep", "pass", "keep", "pass")
    name = act(table, 1, "rematch").json()["view"]["rematch"]
    assert act(table, 0, "admit", name="Vera").status_code == 200
    assert len(Table(operations, name, [key]).view(0)["hand"]) == 2
    assert code(act(table, 1, "leave")) == (409, "rematch_begun")


def test_whoever_left_has_his_own_summary_and_nobody_answers_for_a_bots_moves(operations):
    table = operations.table("human", "human")
    first = table.view()["turn"]
    table.say("swap")
    act(table, first, "leave")
    left, table.keys[first] = table.keys[first], table.post("join", name="Vera").json()["key"]
    act(table, 1 - first, "last_deal")
    table.finish()
    assert code(table.get("summary", first)) == (409, "not_played")
    table.keys[first] = left
    assert code(table.get(by=first)) == (401, "wrong_key")
    assert table.get("summary", first).json()["played"] == [{"line": 1, "seat": first}]
    (deal,) = table.get(f"deals/1/review?seat={first}").json()["deals"]
    assert [one["played"] for one in deal["decisions"]] == ["swap"]


def test_an_idle_table_leaves_memory_and_comes_back():
    with closing(Operations(idle_seconds=0.1, away_seconds=0.1)) as host:
        table = host.table("human", "human")
        table.say("keep")
        before, first = table.view(0), host.rooms.loaded[table.name]
        until(lambda: not host.rooms.loaded)
        assert table.view(0)["hand"] == before["hand"] and table.view()["revision"] == 1
        assert host.rooms.loaded[table.name] is not first


def test_whoever_stays_at_the_finished_table_is_not_gone_at_the_rematch():
    with closing(Operations(away_seconds=0.3, gone_seconds=1)) as host:
        table = host.table("human", "human", "human")
        table.say(*["keep", "pass", "pass"] * 3)
        name = act(table, 1, "rematch").json()["view"]["rematch"]
        assert code(table.post("keys", 0, seat=0)) == (409, "rematch_begun")
        rematch = Table(host, name, table.keys)
        assert until(lambda: table.view(0) and rematch.view(1)["gone"] == [2])
        assert rematch.view(1)["expected"] == [0]
