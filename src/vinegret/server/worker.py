"""One process for slow work. It does its jobs in turn, and can be killed in the middle of one."""

import asyncio
import multiprocessing
import os
import pickle
import socket
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ..arena.workers import follow_parent
from ..bots import bot
from ..rules.view import View

_LENGTH = struct.Struct("!Q")

Work = tuple[Callable[..., object], tuple[object, ...]]  # a function and its arguments


class Worked(NamedTuple):
    result: Any
    error: Exception | None
    seconds: float


class Worker:
    """The process starts with the first job, and again with the first one after `stop`."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: multiprocessing.process.BaseProcess | None = None
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def start(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._line is None or self._line[0].at_eof():
            self.stop()
            ours, theirs = socket.socketpair()
            spawn = multiprocessing.get_context("spawn")  # a fork would inherit threads and locks
            with theirs:
                process = spawn.Process(target=_serve, args=(theirs, self._niceness), daemon=True)
                process.start()
            self._process, self._line = process, await asyncio.open_connection(sock=ours)
        return self._line

    async def run(self, jobs: list[Work]) -> list[Worked]:
        """Raises EOFError or OSError if the process dies."""
        reader, writer = await self.start()
        writer.write(_packed(jobs))
        (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
        done: list[Worked] = pickle.loads(await reader.readexactly(length))
        return done

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        if self._line:
            self._line[1].transport.abort()
        self._process = self._line = None


def think(level: str, view: View, seed: str) -> str:
    return bot(level)(view, Random(seed))


def _serve(line: socket.socket, niceness: int) -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(OSError), line.makefile("rb") as jobs:  # the server has gone
        while head := jobs.read(_LENGTH.size):
            asked = pickle.loads(jobs.read(*_LENGTH.unpack(head)))
            line.sendall(_packed([_worked(*work) for work in asked]))
            del asked  # an upload is not kept while the process is idle


def _worked(work: Callable[..., object], arguments: tuple[object, ...]) -> Worked:
    began = time.monotonic()
    try:
        return Worked(work(*arguments), None, time.monotonic() - began)
    except Exception as error:
        return Worked(None, error, time.monotonic() - began)


def _packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data
