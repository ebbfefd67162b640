"""Codes and results, as they travel in links."""

import json
from random import Random

import pytest
from hosting import refused
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from vinegret import HouseRules, from_record, to_record
from vinegret.challenges import attempt
from vinegret.challenges.attempt import Attempt
from vinegret.challenges.code import MAX_DEALS, SEEDS, Challenge
from vinegret.challenges.comparison import compare
from vinegret.challenges.letters import LETTERS, Digits, spell
from vinegret.protocol.progress import Tries
from vinegret.rules.house import CHOICES

USUAL = Challenge(987_654_321_012_345)


def played(challenge, rng, calls=None):
    match = challenge.begin()
    while not match.over:
        fond = [move for move in match.legal if move in (calls or ())]
        move = rng.choice(fond if fond and rng.random() < 0.8 else match.legal)
        match = challenge.dealer.play(match, move)
    return match


@st.composite
def challenges(draw):
    levels = st.lists(
        st.sampled_from(["random", "easy", "medium", "expert"]), min_size=1, max_size=4
    )
    levels = tuple(draw(levels))
    options = {name: draw(st.sampled_from(values)) for name, values in CHOICES.items()}
    rules = HouseRules(**options, walkover=draw(st.integers(0, 100)))
    bounds = (0, SEEDS - 1), (0, len(levels)), (1, MAX_DEALS), (1, 10_000)
    seed, seat, deals, tokens = (draw(st.integers(*each)) for each in bounds)
    return Challenge(seed, seat, levels, deals, rules, tokens)


@given(challenges())
def test_a_code_holds_any_terms(challenge):
    assert Challenge.of(challenge.code) == challenge


def test_a_usual_code_is_short_and_reads_as_people_type_it():
    code = USUAL.code
    assert len(code) <= 19
    russian = code.translate(str.maketrans("ABEKMHPCTX", "АВЕКМНРСТХ"))
    for typed in (code.lower(), f" {code.replace('-', ' ')}\n", code.replace("0", "o"), russian):
        assert Challenge.of(typed) == USUAL


def test_every_slip_of_one_letter_and_every_cut_is_refused():
    code = USUAL.code.replace("-", "")
    slips = {code[:at] + letter + code[at + 1 :] for at in range(len(code)) for letter in LETTERS}
    cuts = {code[:at] for at in range(len(code))}
    wrong = (slips | cuts | {"<b>", "Ж" * 16, code * 1000, "2027-1-31"}) - {code}
    assert {refused(Challenge.of, typed) for typed in wrong} == {"bad_code"}
    assert refused(Challenge.of, "2027-02-29") == "bad_day"


def test_a_code_or_a_result_that_says_more_than_we_know_is_called_newer():
    known = Digits.of(USUAL.code, "challenge").rest
    assert refused(Challenge.of, spell([(known, 2**120), (1, 2)], "challenge")) == "newer_code"
    assert refused(attempt.read, USUAL, spell([(1, 4)], USUAL.code)) == "newer_code"


def test_the_first_hands_of_every_deal_are_the_same_whatever_anybody_does():
    def first_hands(match):
        redealt = [False, *(outcome.result == "redeal" for outcome in match.outcomes)]
        return [deal.drawn[:8] for deal, again in zip(match.finished, redealt) if not again]  # noqa: B905

    habits = [(), ("swap",), ("pass", "redeal"), ("keep",)]
    matches = [played(USUAL, Random(seed), habits[seed % 4]) for seed in range(12)]
    assert len({len(match.finished) for match in matches}) > 1, "nobody redealt"
    assert all(first_hands(match) == first_hands(matches[0]) for match in matches)
    assert first_hands(played(USUAL._replace(seed=1), Random(0))) != first_hands(matches[0])


@pytest.mark.parametrize("name", ["", "Аня", "👩‍👩‍👧 نور"])
def test_a_result_is_the_whole_match_and_belongs_to_its_code(name):
    own = Attempt(played(USUAL, Random(name), ("keep",)), name, helped=3)
    assert attempt.read(USUAL, text := attempt.write(USUAL, own)) == own
    assert len(text) < 120
    assert refused(attempt.read, USUAL, text[:-1]) == "bad_result"
    assert refused(attempt.read, USUAL._replace(seed=1), text) == "bad_result"


def test_the_codes_and_results_of_version_1_give_the_same_matches_for_good():
    for sample in json.loads((ROOT / "tests/samples/challenges-v1.json").read_text("utf-8")):
        challenge = Challenge.of(sample["code"])
        found = attempt.read(challenge, sample["result"])
        assert (found.name, found.helped) == (sample["name"], sample["helped"])
        assert challenge.seated("human") == sample["seats"]
        rules = HouseRules.of(sample["record"]["rules"]).as_dict()  # it may leave some out
        assert to_record(found.match) == sample["record"] | {"rules": rules}


def test_tries_are_compared_deal_by_deal_and_only_for_somebody_who_has_played():
    challenge = Challenge(5, seat=1, levels=("easy", "easy"), deals=3)
    matches = [played(challenge, Random(seed), ("keep",)) for seed in (1, 2)]
    results = [attempt.write(challenge, Attempt(match, "A")) for match in matches]
    before = compare(Tries(challenge.code, results[1:]))["tries"]
    assert [one["deals"] for one in before] == [None, None]
    own, friend, expert = compare(Tries(challenge.code, results, played=True))["tries"]
    assert [one["gain"] for one in (own, friend)] == [match.tokens[1] - 100 for match in matches]
    assert (expert["name"], expert["gain"]) == (None, before[1]["gain"])
    assert from_record(expert["deals"]["record"]).tokens[1] == 100 + expert["gain"]
    assert sum(friend["deals"]["gains"]) == matches[1].outcomes[-1].tokens[1] - 100
    assert own["deals"]["forks"] == [] != friend["deals"]["forks"]
    for fork in friend["deals"]["forks"]:
        before = list(matches[1].retrace(fork["line"] - 1))[fork["move"] - 1]
        assert (before.turn, set(before.hands[1])) == (1, set(fork["hand"]))
        assert (1, fork["own"]) in matches[0].finished[fork["line"] - 1].history
        his = matches[1].finished[fork["line"] - 1].history[fork["move"] - 1]
        assert his.move == fork["other"] != fork["own"]
