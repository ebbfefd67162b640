"""The two rulebooks play the same deals, and must agree after every move."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from vinegret import Call, HouseRules
from vinegret.kernel import convert, state
from vinegret.kernel import deal as kernel
from vinegret.kernel.playout import random_deals
from vinegret.rules.deal import Deal, Phase
from vinegret.rules.house import CHOICES
from vinegret.rules.settlement import Result

ALL_RULES = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]


def dealt_like(deal, fast):
    """Give each seat that is owed cards those that the kernel gave it."""
    while deal.owed:
        seat = deal.owed[0]
        hand = convert.from_bits(int(fast.hands[seat]), deal.rules.deck)
        deal = deal.draw(next(card for card in hand if card not in deal.hands[seat]))
    return deal


def assert_same(deal, fast):
    deck, seats = deal.rules.deck, len(deal.tokens)
    assert list(Phase)[fast.phase] is deal.phase
    assert set(convert.from_bits(kernel.legal(fast), deck)) == set(deal.legal)
    assert deal.turn in (None, fast.turn)
    assert (tuple(fast.tokens[:seats]), fast.pot) == (deal.tokens, deal.pot)
    assert list(fast.hands[:seats]) == [convert.to_bits(hand, deck) for hand in deal.hands]
    assert list(fast.piles[:seats]) == [convert.to_bits(pile, deck) for pile in deal.piles]
    assert sorted(deck.cards[card] for card in fast.stock[: fast.left]) == sorted(deal.stock)


def play_both(rules, players, rng):
    fast = convert.table(rules, players, rng.getrandbits(63))
    tokens = tuple(rng.choice((-3, 1, 2, 100)) for _ in range(players))
    deal = Deal.begin(rules, rng.randrange(players), tokens, rng.randrange(9))
    fast.dealer, fast.pot, fast.tokens[:players] = deal.dealer, deal.pot, tokens
    kernel.begin(fast)
    eager = rng.random()
    while True:
        deal = dealt_like(deal, fast)
        assert_same(deal, fast)
        if deal.outcome:
            assert list(Result)[fast.result - 1] is deal.outcome.result
            return deal.outcome
        move = rng.choice(deal.legal)
        if deal.phase is Phase.EXCHANGE and rng.random() < eager:
            move = Call.KEEP
        if deal.phase is Phase.AUCTION and deal.contract and rng.random() < 0.8:
            move = Call.PASS  # or nearly every contract would be a Fredon
        deal = deal.play(move)
        kernel.step(fast, convert.numbers(rules.deck)[move])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_kernel_agrees_with_the_rules_under_every_house_rule(players):
    rng = Random(players)
    outcomes = [
        play_both(HouseRules(**options, walkover=rng.choice((0, 2, 100))), players, rng)
        for options in ALL_RULES * 2
    ]
    assert {outcome.result for outcome in outcomes} >= set(Result) - {Result.REDEAL}
    assert len({outcome.contract for outcome in outcomes} - {None}) == 12


def test_a_redeal_leaves_the_pot():
    fast = convert.table(HouseRules(), 2)
    fast.tokens[:2] = 5, 5
    kernel.begin(fast)
    for move in (Call.PASS, Call.PASS, Call.REDEAL):
        kernel.step(fast, convert.numbers(HouseRules().deck)[move])
    assert (fast.result, fast.pot, kernel.legal(fast)) == (state.REDEALT, 2, 0)


def test_a_seed_repeats_and_another_differs():
    made = [random_deals(convert.table(HouseRules(), 4, seed), 50_000) for seed in (1, 1, 2)]
    assert made[0] == made[1] != made[2]


def test_every_card_is_as_likely_at_every_place_of_the_stock():
    fast, seen, deals = convert.table(HouseRules(), 2, 7), Counter(), 4000
    for _ in range(deals):
        kernel.begin(fast)
        seen.update(enumerate(fast.stock))
    expected = deals / 40
    chi_square = sum(
        (seen[cell] - expected) ** 2 / expected for cell in product(range(40), repeat=2)
    )
    assert 1350 < chi_square < 1780  # 1560, give or take four standard deviations
