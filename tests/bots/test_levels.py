from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import NAMES, cards, house_rules, random_match, table, with_other_hidden_cards

from vinegret import Dealer, NotUnderstood, bot
from vinegret.bots import LEVELS
from vinegret.bots.strong import Expert
from vinegret.rules.moves import Game

QUICK = {level: bot(level) for level in LEVELS} | {"expert": Expert(samples=40)}


def played_by(player, seed, players, **terms):
    dealer, rng = Dealer(seed), Random(seed)
    match = dealer.start(NAMES[:players], **{"rounds": 1} | terms)
    while not match.over:
        match = dealer.play(match, player(match.view(match.turn), rng))
    return match


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(2, 5), house_rules, st.sampled_from([1, 100]))
def test_every_level_answers_any_position_and_never_peeks(seed, players, rules, tokens):
    rng = Random(seed)
    for match in random_match(seed, players, rules=rules, tokens=tokens):
        if match.over or len(match.finished) == 2:
            break
        twin = with_other_hidden_cards(match, match.turn, rng)
        for player in QUICK.values():
            move = player(match.view(match.turn), Random(seed))
            assert move in match.legal
            assert player(twin.view(twin.turn), Random(seed)) == move


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_few_matches_show_all_six_games(level):
    games = set()
    for seed, size in enumerate([3, 4] * 12 + [2, 2]):
        match = played_by(bot(level), seed, size)
        games |= {each.contract.game for each in match.outcomes if each.contract}
        if games == set(Game):
            break
    assert games == set(Game)


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_last_to_call_takes_a_walkover_and_two_aces_are_kept(level):
    alone = table(3, "5C 6C 7C 5D 6D 5H", "pass pass")
    aces = table(4, "AH 5C 6C 7C AS")
    for match in (alone, aces):
        assert {bot(level)(match.view(match.turn), Random(seed)) for seed in range(5)} == {"keep"}


def test_expert_forces_with_aces_and_not_with_rags():
    def choice(dealt):
        match = table(4, dealt, "pass pass pass pass")
        return bot("expert")(match.view(match.turn), Random(0))

    assert choice("5C 6C 7C AH 5D 6D 7D AS") == "force"
    assert choice("KC QC JC 5H KD QD JD 6S") == "redeal"


def test_expert_swaps_more_for_a_larger_pot():
    def swaps(pot):
        views = (Dealer(seed).start(NAMES[:4]) for seed in range(40))
        calls = (bot("expert")(each.view(each.turn)._replace(pot=pot), Random(0)) for each in views)
        return Counter(calls)["swap"]

    assert swaps(60) > swaps(0) + 10


def test_no_pot_makes_a_bot_swap_for_ever():
    match = table(2, "", "swap " * 24)
    view = match.view(match.turn)._replace(pot=10_000, hand=cards("5C 6D"))
    assert bot("expert")(view, Random(0)) != "swap"
    assert bot("expert")(view._replace(history=view.history[:4]), Random(0)) == "swap"


def test_threads_do_not_disturb_each_other():
    def tokens(seed):
        return played_by(QUICK["expert"], seed, 3).tokens

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tokens, range(8))) == list(map(tokens, range(8)))


def test_an_unknown_level_is_refused():
    with pytest.raises(NotUnderstood):
        bot("genius")
