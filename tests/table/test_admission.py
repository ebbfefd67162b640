"""A link is not enough to take a seat, or to see a hand."""

import pytest
from hosting import Host, refused

from vinegret.dealer import sha256
from vinegret.protocol.commands import Join, JoinNext, MakeMove, SpareKey
from vinegret.table.table import BotMove

either_admission = pytest.mark.parametrize("admission", ["open", "host"])


def guarded(*people, seats=(), admission="host", **terms):
    return Host(*["human"] * len(people), *seats, people=people, admission=admission, **terms)


def away(host, key, seconds):
    host.present.remove(key)
    host.wait(seconds)


def let_in(host, name, by="Ann"):
    host.admit(Join(name), name)
    host.act(by, "admit", name=name)


def cards(host, key):
    """All that he has been told of his cards, in a whole message and in lean ones."""
    views = host.view(key), host.pages[key]
    return [
        card for view in views for field in ("hand", "legal", "received") for card in view[field]
    ]


def test_the_rematch_seats_only_those_whom_the_host_let_in():
    host = guarded("Ann", "Boris")
    for name in ("Eve", "Vera"):
        host.admit(JoinNext(name), name)
    assert refused(host.act, "Boris", "admit", name="Eve") == "not_host"
    assert refused(host.act, "Eve", "admit", name="Eve") == "wrong_key"
    host.act("Ann", "admit", name="Vera")
    host.to_the_rematch()
    view = host.view("Eve")
    assert (host.names, view["asking"]) == (["Ann", "Boris", "Vera"], ["Eve"])
    assert (view["seat"], view["queued"], view["admitted"]) == (None, True, False)
    host.act("Ann", "start")
    host.act("Ann", "free", seat=1)
    assert refused(host.act, "Eve", "sit") == "not_admitted"
    host.act("Ann", "dismiss", name="Eve")
    assert refused(host.visit, "Eve") == "wrong_key"


def test_those_who_ask_cannot_lock_a_friend_out():
    host = guarded("Ann", "Boris")
    for name in [*map("Eve {}".format, range(30)), "Vera"]:
        host.do(JoinNext(name), new_key=name)
    host.act("Ann", "admit", name="Vera")
    assert (host.view()["latecomers"], len(host.view()["asking"])) == (["Vera"], 11)


def test_a_lobby_seats_whoever_comes_until_the_host_has_removed_somebody():
    host = Host(*["human"] * 3, people=["Ann", "Eve"], admission="host", start="host")
    assert host.names == ["Ann", "Eve", None]
    host.act("Ann", "free", seat=1)
    host.admit(Join("Eve"), "Eve again")
    let_in(host, "Boris")
    assert (host.names, host.view()["asking"]) == (["Ann", "Boris", None], ["Eve"])


@either_admission
def test_a_guest_voids_a_key_only_after_a_long_absence_and_all_are_told(admission):
    host = Host("human", "human", people=["Ann", "Eve"], admission=admission)
    away(host, "Ann", 110)
    for action in ("free", "bot"):
        assert refused(host.act, "Eve", action, seat=0) == "not_host"
    assert refused(host.do, SpareKey(0), "Eve", "spare") == "not_host"
    host.wait(10)
    host.act("Eve", "free", seat=0)
    (told,) = host.pages[None]["unseated"]
    assert (told["name"], told["by"], told["new_key"]) == ("Ann", "Eve", False)


@either_admission
def test_a_guest_cannot_take_the_lobby_of_a_host_whose_phone_is_locked(admission):
    host = Host(*["human"] * 3, people=["Ann", "Eve"], admission=admission, start="host")
    away(host, "Ann", 100)
    for action in ("bot", "start", "admit"):
        assert refused(host.act, "Eve", action, seat=2, name="Vera") == "not_host"
    host.wait(30)
    assert refused(host.act, "Eve", "free", seat=0) == "not_host"
    assert refused(host.do, SpareKey(0), "Eve", "spare") == "not_host"
    host.act("Eve", "start")
    assert (host.view()["phase"], host.view()["players"][0]["host"]) == ("exchange", True)


@either_admission
def test_a_seat_that_was_taken_at_the_server_is_not_opened_there_while_it_is_played(admission):
    host = Host("human", "human", admission=admission)
    for name in ("Dad", "Mum"):
        host.admit(Join(name), name, local=True)
    assert refused(host.do, SpareKey(1), None, "peek", local=True) == "wrong_key"
    host.do(SpareKey(1), "Mum", "phone")
    host.visit("phone")
    away(host, "phone", 200)
    assert refused(host.do, SpareKey(1), None, "peek", local=True) == "wrong_key"


