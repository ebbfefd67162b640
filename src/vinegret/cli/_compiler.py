"""The first run of a command that needs the kernel."""

import sys

from ..bots import warmup
from ._shared import say


def wait_for_compiler() -> None:
    if warmup.cold():
        if sys.stderr.isatty():
            print(say("compiling"), file=sys.stderr, flush=True)
        warmup.wait()
