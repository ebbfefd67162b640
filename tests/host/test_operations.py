"""The operations of any host, with no binding."""

import json

import pytest
from serving import code, until
from support import finished_match
from support import table as dealt

import vinegret
from vinegret.dealer import sha256

FIELDS = "seat phase turn legal hand dealer tokens pot active declarer contract trick piles stock"
FIELDS += " rules deals winners history"


def test_a_table_waits_fills_from_the_lowest_seat_and_starts(operations):
    table = operations.table("easy", "human", "human", join=0, rules={"walkover": 5}, tokens=7)
    waiting = table.view()
    assert waiting.keys() >= set(FIELDS.split())
    assert (waiting["phase"], waiting["turn"], waiting["tokens"]) == ("waiting", None, [7, 7, 7])
    assert vinegret.from_record(table.get("record").json()).terms.rules.walkover == 5
    seats = [table.post("join", name=name).json()["seat"] for name in ("Аня", "<b>Boris")]
    view = table.view()
    assert (seats, view["phase"], view["hand"], view["legal"]) == ([1, 2], "exchange", [], [])
    assert view.keys() == waiting.keys()
    assert code(table.post("join", name="Late")) == (409, "table_full")


def test_history_every_download_replays_to_the_same_score(operations, command, tmp_path):
    table = operations.table("human", "human", "medium", "random", rules="contest")
    promised = [table.view()["seed_hash"], table.view()["next_seed_hash"]]
    assert table.get("record").json()["deals"] == []
    end = table.finish()
    record = table.get("record").json()
    (file := tmp_path / "match.json").write_bytes(table.get("record").content)
    replayed = json.loads(command("replay", "--json", file).stdout)
    assert all(replayed[name] == end[name] for name in ("tokens", "pot", "winners", "deals"))
    assert end["revision"] == sum(len(deal["moves"].split()) for deal in record["deals"])
    assert [sha256(deal["seed"]) for deal in record["deals"][:2]] == promised
    assert "follow from their seeds" in command("replay", file).stdout


def test_bots_alone_play_a_match_for_a_spectator(operations):
    table = operations.table("easy", "random")
    assert until(lambda: table.view()["winners"])


@pytest.mark.parametrize(
    "terms",
    [
        {"seats": ["human"]},
        {"seats": ["human", "os:system"]},
        {"rounds": 1001},
        {"tokens": 0},
        {"rules": "poker"},
        {"rules": {"trumps": "on"}},
        {"rules": {"walkover": 10**30}},
    ],
)
def test_bad_terms_are_refused(operations, terms):
    assert (
        operations.http.post("api/tables", json={"seats": ["easy"] * 2} | terms).status_code == 422
    )


def test_the_auction_is_priced_and_an_illegal_card_says_why(operations):
    table = operations.table("human", "human", "human")
    for _ in range(3):
        table.step()
    assert table.view()["stakes"]["2flush"] == {"price": 10, "win": 23, "lose": 20}
    views = []
    while table.view()["phase"] != "over":
        views.append(table.view(table.view()["turn"]))
        table.step()
    barred = [view for view in views if view["phase"] == "play" and view["legal"] != view["hand"]]
    assert barred
    for view in barred:
        ((card, why),) = view["objections"].items()
        assert why == {
            "code": "must_follow",
            "details": {"move": card, "suit": view["trick"][0][-1]},
        }


def test_hints_are_a_setting_that_is_off_between_people(operations):
    assert code(operations.table("human", "human").get("hint", 0)) == (403, "no_hints")
    table = operations.table("human", "easy")
    until(lambda: table.view(0)["legal"])
    assert table.get("hint", 0).json()["move"] in table.view(0)["legal"]


def test_a_record_opens_in_any_encoding_with_all_cards_shown(operations):
    match = finished_match(3)
    text = json.dumps(vinegret.to_record(match), ensure_ascii=False, indent=1)
    deal = operations.http.post("api/records?deal=2", content=text.encode("utf-16")).json()
    assert len(deal["steps"]) == len(match.finished[1].history) + 1
    assert list(map(len, deal["steps"][0]["hands"])) == [2] * 4
    assert deal["showdown"]["tokens"] == list(match.outcomes[1].tokens)
    broken = operations.http.post("api/records", content=text.replace("keep", "flush", 1))
    assert broken.status_code == 422 and "deal 1, move" in broken.json()["error"]["message"]
    assert (
        code(operations.http.post("api/records", content=text.encode("cp1251")))[1] == "not_unicode"
    )
    assert code(operations.http.post("api/records", content=b" " * 2**21)) == (413, "too_large")


def test_odd_records_get_an_answer_and_endless_deals_a_refusal(operations):
    record = vinegret.to_record(finished_match(3, 2)) | {"players": ["\ud800", "B"]}
    assert (
        operations.http.post("api/records", content=json.dumps(record)).json()["players"][0] == "?"
    )
    endless = vinegret.to_record(dealt(2, moves="swap " * 400 + "keep pass", tokens=1000))
    for route in ("records?deal=1", "records/review?deal=1&seat=0"):
        assert code(operations.http.post(f"api/{route}", json=endless)) == (422, "too_long_to_show")


def test_the_score_pad_settles_as_the_engine_does(operations):
    for seed in range(6):
        match = finished_match(seed, 2 + seed % 4, tokens=4)
        now = {"tokens": [4] * len(match.tokens), "dealer": match.terms.dealer}
        now["deals_left"] = match.terms.length
        for deal in match.finished:
            moves = [move for _, move in deal.history]
            bids = [at for at, move in enumerate(moves) if isinstance(move, vinegret.Contract)]
            now["calls"] = moves[: bids[0]] if bids else moves
            if bids:
                made = deal.outcome.result == "made"
                now |= {"declarer": deal.declarer, "contract": deal.contract, "made": made}
            answer = operations.http.post("api/pad", json=now).json()
            assert answer["showdown"]["tokens"] == list(deal.tokens)
            assert answer["legal"] or answer["phase"] == "over"
            now = {name: answer[name] for name in ("tokens", "pot", "dealer", "deals_left")}
        assert (answer["tokens"], answer["winners"]) == (list(match.tokens), list(match.winners))


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Ann\u3164", "name_taken"),
        ("Аnn", "name_taken"),
        ("ＡＮＮ ", "name_taken"),
        ("\u3164\u2800", "empty_name"),
        ("\u200c", "empty_name"),
        ("Bo\u202eris", "odd_name"),
        ("You", "name_taken"),
        ("beet", "bots_name"),
        ("Морковка", "bots_name"),
    ],
)
def test_names_that_look_blank_or_like_another_are_refused(operations, name, why):
    table = operations.table(*["human"] * 3, join=0)
    table.keys = [table.post("join", name=one).json()["key"] for one in ("Ann", "Vera")]
    assert code(table.post("join", name=name))[1] == why
    assert code(table.post("actions", 1, action="rename", name=name))[1] == why


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "דנה", "Zoë", "李", "👩\u200d🚀", "O’Brien", "Аня"]
)
def test_names_of_any_script_are_seated_as_typed(operations, name):
    (table := operations.table("human", "human", join=1)).post("join", name=name)
    assert table.view()["players"][1]["name"] == name
