"""Ways to set a table for a test."""

import json
import os
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile

from hypothesis import strategies as st

from vinegret import Card, Dealer, HouseRules, Match
from vinegret.rules.deal import Deal
from vinegret.rules.house import CHOICES

ROOT = Path(__file__).parent.parent
NAMES = ["Аня", "Boris", "Вера", "Gleb", "Даша"]

house_rules = st.builds(
    HouseRules,
    walkover=st.integers(0, 100),
    **{name: st.sampled_from(choices) for name, choices in CHOICES.items()},
)


def vectors(name):
    lines = (ROOT / "tests" / "vectors" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def cards(text):
    return tuple(map(Card, text.split()))


def table(players=2, dealt="", moves="", **terms):
    """Seat 0 is the eldest. Cards come from `dealt`, and after that from the deck in order."""
    match = Match.begin(NAMES[:players], **{"dealer": players - 1, "rounds": 1} | terms)
    return go_on(match, moves, dealt)


def go_on(match, moves="", dealt=""):
    coming = list(cards(dealt))
    for move in [*moves.split(), None]:
        while match.deal.owed:
            spare = match.terms.rules.deck.in_order(match.deal.stock - set(coming))
            match = match.draw(coming.pop(0) if coming else spare[0])
        match = match.play(move) if move else match
    return match


def random_match(seed, players=4, **terms):
    """Every position of a match of random moves that seldom pass."""
    dealer, rng = Dealer(seed), Random(seed)
    match = dealer.start(NAMES[:players], **{"rounds": 1} | terms)
    yield match
    while not match.over:
        keeps = "keep" in match.legal and rng.random() < 0.5
        match = dealer.play(match, "keep" if keeps else rng.choice(match.legal))
        yield match


def finished_match(seed, players=4, **terms):
    return list(random_match(seed, players, **terms))[-1]


def with_other_hidden_cards(match, seat, rng):
    """The same position for this seat, with every card that it cannot see dealt afresh."""
    deal = match.deal
    others = [card for at, hand in enumerate(deal.hands) if at != seat for card in hand]
    hidden = sorted({*others, *deal.stock})
    shuffled = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands = tuple(tuple(shuffled.get(card, card) for card in hand) for hand in deal.hands)
    drawn = tuple((at, card if at == seat else shuffled.get(card, card)) for at, card in deal.drawn)
    stock = frozenset(shuffled[card] for card in deal.stock)
    return match._replace(deal=deal._replace(hands=hands, stock=stock, drawn=drawn))


def _terminal(encoding, environment):
    return os.environ | {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": encoding} | environment


def run_afresh(*arguments, typed="", encoding="utf-8", **environment):
    """The real command in a new Python, for tests of how it starts and where it comes from."""
    return subprocess.run(
        [sys.executable, "-m", "vinegret", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding=encoding,
        env=_terminal(encoding, environment),
        timeout=200,
    )


# A start costs more than most commands do, so each is forked from a process that has made one.
# That leaves out `vinegret.cli`, which reads the language and the encoding as it is imported.
FORKER = """
import contextlib, gc, json, os, signal, sys, typer
import vinegret.arena.workers, vinegret.bots.wasmtime_runner, vinegret.coach, vinegret.terminal.game
from vinegret.locale import Words
Words("en").tokens(1), Words("ru").tokens(1)
gc.freeze()
for line in sys.stdin:
    words, typed, outputs, folder, environment = json.loads(line)
    encoding, (reader, writer) = environment["PYTHONIOENCODING"], os.pipe()
    if not (pid := os.fork()):
        break
    os.close(reader)
    with contextlib.suppress(BrokenPipeError), open(writer, "wb") as keyboard:
        keyboard.write(typed.encode(encoding))
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
else:
    sys.exit()
signal.alarm(200)
os.close(writer)
os.dup2(reader, 0)
sys.stdin = open(0, encoding=encoding, closefd=False)
for number, path in enumerate(outputs, 1):
    os.dup2(os.open(path, os.O_WRONLY), number)
sys.stdout = open(1, "w", encoding=encoding, closefd=False)
sys.stderr.reconfigure(encoding=encoding, errors="backslashreplace")
os.chdir(folder)
os.environ.clear()
os.environ.update(environment)
sys.argv[1:] = words
from vinegret.cli import main
main()
"""


@cache
def _forker():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", FORKER], cwd=ROOT, **pipes)


def run(*arguments, typed="", encoding="utf-8", **environment):
    """The real command, in its own process."""
    words, output = list(map(str, arguments)), partial(NamedTemporaryFile, "r", encoding=encoding)
    with output() as out, output() as errors:
        where = (out.name, errors.name), str(Path.cwd()), _terminal(encoding, environment)
        print(json.dumps([words, typed, *where]), file=_forker().stdin, flush=True)
        status = int(_forker().stdout.readline())
        return subprocess.CompletedProcess(words, status, out.read(), errors.read())


def late_deal(tokens, dealt="", moves="", pot=0, left=1):
    """The last of a match, or with so many left. Seat 0 is the eldest."""
    players = len(tokens)
    match = table(players, "", "pass " * (players - 1) + "keep")
    deal = Deal.begin(match.terms.rules, players - 1, tokens, pot)
    return go_on(match.cut_short(left).with_deal(deal), moves, dealt)


# One process imports it all, and forks for each case: a start costs more than most commands do.
FORKING = """
import gc, importlib, json, os, sys, tempfile
from vinegret import cli
for name in cli.COMMANDS:
    importlib.import_module(f"vinegret.cli.{name}")
exec(sys.argv[1])
gc.freeze()
for output, words in json.load(sys.stdin):
    errors = tempfile.TemporaryFile("w+")
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        errors.seek(0)
        print(json.dumps([status, errors.read()]), flush=True)
        continue
    reader, writer = os.pipe()
    os.close(reader)
    os.dup2(errors.fileno(), 2)
    os.dup2(writer if output == "unread" else os.open(output or os.devnull, os.O_WRONLY), 1)
    if not output:  # as Python starts when it is closed
        os.close(1)
        sys.stdout = None
    sys.argv[1:] = words
    cli.main()
"""


def forked(cases, first="", language="C"):
    """For each (where its output goes, its words): the exit status, and standard error."""
    done = subprocess.run(
        [sys.executable, "-c", FORKING, first],
        input=json.dumps(cases),
        capture_output=True,
        text=True,
        env=os.environ | {"LC_ALL": f"{language}.UTF-8", "PYTHONUTF8": "1"},
    )
    assert done.stderr == ""
    return list(map(json.loads, done.stdout.splitlines()))
