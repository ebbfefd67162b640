"""The server frees its cycles, whether or not it was resting when they were made."""

import gc
import weakref
from unittest.mock import Mock

import pytest

from vinegret.server import collector


@pytest.fixture
def wait(monkeypatch):
    """Starts the collector on a clock of its own, and gives a way to pass its time."""
    due, clock = [], Mock(monotonic=lambda: len(due) * collector.YOUNG_SECONDS)
    loop = Mock(call_later=lambda _, *call: due.append(call))
    monkeypatch.setattr(collector, "time", clock)
    monkeypatch.setattr(collector, "asyncio", Mock(get_running_loop=lambda: loop))

    def wait(looks):
        for _ in range(looks):
            due[-1][0](*due[-1][1:])

    collector.take_over()
    yield wait
    gc.unfreeze()
    gc.enable()


class Knot:
    def __init__(self):
        self.itself = self


def knots():
    return [weakref.ref(Knot()) for _ in range(2 * collector.LITTLE)]


def test_a_stream_of_garbage_is_freed_at_once_and_what_was_missed_in_the_end(wait):
    missed = knots()
    wait(collector.RESTS)
    for _ in range(3):
        fresh = knots()
        wait(1)
        assert not any(knot() for knot in fresh)
    assert all(knot() for knot in missed)
    wait(round(collector.OLD_SECONDS / collector.YOUNG_SECONDS))
    assert not any(knot() for knot in missed)