def test_a_slow_player_who_is_here_is_never_gone():
    host = guarded("Ann", "Boris")
    host.wait(200)
    assert host.view()["missed"] and host.view()["gone"] == []


@either_admission
def test_a_key_is_lent_only_for_somebody_who_is_gone_and_ends_with_his_return(admission):
    host = guarded("Ann", "Boris", admission=admission)
    away(host, "Boris", 60)
    assert refused(host.do, SpareKey(1), "Ann", "spare") == "not_gone"
    host.wait(60)
    host.do(SpareKey(1), "Ann", "spare")
    host.visit("Boris")
    assert refused(host.visit, "spare") == "wrong_key"


@pytest.mark.parametrize("way", ["join", "sit", "spare key"])
@either_admission
def test_a_host_who_takes_a_second_seat_sees_no_card_before_the_next_deal(way, admission):
    host = guarded("Ann", "Boris", hints=True, admission=admission)
    if way == "spare key":
        away(host, "Boris", 120)
        host.do(SpareKey(1), "Ann", "Twin")
        host.visit("Twin")
    elif way == "sit":
        host.admit(JoinNext("Twin"), "Twin")
        host.act("Ann", "admit", name="Twin")
        host.act("Ann", "free", seat=1)
        host.act("Twin", "sit")
    else:
        host.act("Ann", "free", seat=1)
        let_in(host, "Twin")
    assert [(one["name"], one["by"]) for one in host.view()["unseated"]] == [("Boris", "Ann")]
    host.act("Twin", "back")
    host.do(SpareKey(1), "Twin", "Tablet")
    host.visit("Tablet")
    while not host.view()["deals"]:
        assert host.view("Tablet")["seat"] == 1 and cards(host, "Tablet") == []
        assert refused(host.do, MakeMove("AH", host.state.revision), "Tablet") == "hand_hidden"
        assert refused(host.table.to_advise, sha256("Tablet")) == "hand_hidden"
        host.move_a_bot() or host.say(host.view("Ann")["legal"][0])
    assert len(host.pages["Tablet"]["hand"]) == 2 and not host.view()["players"][1]["stand_in"]


def test_the_table_is_told_when_another_bot_had_to_move():
    host = Host("expert", "easy")
    host.table.hear([None], host.now)
    for _ in range(2):
        host.do(BotMove(host.table.due(host.now), "swap", "easy"))
    assert [one["substitutions"] for one in host.pages[None]["players"]] == [1, 0]


def test_whoever_takes_a_seat_does_not_inherit_its_substitutions():
    host = Host("human", "expert", people=["Ann"])
    host.do(BotMove(host.table.due(host.now), "swap", "easy"))
    host.act("Ann", "rename", name="Anna")
    assert host.view()["players"][1]["substitutions"] == 1
    host.act("Ann", "free", seat=1)
    assert host.view()["players"][1]["substitutions"] == 0


def test_one_who_asked_may_sit_down_once_nobody_is_left_to_answer():
    host = guarded("Ann", seats=["easy"])
    host.admit(JoinNext("Vera"), "Vera")
    assert not host.view("Vera")["admitted"]
    host.act("Ann", "leave")
    host.act("Vera", "sit")
    assert host.view("Vera")["seat"] == 0 and host.view()["players"][0]["host"]


def test_a_host_who_has_left_can_come_back_however_many_were_asking():
    host = guarded("Ann", seats=["easy"])
    for name in map("Eve {}".format, range(7)):
        host.do(JoinNext(name), new_key=name)
    host.act("Ann", "leave")
    host.admit(Join("Ann"), "Ann again")
    assert host.view("Ann again")["seat"] == 0


@pytest.mark.parametrize("bots", [[], ["easy"]])
def test_a_rematch_waits_for_the_answer_to_whoever_is_asking_and_seats_her(bots):
    host = guarded("Ann", "Boris", seats=bots, rules="classic" if bots else "duel")
    for name in ("Vera", "Eve"):
        host.admit(JoinNext(name), name)
    host.to_the_rematch()
    host.act("Ann", "admit", name="Vera")
    assert (host.view()["phase"], host.view("Boris")["hand"]) == ("waiting", [])
    host.act("Ann", "dismiss", name="Eve")
    assert host.names == ["Ann", "Boris", "Vera"] and len(host.pages["Vera"]["hand"]) == 2
    assert host.view()["rules"]["ties"] == "declarer"


def test_a_removal_is_no_longer_told_once_he_is_back():
    host = guarded("Ann", "Boris")
    host.act("Ann", "free", seat=1)
    host.admit(Join("Boris"), "again")
    assert len(host.view()["unseated"]) == 1
    host.act("Ann", "admit", name="Boris")
    host.act("again", "leave")
    assert host.pages["Ann"]["unseated"] == []
