"""The plain engine: moves a second, replay time by length, and the start-up of `replay`."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import vinegret


def play(rounds: int) -> tuple[vinegret.Match, int]:
    """Four players keep, then bid and play at random; the dealer's work is included."""
    dealer, rng, moves = vinegret.Dealer(1), Random(1), 0
    match = dealer.start("ABCD", rounds=rounds)
    while not match.over:
        legal = match.legal
        match = dealer.play(match, "keep" if "keep" in legal else rng.choice(legal))
        moves += 1
    return match, moves


def seconds(work, repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    print(f"moves a second: {play(50)[1] / seconds(lambda: play(50)):,.0f}")
    for deals in (12, 100, 1000):
        record = vinegret.to_record(play(deals // 4)[0])
        each = seconds(lambda record=record: vinegret.from_record(record)) / deals
        print(f"replay of {deals} deals: {each * 1000:.2f} ms a deal")
    with tempfile.TemporaryDirectory() as folder:
        vinegret.save(play(1)[0], file := Path(folder) / "match.json")
        for name, command in {
            "bare Python": ["-c", "pass"],
            "vinegret replay": ["-m", "vinegret", "replay", str(file)],
        }.items():
            line = [sys.executable, *command]
            took = seconds(
                lambda line=line: subprocess.run(line, capture_output=True, check=True), 11
            )
            print(f"{name}: {took:.3f} s")


if __name__ == "__main__":
    main()
