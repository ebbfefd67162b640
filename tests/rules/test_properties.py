import json
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import hypothesis
from hypothesis import strategies as st
from support import NAMES, house_rules, random_match, table, with_other_hidden_cards

import vinegret
from vinegret import Call, Contract, Dealer, IllegalMove

_matches = st.builds(
    cache(lambda **terms: tuple(random_match(**terms))),
    seed=st.integers(),
    players=st.integers(2, 5),
    rules=house_rules,
    tokens=st.sampled_from([1, 3, 100]),
)


def for_any_match(test):
    """With one seed, every property gets the same matches, so they are played only once."""
    return hypothesis.seed(0)(hypothesis.given(_matches)(test))


@for_any_match
def test_tokens_and_cards_are_conserved(positions):
    terms = positions[0].terms
    for match in positions:
        deal = match.deal
        assert sum(match.tokens) + match.pot == terms.tokens * len(terms.players)
        places = (deal.stock, deal.trick, *deal.hands, *deal.piles)
        assert sorted(card for place in places for card in place) == sorted(terms.rules.deck.cards)


@for_any_match
def test_a_record_replays_to_the_same_state(positions):
    for match in [*positions[::23], positions[-1]]:
        assert vinegret.from_record(json.loads(json.dumps(vinegret.to_record(match)))) == match


@for_any_match
def test_a_view_does_not_change_when_hidden_cards_do(positions):
    rng = Random(0)
    for match in positions[::5]:
        for seat in (None, *range(len(match.tokens))):
            assert with_other_hidden_cards(match, seat, rng).view(seat) == match.view(seat)


@for_any_match
def test_exactly_the_listed_moves_are_accepted(positions):
    for match in positions[::11]:
        accepted = set()
        for move in (*match.terms.rules.deck.cards, *Call, *Contract):
            try:
                match.play(move)
            except IllegalMove:
                continue
            accepted.add(move)
        assert accepted == set(match.legal)


@for_any_match
def test_a_deal_called_decided_ends_that_way_however_it_is_played(positions):
    rng, tried = Random(0), set()
    for match in positions:
        index = len(match.finished)
        if index not in tried and (result := match.view(None).decided):
            tried.add(index)
            for seed in range(8):
                ending = match
                while len(ending.finished) == index:
                    ending = Dealer(seed).play(ending, rng.choice(ending.legal))
                assert ending.outcomes[index].result is result


def test_both_results_do_get_called_early():
    called = {match.view(None).decided for seed in range(10) for match in random_match(seed, 2)}
    assert called == {None, "made", "failed"}
    assert table(2, moves="keep keep point pass").view(None).decided is None


def test_shuffle_puts_every_card_in_every_place_equally_often():
    deals = 6000
    places = Counter(
        (place, card)
        for seed in range(deals)
        for place, (_, card) in enumerate(Dealer(seed).start(NAMES).deal.drawn)
    )
    expected = deals / 40
    chi_square = sum((count - expected) ** 2 / expected for count in places.values())
    assert len(places) == 400
    assert 300 < chi_square < 490  # 390 degrees of freedom, from 0.03% to 99.96%


def test_shuffle_without_a_seed_comes_from_the_secure_generator(monkeypatch):
    assert Dealer().seed(0) != Dealer().seed(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)
    assert Dealer().seed(0) == Dealer("ab" * 32).seed(0)


def test_peeking_bot_the_plain_bots_move_alike_whatever_is_hidden():
    for match in list(random_match(5))[:-1]:
        other = with_other_hidden_cards(match, match.turn, Random(1))
        for level in ("random", "easy"):
            moves = {vinegret.bot(level)(one.view(one.turn), Random(2)) for one in (match, other)}
            assert len(moves) == 1 and moves <= set(match.legal)


def test_a_few_matches_of_easy_show_all_six_games():
    games, easy = set(), vinegret.bot("easy")
    for seed in range(10):
        dealer, rng = Dealer(seed), Random(seed)
        match = dealer.start(NAMES[:4], rounds=1)
        while not match.over:
            match = dealer.play(match, easy(match.view(match.turn), rng))
        games |= {outcome.contract.game for outcome in match.outcomes if outcome.contract}
        if len(games) == 6:
            break
    assert len(games) == 6


def test_outcomes_that_differ_only_in_who_paid_whom_are_not_equal():
    (outcome,) = table(2, moves="keep pass").outcomes
    assert outcome == replace(outcome) != replace(outcome, payments=outcome.payments[:1])
