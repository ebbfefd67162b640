import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean

import pytest
from support import cards, run

from vinegret import Contract, HouseRules
from vinegret.bots.odds import odds
from vinegret.rules.deal import Deal
from vinegret.rules.showdown import race


@pytest.fixture(scope="module")
def piles():
    """After 400 deals of random cards, which seat 0 leads with A♥ K♥. No preset changes them."""
    rules, hand, rng, found = HouseRules(), cards("AH KH"), Random(1), []
    for _ in range(400):
        stock = rng.sample(sorted(set(rules.deck.cards) - set(hand)), 38)
        stock = [hand[0], *stock[:2], hand[1], *stock[2:]][::-1]
        deal, calls = Deal.begin(rules, 2, (9, 9, 9)), ["keep"] * 3 + ["point", "pass", "pass"]
        while not deal.outcome:
            if deal.owed:
                deal = deal.draw(stock.pop())
            else:
                deal = deal.play(calls.pop(0) if calls else rng.choice(deal.legal))
        found.append(deal.piles)
    return found


@pytest.mark.parametrize("preset", ["classic", "duel"])
def test_random_play_gives_the_odds_of_the_readable_rules(preset, piles):
    rules, hand, rng = HouseRules.of(preset), cards("AH KH"), Random(1)
    made = {
        contract: fmean(race(contract, 0, each, rules).result == "made" for each in piles)
        for contract in Contract
    }
    assert odds(hand, 3, rules, 20_000, rng, True) == pytest.approx(made, abs=0.07)


def test_a_seed_gives_the_same_odds_on_any_number_of_cores():
    asked = (), 4, HouseRules(), 45_000
    with ThreadPoolExecutor(3) as pool:
        assert odds(*asked, Random(7), True, pool.map) == odds(*asked, Random(7), True)


def test_the_command_knows_that_aces_are_better():
    high, low = (
        json.loads(run("odds", hand, "--players", 4, "--deals", 2000, "--json").stdout)
        for hand in ("Тч Тп", "5c,6d")
    )
    assert high["deals"] == 2000
    assert high["made"]["flush"] > low["made"]["flush"] + 0.2


@pytest.mark.parametrize("words", ["AH", "AH AH", "2C 3C", "--players 6", "--deals 0", "--jobs 0"])
def test_bad_input_gets_one_line(words):
    done = run("odds", *words.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
