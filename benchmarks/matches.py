"""Who wins matches of one round, and whether the coach's chance of winning is true.

python benchmarks/matches.py [--only PART...] [--seats N...] [--share 0.2] [--seed WORD] [--jobs 2]

Every match is played from every seat. In the parts `tokens`, `levels` and `pace` the cards are
really played. Elsewhere the calls and bids are real, and a contract's result is drawn from the
table of chances for the hands that are held. The default seed was not used for tuning.
"""

import argparse
import gc
import time
from bisect import bisect
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean, median

import numpy as np
from matches_rivals import (
    FOR_TOKENS,
    NEW,
    REPLIES,
    chances,
    keep_solutions,
    never_bids,
    newcomer,
    reader,
)
from matches_rollouts import Rollouts
from verdicts import conclude

from vinegret import HouseRules, bot, coach
from vinegret.arena.duplicate import DuplicateDealer, Tournament, play, play_match
from vinegret.arena.estimate import estimate
from vinegret.arena.workers import in_order, processes
from vinegret.training.tabled_play import bet, draw

TARGETS = {2: 0.53, 3: 0.48, 4: 0.45, 5: 0.34}
ROLLOUTS = {  # by seats: in how many of the last deals they are tried, and in how many matches
    2: {2: 60},
    3: {1: 180, 3: 90},
    4: {1: 80, 4: 32},
    5: {1: 40},
}
BINS = 0.15, 0.3, 0.45, 0.7  # where one bin of the chance of winning ends and the next begins


def tabled(bots, rules, seed):
    """The match; and by deal and seat, the share of the win less the luck from that deal on.

    A draw's luck is what it added to a seat's chance. It is nothing on average, so leaving it out
    narrows the intervals and shifts no figure.
    """
    keep_solutions()
    dealer, rng, draws = DuplicateDealer(seed), Random(seed), Random(f"{seed}:luck")
    match, luck = dealer.start([""] * len(bots), rules=rules, rounds=1), []
    while not match.over:
        ends = bet(match, bots, dealer, rng)
        match = draw(ends, draws.random())
        luck.append(chances(match) - sum(often * np.array(chances(end)) for often, end in ends))
    return match, [chances(match) - sum(luck[deal:]) for deal in range(len(luck))]


def tabled_wins(one, rest, players, rules, seed, number):
    seatings = ([one if at == seat else rest for at in range(players)] for seat in range(players))
    shares = (tabled(bots, rules, f"{seed}:{number}")[1] for bots in seatings)
    return fmean(by_deal[0][seat] for seat, by_deal in enumerate(shares))


def played_wins(one, rest, players, rules, seed, number):
    keep_solutions()
    return play(Tournament((one, rest), players, seed, HouseRules.of(rules), 1), number).wins[0]


def among_experts(players, seed, number):
    """The coach's chance at each call and bid, beside how the match ended; and its last deal."""
    said = []

    def noted(view, rng):
        move = NEW(view, rng)
        win = next(each.win for each in coach.options(view, rng) if each.move == move)
        said.append((win, players - view.deals_left, view.seat))
        return move

    match, shares = tabled([noted] * players, "classic", f"{seed}:{number}")
    swaps = sum(move == "swap" for _, move in match.deal.history)
    return [(win, shares[deal][seat]) for win, deal, seat in said], match.deal.contract, swaps


def seconds_from_cold(view):
    """Of processor time, for an expert who has yet to load a table or solve anything."""
    for each in gc.get_objects():
        if type(each).__name__ == "_lru_cache_wrapper" and "vinegret.bots" in each.__module__:
            each.cache_clear()
    start = time.thread_time()
    bot("expert")(view, Random(0))
    return time.thread_time() - start


