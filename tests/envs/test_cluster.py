"""The arena on a real Dask scheduler and real workers, all on loopback."""

import gc
import json
import multiprocessing
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import psutil
import pytest
from distributed import Client
from support import run

from vinegret import VinegretError
from vinegret.arena import cluster as module
from vinegret.arena.cluster import cluster
from vinegret.arena.duplicate import Tournament, play
from vinegret.arena.workers import in_order
from vinegret.locale import Words

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
EASY = partial(play, Tournament(("easy", "random"), 3, seed=1, rounds=1))
IMPATIENT = """if True:
    import vinegret.arena.cluster, vinegret.cli
    vinegret.arena.cluster.SECONDS_TO_ANSWER = 0.3
    vinegret.cli.main()
"""
# Dask takes longer to import than to play these matches, so its commands are forked.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    ["distributed.cli.dask_scheduler", "distributed.cli.dask_worker", "vinegret.arena.cluster"]
)
DASK = """if True:
    import gc, importlib, os
    gc.freeze()
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    importlib.import_module(f"distributed.cli.dask_{role}").main(words)
"""


class Machines(NamedTuple):
    address: str
    scheduler: multiprocessing.Process
    workers: list[multiprocessing.Process]


@pytest.fixture(autouse=True)
def no_garbage_collection():
    """Dask deadlocks if a client that failed in one test is collected while another starts."""
    gc.disable()
    yield
    gc.enable()


def soon(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@contextmanager
def machines(folder, workers):
    def start(role, *options):
        words = list(map(str, [*LOOPBACK, "--scheduler-file", file, *options]))
        names = {"folder": folder, "role": role, "words": words}
        (process := FORKS.Process(target=exec, args=(DASK, names))).start()
        return process

    file = folder / "scheduler.json"
    options = ["--no-nanny", "--nthreads", "1", "--local-directory", folder]
    started = [start("scheduler", "--port", "0")]
    started += [start("worker", *options) for _ in range(workers)]
    try:
        soon(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        if workers:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
        sockets = [each for one in started for each in psutil.Process(one.pid).net_connections()]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        yield Machines(address, started[0], started[1:])
    finally:
        for process in started:
            process.kill()
            process.join()


def results(address, job, count):
    with cluster(address) as executor:
        yield from in_order(job, count, executor)


def refusal(address, job=EASY):
    with pytest.raises(VinegretError) as caught:
        list(results(address, job, 2))
    assert Words("ru").error(caught.value)
    return Words("en").error(caught.value)


def test_the_same_seed_gives_the_same_results_even_when_a_worker_is_killed(tmp_path):
    def job(number):
        if number == 6 and not (mark := tmp_path / "killed").exists():
            mark.touch()
            psutil.Process().kill()  # in the middle of a match, with others waiting or done
        return EASY(number)

    alone = list(in_order(EASY, 24, None))
    assert len(set(alone)) > 12  # so a result in the wrong place would show
    with machines(tmp_path, 2) as running:
        assert list(results(running.address, EASY, 24)) == alone
        assert list(results(running.address, job, 24)) == alone
        assert [each.exitcode for each in running.workers].count(None) == 1


def test_peoples_bots_are_named_when_they_fail_and_last_for_one_run(tmp_path, monkeypatch):
    job = partial(play, Tournament(("mine:play", "random"), 2, seed=1, rounds=1))
    with machines(tmp_path, 1) as running:
        (tmp_path / "mine.py").write_text("def play(view, rng): return view.legal[0]")
        with cluster(running.address) as executor:  # it is left with matches still to play
            assert len(next(in_order(job, 20, executor))) == 2
        soon(lambda: not psutil.Process(running.workers[0].pid).children())
        (tmp_path / "mine.py").write_text("def play(view, rng): return 1 / 0")
        assert "mine:play raised an error. ZeroDivisionError" in refusal(running.address, job)
        monkeypatch.setattr(module, "__version__", "99")
        assert "Install Vinegret 99" in refusal(running.address)


def test_a_scheduler_with_no_workers_or_one_that_dies_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "SECONDS_WITHOUT_WORKERS", 1)
    with machines(tmp_path, 0) as running:
        assert "no workers for 1 s" in refusal(running.address)
        monkeypatch.undo()
        with pytest.raises(VinegretError, match="scheduler lost"), cluster(running.address) as far:
            promise = far.submit(EASY, 0)
            running.scheduler.kill()
            promise.result()


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler_is_named(listens, monkeypatch):
    monkeypatch.setattr(module, "SECONDS_TO_ANSWER", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if listens:
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        assert refusal(address).startswith(f"No Dask scheduler answered at {address} in 0.3 s")


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "pigeon://loft"])
def test_what_is_no_address_is_named(address):
    assert refusal(address).startswith(f"“{address}” is not a scheduler's address")


def test_without_dask_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert refusal("").endswith('pip install ".[cluster]"')


def test_the_command_gives_on_a_cluster_what_it_gives_on_one_core(tmp_path):
    arena = ("arena", "easy", "random", "--matches=6", "--seed=1", "--json")
    with machines(tmp_path, 1) as running:
        far = run(*arena, "--scheduler", running.address)
    assert (far.returncode, far.stderr) == (0, "")
    assert far.stdout == run(*arena, "--jobs=1").stdout


def test_the_command_names_an_unreachable_scheduler_in_one_line():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        arena = ("arena", "easy", "random", "--scheduler", address)
        command = [sys.executable, "-c", IMPATIENT, *arena]
        done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"No Dask scheduler answered at {address}" in done.stderr
