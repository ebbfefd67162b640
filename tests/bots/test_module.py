"""bots/module.wasm is what its sources say, and is all that the bots need."""

import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import wasmtime
from support import NAMES

import vinegret
from vinegret import Dealer, HouseRules, coach
from vinegret.bots import files, module, wasmtime_runner
from vinegret.bots.betting_solver import Forecast
from vinegret.bots.compiled import exports
from vinegret.bots.odds import odds
from vinegret.bots.strong import Expert


def test_the_module_is_fresh_until_a_source_changes(tmp_path):
    def complaint():
        command = [sys.executable, "-m", "vinegret.bots.compiled", "--check"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stderr

    package = shutil.copytree(Path(vinegret.__file__).parent, tmp_path / "vinegret")
    assert complaint() == (0, "")
    with (package / "kernel" / "rng.py").open("a") as source:
        source.write("# changed\n")
    status, words = complaint()
    assert status == 1 and "older than its sources" in words


def test_the_module_asks_nothing_of_its_host():
    assert wasmtime.Module(wasmtime.Engine(), files.MODULE.read_bytes()).imports == []


@pytest.fixture
def compared(monkeypatch):
    """Every call is made of Numba too, and must give the same bytes. Collects their names."""
    called = set()

    def both(export, blocks):
        answer = wasmtime_runner.run(export, blocks)
        if answer != exports.run(export, blocks):
            pytest.fail(f"{export} disagrees with Numba")
        called.add(export)
        return answer

    monkeypatch.setattr(module, "runner", both)
    return called


def test_the_module_and_numba_agree_to_the_last_bit(compared):
    for players, preset in (2, "duel"), (3, "contest"), (4, "classic"), (5, "simple"):
        dealer, rng, rules = Dealer(players), Random(players), HouseRules.of(preset)
        Forecast(rules, players, 9).tells([1] * players)  # a bot may have these solved already
        for at_random in True, False:
            odds((), players, rules, 50, rng, at_random)
        match = dealer.start(NAMES[:players], rules=rules, rounds=1)
        while not match.over:
            view = match.view(match.turn)
            coach.options(view, rng, samples=10)
            match = dealer.play(match, Expert(samples=10)(view, rng))
    assert compared == set(exports.EXPORTS)


def test_bots_and_coach_need_only_the_standard_library_and_a_runner():
    code = """if True:
        import sys
        from random import Random
        sys.path.append(sys.argv[1])
        from vinegret import Dealer, HouseRules, bot, coach
        from vinegret.bots import LEVELS, module
        from vinegret.bots.odds import odds

        def runner(export, blocks):
            print(export, *(block.hex() for block in blocks), flush=True)
            return bytes.fromhex(input())

        module.runner, dealer, rng = runner, Dealer(1), Random(1)
        match = dealer.start(LEVELS, rounds=1)
        coach.hint(match.view(match.turn), rng)
        while not match.finished:
            match = dealer.play(match, bot(LEVELS[match.turn])(match.view(match.turn), rng))
        coach.review(match, 3, rng)
        odds((), 2, HouseRules(), 10, rng, False)
    """
    command = [sys.executable, "-I", "-S", "-c", code, Path(vinegret.__file__).parents[1]]
    called = set()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as bare:
        for export, *blocks in map(str.split, bare.stdout):
            answer = wasmtime_runner.run(export, list(map(bytes.fromhex, blocks)))
            print(answer.hex(), file=bare.stdin, flush=True)
            called.add(export)
    assert (bare.returncode, called) == (0, set(exports.EXPORTS))