class Bench:
    def __init__(self, executor, seed, share, seats):
        self.executor, self.seed, self.share, self.seats = executor, seed, share, seats

    def run(self, job, count):
        return list(in_order(job, max(round(count * self.share), 2), self.executor))

    def wins(self, name, one, rest, players, matches, rules="classic", job=tabled_wins):
        seed = f"{self.seed}:{rules}:{players}"
        shares = self.run(partial(job, one, rest, players, rules, seed), matches / players)
        found, count = estimate(shares), len(shares) * players
        figure = f"{100 * found.mean:.1f} ±{100 * found.margin:.1f}% of {count}"
        print(f"{name}, {rules}, {players} seats: {figure}", flush=True)
        return found

    def tokens(self):
        wins, verdicts = partial(self.wins, job=played_wins), {}
        name, matches = "expert v one who plays for tokens", {2: 300, 3: 900, 4: 800, 5: 150}
        for players in self.seats:
            found = wins(name, NEW, FOR_TOKENS, players, matches[players])
            verdicts[f"{TARGETS[players]:.0%} at {players} seats"] = found.mean >= TARGETS[players]
            found = wins(name, NEW, FOR_TOKENS, players, 300 if players == 2 else 60, "contest")
            verdicts[f"more than its share in contest at {players}"] = found.low > 1 / players
        if 2 in self.seats:
            found = wins(name, NEW, FOR_TOKENS, 2, 100, "duel")
            verdicts["more than its share in duel"] = found.low > 1 / 2
        return verdicts

    def levels(self):
        pairs = {
            "easy": ("easy", "random"),
            "medium": ("medium", "easy"),
            "expert": (NEW, "medium"),
        }
        return {
            f"{name} wins more than its share at {players}": (
                self.wins(f"{name} v {rest}", one, rest, players, 200, job=played_wins).low
                > 1 / players
            )
            for players in self.seats
            for name, (one, rest) in pairs.items()
        }

    def company(self):
        medium, verdicts = bot("medium"), {}
        for players in self.seats:
            found = self.wins("never bidding v medium", never_bids, medium, players, 200)
            verdicts[f"medium beats never bidding at {players}"] = found.high < 1 / players
            self.wins("a newcomer v medium", newcomer, medium, players, 200)
            found = self.wins("a reader v medium", reader, medium, players, 200)
            verdicts[f"a reader of the strategy beats medium at {players}"] = (
                found.low > 1 / players
            )
        return verdicts

    def gains_little(self, name, reply, players, matches):
        found = self.wins(f"{name} v expert", reply, NEW, players, matches)
        return {f"{name} gains under 3 points at {players}": found.mean < 1 / players + 0.03}

    def replies(self):
        verdicts = {}
        for players in self.seats:
            for name, reply in REPLIES.items():
                matches = {2: 200, 3: 240, 4: 160, 5: 120}[players]
                verdicts |= self.gains_little(name, reply, players, matches)
        return verdicts

    def rollouts(self):
        verdicts = {}
        for players in self.seats:
            for deals, matches in ROLLOUTS[players].items():
                name, reply = (
                    f"rollouts in the last {deals}",
                    Rollouts((4, 8, 16), last_deals=deals),
                )
                verdicts |= self.gains_little(name, reply, players, matches)
        return verdicts

    def calibration(self):
        told = []
        for players in self.seats:
            job = partial(among_experts, players, f"{self.seed}:{players}")
            matches = {2: 150, 3: 200, 4: 100, 5: 40}[players]
            said, contracts, swaps = zip(*self.run(job, matches), strict=True)
            told += said
            common = Counter(map(str, contracts)).most_common(4)
            shares = ", ".join(f"{name} {count / len(said):.0%}" for name, count in common)
            print(f"last deals at {players} seats: {fmean(swaps):.1f} swaps; {shares}", flush=True)
        worst = 0
        for index in range(len(BINS) + 1):
            parts = [[each for each in match if bisect(BINS, each[0]) == index] for match in told]
            pairs = [each for part in parts for each in part]
            said, won = (fmean(side) for side in zip(*pairs, strict=True))
            # A match's moves go together, so the interval is over matches.
            misses = [sum(end - win - (won - said) for win, end in part) for part in parts]
            margin = estimate(misses).margin * len(parts) / len(pairs)
            worst = max(worst, 100 * abs(said - won))
            print(f"  said {said:.1%}, won {won:.1%} ±{margin:.1%}, in {len(pairs)} moves")
        return {f"the chance of winning is within 3 points (at worst {worst:.1f})": worst <= 3}

    def pace(self):
        """The real expert. His slowest moves are timed again, since a busy machine adds to one."""
        timed = []

        def expert(view, rng):
            start = time.thread_time()
            move = bot("expert")(view, rng)
            timed.append((time.thread_time() - start, view))
            return move

        for players in self.seats:
            for number in range(2):
                tournament = Tournament((expert, expert), players, self.seed, rounds=1)
                play_match(tournament, [expert] * players, number)
        timed.sort(key=lambda each: each[0])
        mean = 1000 * fmean(seconds for seconds, _ in timed)
        most = 1000 * max(median(map(seconds_from_cold, [view] * 3)) for _, view in timed[-30:])
        print(f"{len(timed)} moves: {mean:.1f} ms on average, and {most:.0f} ms at most from cold")
        return {"a move takes under 0.1 s": most < 100}


if __name__ == "__main__":
    parts = ["pace", "tokens", "levels", "company", "replies", "rollouts", "calibration"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seats", nargs="+", type=int, choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--share", type=float, default=1, help="of the usual number of matches")
    parser.add_argument("--seed", default="verdict")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    verdicts = {}
    with processes(options.jobs) as executor:
        bench = Bench(executor, options.seed, options.share, options.seats)
        for part in options.only:
            verdicts |= getattr(bench, part)()
            print(f"({time.process_time():.0f} s of processor time)\n", flush=True)
    conclude(verdicts)
