"""What only a server has: sockets, real time, and the page's files."""

import time
from concurrent.futures import ThreadPoolExecutor

from serving import code, until
from support import ROOT


def act(table, by, action, **more):
    return table.post("actions", by, action=action, **more)


def test_the_log_has_no_key_and_no_invitation(server):
    table = server.table("human", "human")
    table.say("keep", "pass", "keep", "pass")
    assert f"Table {table.name[:6]} finished" in server.logged()
    assert not any(secret in server.logged() for secret in [*table.keys, table.name])


def test_a_socket_hears_every_move_and_stays_open_after_errors(server):
    table = server.table("human", "human")
    turn = table.view()["turn"]
    with table.socket(hello=False) as line, table.socket() as spectator:
        assert line.ask(move="keep")["error"]["code"] == "malformed"
        assert line.ask(key="bad")["error"]["code"] == "wrong_key"
        assert len(line.ask(key=table.keys[turn])["view"]["hand"]) == 2
        assert line.ask(move="x" * 5000)["error"]["code"] == "too_large"
        assert line.ask(move="keep", revision=3)["error"]["code"] == "stale_revision"
        assert spectator.ask(move="keep", revision=0)["error"]["code"] == "wrong_key"
        assert line.ask(move="keep", revision=0)["revision"] == 1
        heard = spectator.hear(lambda message: message["events"])
        assert heard["events"] == [{"type": "move", "seat": turn, "move": "keep"}]


def test_polling_gets_the_messages_that_a_socket_gets(server):
    table = server.table("human", "human")
    with table.socket(0) as line:
        cursor = table.get("messages", 0).json()["cursor"]
        for _ in range(8):
            table.step()
        polled = table.get(f"messages?cursor={cursor}", 0).json()["messages"]
        heard = [line.hear(lambda message: message["events"]) for _ in range(8)]
    assert [message for message in polled if message["events"]] == heard
    assert len(table.get("messages?cursor=other.1", 0).json()["messages"]) == 1


def test_the_page_has_a_strict_policy(server):
    policy = server.http.get("").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert code(server.http.get("web/%2e%2e/dealer.py")) == (404, "no_route")


def test_the_pages_files_come_compressed_or_not_and_only_when_changed(server):
    source = (ROOT / "src/vinegret/web/main.js").read_bytes()
    packed = server.http.get("web/main.js")
    plain = server.http.get("web/main.js", headers={"Accept-Encoding": "identity"})
    assert packed.content == plain.content == source and "content-encoding" not in plain.headers
    assert packed.num_bytes_downloaded < len(source)
    assert packed.headers["content-type"].startswith("text/javascript")
    again = server.http.get("web/main.js", headers={"If-None-Match": packed.headers["etag"]})
    assert again.status_code == 304
    assert code(server.http.get("web/%2e%2e/dealer.py")) == (404, "no_route")


def test_double_click_a_move_takes_effect_once(server):
    table = server.table("human", "human")
    turn = table.view()["turn"]
    with ThreadPoolExecutor(6) as pool:
        tries = pool.map(lambda _: table.post("moves", turn, move="swap", revision=0), range(6))
    assert sorted(each.status_code for each in tries) == [200] + [409] * 5
    assert (table.view()["revision"], table.view()["pot"]) == (1, 1)


def test_a_freed_seat_stops_showing_its_cards_and_can_be_taken(server):
    table = server.table("human", "human")
    with table.socket(1) as line:
        act(table, 0, "free", seat=1)
        view = line.hear(lambda message: message["view"]["players"][1]["free"])["view"]
    assert (view["seat"], view["hand"]) == (None, [])
    assert table.post("join", name="Newcomer").json()["seat"] == 1
    assert table.view()["players"][1]["state"] == "next_deal"


def test_absent_player_a_bot_stands_in_and_gives_the_seat_back(serve):
    table = serve(away_seconds=2, gone_seconds=2).table("human", "human", rounds=9)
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
