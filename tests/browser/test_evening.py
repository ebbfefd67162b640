"""Several people, on plain HTTP."""

import os
import re
import subprocess

import httpx
import pytest
from browsing import INSECURE, LAPTOP, PHONE, play, sharing, table_of
from serving import Table, free_port, program, until
from support import ROOT

# Between people, a card that plays itself takes as long as a person would.
QUICK = {"autoPlay": False}


def totals(visitor):
    rows = visitor.page.locator(".standings tbody tr").all_inner_texts()
    return sorted([int(n.replace("−", "-")) for n in re.findall(r"−?\d+", row)] for row in rows)


def make_this_the_last_deal(host):
    until(lambda: host.has("dialog") or host.press("menu"))
    host.press(*(("stop", "yes") if host.has("[data-id=stop]") else ("close",)))


def test_reconnect_an_evening_through_a_lost_signal_a_new_phone_and_a_restart(serve, visit):
    server = serve(f"--allow-host={INSECURE}", away_seconds=2)
    host = visit(f"http://{INSECURE}:{server.port}/", LAPTOP, **QUICK)
    assert host.page.evaluate("isSecureContext") is False
    host.press("friends")
    host.sit("Dad")
    host.wait(".qr svg")
    link = host["link"].input_value()
    granny, child = visit(link, PHONE, "ru", **QUICK), visit(link, PHONE, "en", **QUICK)
    granny.sit("Бабушка")
    granny.sees("Dad начнёт партию")
    child.sit("Tim")
    host.sees("Tim")
    host.press("bot-3")
    host.sees("Start with 4 players")
    host.press("start")
    play(host, granny, child, until=lambda: host.revision > 5)

    granny.context.set_offline(True)
    granny.sees("Нет связи")
    play(host, child, until=lambda: host.has("[data-id=banner]"))
    host.press("banner")
    away_at = host.revision
    play(host, child, until=lambda: host.revision > away_at + 4)
    granny.context.set_offline(False)
    play(host, granny, child, until=lambda: granny.revision > away_at + 8)
    table = Table(server, link.rsplit("/", 1)[1])
    assert not table.view()["players"][1]["stand_in"]

    # He looks before each move of his own, or he would play the moment away.
    while not child.has(".acting.in-play"):
        play(host, granny, until=lambda: child.has(".acting, .showdown"))
        if not child.has(".acting.in-play"):
            child.step()
    child.press("menu", "device")
    tablet = visit(child["link"].input_value(), LAPTOP, **QUICK)
    tablet.wait(".acting")
    cards = "all => all.map((each) => each.dataset.id).sort()"
    assert tablet.page.locator(".held").evaluate_all(cards) == child.page.locator(
        ".hand .held"
    ).evaluate_all(cards)
    assert tablet.page.url == link and "Your turn" in tablet.page.title()
    child.page.close()

    server.restart()
    restarted_at = table.view()["revision"]
    everybody = (host, granny, tablet)
    play(*everybody, until=lambda: host.revision > restarted_at)
    make_this_the_last_deal(host)
    play(*everybody)
    first = table.view()
    assert totals(host) == totals(granny) == totals(tablet)

    granny.press("rematch")
    host.wait(".in-exchange")
    make_this_the_last_deal(host)
    until(lambda: tablet.page.evaluate("location.href") != link)
    keys = [table_of(one, server).keys[0] for one in everybody]
    rematch = Table(server, table.view()["rematch"], keys)
    while (view := rematch.view())["phase"] == "exchange":  # a short one
        if view["turn"] < len(keys):
            rematch.say("pass")
    play(*everybody)
    second = rematch.view()
    pairs = zip(first["tokens"], second["tokens"], strict=True)
    assert totals(granny) == sorted([now, now - 100, then + now - 200] for then, now in pairs)
    for visitor in (*everybody, child):
        visitor.forgive_the_outage()


def test_after_a_showdown_a_shared_device_is_covered_for_the_same_player_too(server, visit):
    table = server.table("human", "human")
    phone = sharing(visit, table)
    phone.press("reveal", "pass", "reveal", "keep", "onward")
    phone.wait("[data-id=reveal]")
    assert not phone.has("[data-card]")


def test_absent_player_who_comes_back_has_his_forced_card_played(serve, visit):
    server = serve(away_seconds=1000)
    table = server.table("human", "human", rounds=5)
    while len((view := table.view(table.view()["turn"]))["legal"]) > 1:
        table.step()
    seat = view["seat"]
    table.post("actions", 1 - seat, action="stand_in", seat=1 - seat)  # so the table rests
    table.post("actions", seat, action="stand_in", seat=seat)
    visit(f"{server.url}#/t/{table.name}/{table.keys[seat]}").press("banner")
    assert until(lambda: table.view()["revision"] > view["revision"])


def test_a_latecomer_watches_and_a_wrong_link_gets_a_way_on(server, visit):
    table = server.table("human", "human", "easy")
    late = visit(f"{server.url}#/t/{table.name}).")
    late.sees("you are watching")
    late.press("banner")
    late.sit("Vera")
    late.sees("will play in the next match")
    assert table.view()["latecomers"] == ["Vera"] and not late.has(".held")
    late.page.goto(f"{server.url}#/t/0123456789")
    late.sees("There is no such table")
    late.page.get_by_text("Front page").tap()
    late.wait(".home")


@pytest.fixture
def behind_nginx(serve, tmp_path):
    """The configuration in docs/hosting.md, on other ports and without TLS."""
    server, port = serve("--proxy=127.0.0.1", forked=False), free_port()
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("8765", str(server.port))
    site = re.sub(r" *ssl_.*\n", "", site).replace("443 ssl", f"127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    started = []

    def start(sockets):
        served = site if sockets else re.sub(r".*proxy_set_header Upgrade.*\n", "", site)
        main = f"daemon off; pid {tmp_path}/pid; events {{}}" + "user root;" * (os.geteuid() == 0)
        (file := tmp_path / "nginx.conf").write_text(
            f"{main} http {{ access_log off; {folders} {served} }}"
        )
        started.append(subprocess.Popen([program("nginx"), "-c", file, "-e", tmp_path / "errors"]))
        until((tmp_path / "pid").exists)
        network = httpx.get(f"http://127.0.0.1:{port}/cards/api/network", trust_env=False)
        assert network.json()["local"] is False
        return f"http://{INSECURE}:{port}/cards"

    yield start
    for nginx in started:
        nginx.terminate()
        nginx.wait()


@pytest.mark.parametrize("sockets", [True, False], ids=["sockets", "polling"])
def test_proxy_a_deal_is_played_through_nginx_under_a_sub_path(behind_nginx, visit, sockets):
    player, frames = visit(behind_nginx(sockets)), []
    player.page.on(
        "websocket", lambda line: line.on("framereceived", lambda frame: frames.append(frame))
    )
    player.press("lesson")
    play(player)
    player.sees("You win the match!")
    assert bool(frames) == sockets
    player.press("menu", "invite")
    assert "/cards/#/t/" in player["link"].input_value()
    if not sockets:
        player.forgive_the_outage()
