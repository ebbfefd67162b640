"""Nobody at a table waits for the compiler: until it is done, `easy` stands in."""

from . import COMPILED_LEVELS, Bot, bot, warmup


def without_waiting(level: str) -> Bot:
    if level not in COMPILED_LEVELS:
        return bot(level)
    warmup.start()
    return lambda view, rng: bot(level if warmup.ready() else "easy")(view, rng)
