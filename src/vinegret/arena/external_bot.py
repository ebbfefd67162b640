"""Someone's own bot, in a process of its own: it sees only views, and can be killed."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from typing import IO, Any

from ..bots import LEVELS, Bot, bot
from ..rules.errors import NotUnderstood, VinegretError
from ..rules.match import View

LOADING_SECONDS = 60
SECONDS, MAX_SECONDS = 10, 3600  # for a move


class BotFailed(VinegretError):
    """A bot could not be loaded, threw, hung, died or moved illegally."""


def check_name(name: str) -> None:
    """It must be a level, or `module:name`."""
    module, _, function = name.partition(":")
    parts = *module.replace("-", "_").split("."), function
    if name not in LEVELS and not all(part.isidentifier() for part in parts):
        raise NotUnderstood("unknown_bot", name=name, choices=LEVELS)


@contextmanager
def running(name: str, seconds: float) -> Iterator[Bot]:
    """One of our levels, or somebody's own bot in its process."""
    check_name(name)
    if name in LEVELS:
        yield bot(name)
    else:
        with closing(ExternalBot(name, seconds)) as external:
            yield external


class ExternalBot:
    """A bot named `module:name`, where the module is installed or in the current folder."""

    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds = name, seconds
        self._answers: SimpleQueue[Any] = SimpleQueue()
        paths = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), *sys.path]))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A bot that walks through a set must do it in the same order in every process.
            env=os.environ | {"PYTHONPATH": paths, "PYTHONHASHSEED": "0"},
        )
        assert self._process.stdout
        _listen(self._process.stdout, self._answers, lambda: self._answers.put(("bot_died", "")))
        self._answer(max(seconds, LOADING_SECONDS))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def __call__(self, view: View, rng: Random) -> str:
        assert self._process.stdin
        with suppress(OSError):  # if it has died, the answer says so
            _send(self._process.stdin, (view, rng.getrandbits(64)))
        if (move := self._answer(self._seconds)) not in view.legal:
            raise BotFailed("bot_illegal", name=self._name, word=move, choices=view.legal)
        return move

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _answer(self, seconds: float) -> str:
        try:
            failure, text = self._answers.get(timeout=seconds)
        except Empty:
            failure, text = "bot_hung", f"{seconds:g}"
        except KeyboardInterrupt:
            self.close()
            raise
        if failure:
            self.close()
            raise BotFailed(failure, name=self._name, cause=text)
        return str(text)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], inbox: SimpleQueue[Any], at_end: Callable[[], object]) -> None:
    """A thread reads the pipe, since only a queue can be awaited with a limit on every system."""

    def read() -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(pipe))
        at_end()

    threading.Thread(target=read, daemon=True).start()


def _serve(name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The bot may print and read as it likes: its output goes to standard error.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox: SimpleQueue[Any] = SimpleQueue()
    _listen(requests, inbox, lambda: os._exit(0))
    sys.path.insert(0, str(Path.cwd()))
    failure = "bot_not_loaded"
    try:
        module, _, function = name.partition(":")
        play = getattr(import_module(module), function)
        if not callable(play):
            raise TypeError(f"{function} is not a function")
        failure, move = "bot_threw", ""
        while True:
            _send(answers, ("", str(move)))
            view, seed = inbox.get()
            move = play(view, Random(seed))
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames[1:] if "importlib" not in frame.filename]
        where = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
        _send(answers, (failure, f"{type(error).__name__}: {str(error)[:120]}{where}"))
        inbox.get()  # the host ends this process


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    except OSError:  # the host was killed while the bot was thinking
        os._exit(0)
