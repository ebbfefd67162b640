"""What a table says is true, and has the shape that the protocol gives."""

import json
from dataclasses import replace
from random import Random
from typing import get_args

import pytest
from hosting import Host
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cards, house_rules

from vinegret import Contract, HouseRules, bots
from vinegret.protocol.commands import Level
from vinegret.protocol.describe import race_view
from vinegret.records.record import public_record
from vinegret.rules.showdown import race, turning
from vinegret.table.record import RecordWriter


@pytest.mark.parametrize(
    ("contract", "own", "rivals", "verdict", "why"),
    [
        ("flush", "AS KS JS 10S", "AH KH QH JH", "made", "tie"),
        ("flush", "AS KS QS 9S", "AH KH QH JH", "beaten", None),
        ("point", "5S 6S 7S", "AH KH", "made", "longer"),
        ("sequence", "QS KS AS", "5H 6H 7H 8H", "beaten", "longer"),
        ("tricon", "KS KH KD", "QS QH QD", "made", "higher"),
        ("fredon", "9S 9H 9D 9C", "AH", "missing", "low_rank"),
        ("fredon", "9S 9H 9D", "AH", "missing", None),
    ],
)
def test_puzzling_result_has_its_reason(contract, own, rivals, verdict, why):
    told = race_view(Contract(contract), 0, [cards(own), cards(rivals)], HouseRules())
    assert (told["verdict"], told["why"]) == (verdict, why)


def test_no_tie_is_spoken_of_where_holding_the_contract_is_enough():
    piles = [cards("AS KS JS 10S"), cards("AH KH QH JH")]
    duel = HouseRules.of("duel")
    races = [
        race_view(Contract("flush"), 0, piles, one)
        for one in (duel, replace(duel, showdown="present"))
    ]
    assert [(one["verdict"], one["why"]) for one in races] == [("level", "tie"), ("made", None)]


def test_a_lean_message_does_not_grow_with_the_match():
    host, sizes = Host("human", "human", people="AB", rounds=150, tokens=5000), []
    host.tell = lambda update: update and sizes.append(len(json.dumps(update.lean(None))))
    host.say(*["keep", "pass"] * 200)
    assert max(sizes[-4:]) <= max(sizes[18:22]) + len("revision")


def test_the_protocol_names_every_level():
    assert get_args(Level) == tuple(bots.LEVELS)


@given(st.integers(0, 10**6), st.integers(2, 5), st.sampled_from(list(Contract)), house_rules)
@settings(max_examples=300)
def test_the_cards_that_can_turn_a_race_are_all_those_that_would(seed, seats, contract, rules):
    rng = Random(seed)
    deck, piles = rng.sample(rules.deck.cards, 40), [()] * seats
    for _ in range(rng.randrange(36)):
        piles[rng.choice([0, rng.randrange(seats)])] += (deck.pop(),)

    def result(taker, *more):
        grown = [pile + more * (seat == taker) for seat, pile in enumerate(piles)]
        return race(contract, 0, grown, rules).result

    would = {card for card in deck for seat in range(seats) if result(seat, card) != result(0)}
    assert set(turning(contract, 0, range(seats), piles, rules)) == would


def test_a_record_that_is_written_a_little_at_a_time_is_the_whole_one():
    host = Host("human", "human", people="AB", rounds=3)
    for _ in range(5):
        host.say("keep", "pass")
    writer = RecordWriter()
    assert [writer.write(host.state, 2) for _ in range(4)] == [True, True, True, False]
    assert (
        writer.record(host.state, "en")["deals"]
        == public_record(host.state.match, host.state.dealer)["deals"]
    )
