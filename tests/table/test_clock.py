"""The clock and the host's controls, for screens that lag behind the table."""

import pytest
from hosting import Host, refused

from vinegret.dealer import sha256
from vinegret.table.table import BotMove


def second_deal(**terms):
    """Both screens last told of the first deal's start."""
    host = Host("human", "human", people=["Ann", "Boris"], **terms)
    host.saw("Ann")
    host.saw("Boris")
    host.say("keep", "pass")
    return host


def test_the_clock_gives_its_full_time_from_when_the_turn_was_seen():
    host = second_deal(clock=30)
    host.wait(25)
    host.saw(host.mover)
    host.wait(29)
    assert not host.move_a_bot()
    host.wait(1)
    assert host.move_a_bot().late


def test_a_result_is_not_timed_until_somebody_waits_and_then_cannot_stall_the_table():
    host = second_deal(clock=30)
    host.wait(500)
    assert not host.move_a_bot()
    host.saw(({"Ann", "Boris"} - {host.mover}).pop())
    for _ in range(64):
        host.saw(host.mover, 0)
        host.wait(1)
    assert not host.move_a_bot()
    host.wait(1)
    assert host.move_a_bot().late


def test_saying_again_that_the_turn_was_seen_wins_no_time():
    host = second_deal(clock=30)
    for _ in range(30):
        host.saw(host.mover)
        host.wait(1)
    assert host.move_a_bot().late


def test_a_program_that_reports_no_screen_has_the_plain_clock():
    host = Host("human", "human", people=["Ann", "Boris"], clock=30)
    host.say("keep", "pass")
    host.wait(30)
    assert host.move_a_bot().late


def test_alone_with_bots_a_result_may_be_read_for_ever():
    host = Host("human", "easy", people=["Ann"], clock=30)
    host.saw("Ann")
    while not (host.state.match.finished and host.mover):
        host.move_a_bot() or host.say("pass")
    host.wait(1000)
    assert not host.move_a_bot()


def test_whoever_moves_while_his_stand_in_thinks_keeps_his_move():
    host = Host("human", "human", people=["Ann", "Boris"], clock=5)
    host.wait(5)
    turn = host.table.due(host.now)
    host.say("swap")
    host.do(BotMove(turn, "pass", "medium"))
    assert [play["move"] for play in host.view()["history"]] == ["swap"]


def test_the_match_ends_with_the_deal_that_the_host_saw_unless_somebody_has_played_on():
    host = second_deal()
    host.act("Ann", "last_deal", deal=1)
    assert host.state.over and sum(host.view()["tokens"]) == 200 and len(host.view()["deals"]) == 1
    host = second_deal()
    host.say("keep")
    assert refused(host.act, "Ann", "last_deal", deal=1) == "deal_passed"


def test_a_host_who_walks_off_with_the_tab_open_gives_up_the_controls():
    host = Host(*["human"] * 3, people=["Ann", "Boris"], start="host")
    host.saw("Ann")
    host.wait(100)
    assert refused(host.act, "Boris", "start") == "not_host"
    host.wait(21)
    host.act("Boris", "start")
    assert refused(host.act, "Boris", "last_deal") == "not_host"
    host.present.remove("Ann")
    host.wait(120)
    host.act("Boris", "last_deal")
    assert host.view()["deals_left"] == 1


@pytest.mark.parametrize("comes", [True, False])
def test_the_clock_of_a_rematch_waits_for_whoever_is_still_at_the_last_match(comes):
    host = Host("human", "human", people=["Ann", "Boris"], clock=30)
    host.act("Ann", "last_deal")
    host.play()
    host.act("Ann", "rematch")
    host.present = set()
    host.open(host.rematch)
    reader = host.names[host.state.turn]
    host.visit(({"Ann", "Boris"} - {reader}).pop())
    for _ in range(3):
        host.wait(100)
        host.tell(host.table.hear_from_behind([sha256(reader)], host.now))
    assert not host.move_a_bot() and host.view()["gone"] == []
    assert host.view()["expected"] == host.view()["missed"] == [host.state.turn]
    if not comes:
        host.wait(120)
        assert host.move_a_bot().late
        return
    host.visit(reader)
    host.wait(29)
    assert not host.move_a_bot() and host.view()["expected"] == []
    host.wait(1)
    assert host.move_a_bot().late


def test_whoever_is_gone_stays_gone_at_the_rematch_and_is_not_waited_for():
    host = Host("human", "human", people=["Ann", "Boris"], clock=30)
    host.act("Ann", "last_deal")
    host.play()
    host.present.remove("Ann")
    host.wait(120)
    host.act("Boris", "rematch")
    host.open(host.rematch)
    host.visit("Boris")
    view = host.view("Boris")
    assert (view["gone"], view["expected"]) == ([0], []) and "last_deal" in view["allowed"]
    host.visit("Ann")
    host.open(host.log)
    assert not host.view()["host_gone"]


def test_a_table_rests_while_everybody_has_a_stand_in():
    host = Host("human", "human", people=["Ann", "Boris"])
    for seat, name in enumerate(host.names):
        assert not host.pages[name]["resting"]
        host.act(name, "stand_in", seat=seat)
    assert host.pages["Ann"]["resting"] and not host.move_a_bot()
