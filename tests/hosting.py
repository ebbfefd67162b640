"""A host with no I/O: its log is a list, its clock a number, and its pages hear lean messages."""

import json

import pytest

from vinegret.dealer import sha256
from vinegret.protocol.actions import Action
from vinegret.protocol.commands import Join, MakeMove, NewTable
from vinegret.protocol.validation import from_value
from vinegret.rules.errors import Refusal
from vinegret.table.decisions import Caller
from vinegret.table.opening import new_match
from vinegret.table.presence import Patience
from vinegret.table.record import RecordWriter
from vinegret.table.state import TableState
from vinegret.table.table import Arrive, BotMove, Table


def as_sent(message):
    return json.loads(json.dumps(message))


def refused(action, *arguments, **more):
    with pytest.raises(Refusal) as refusal:
        action(*arguments, **more)
    return refusal.value.code


class Host:
    """A person's key is the name under which he came."""

    def __init__(self, *seats, people=(), secret="secret", **terms):
        self.now, self.present, self.rematch = 1000.0, set(), ()
        self.open(new_match(NewTable(list(seats), **terms), secret, False, self.now))
        for name in people:
            self.admit(Join(name), name)

    def open(self, log):
        self.log, self.pages = list(log), {}
        self.table = Table(TableState.of(log), self.now, Patience())
        self.wait(0)

    @property
    def state(self):
        return self.table.state

    @property
    def mover(self):
        seated = {self.state.company.seats.get(sha256(key)): key for key in self.pages if key}
        return None if self.state.turn is None else seated.get(self.state.turn)

    @property
    def names(self):
        return [player["name"] for player in self.view()["players"]]

    def view(self, key=None):
        return as_sent(self.table.look(key and sha256(key), self.now))["view"]

    def record(self):
        return RecordWriter().record(self.state, "en")

    def do(self, command, key=None, new_key=None, local=False):
        caller = Caller(self.table.known(key), local, new_key and sha256(new_key))
        if change := self.table.decide(command, caller, self.now):
            self.log.append(change.entry)
            self.rematch = change.rematch or self.rematch
            self.tell(self.table.apply(change, self.now))

    def admit(self, command, key, **more):
        self.do(command, new_key=key, **more)
        self.visit(key)

    def act(self, key, action, **more):
        self.do(from_value(Action, {"action": action} | more), key)

    def say(self, *moves):
        for move in moves:
            self.do(MakeMove(move, self.state.revision), self.mover)

    def visit(self, key):
        arrives = self.table.arrives(self.table.known(key), self.now)
        self.present.add(key)
        self.wait(0)
        if arrives:
            self.do(Arrive(), key)

    def saw(self, key, revision=None):
        revision = self.state.revision if revision is None else revision
        self.tell(self.table.seen(sha256(key), revision, self.now))

    def wait(self, seconds):
        for key in (self.present | {None}) - self.pages.keys():
            self.pages[key] = self.view(key)
        for step in [0] + [1] * seconds:
            self.now += step
            self.tell(self.table.hear([sha256(key) for key in self.present], self.now))

    def move_a_bot(self):
        if turn := self.table.due(self.now):
            self.do(BotMove(turn, turn.view.legal[0], turn.level))
        return turn

    def play(self, until=lambda: False):
        """Everybody makes his first legal move."""
        while not (self.state.over or until()):
            self.move_a_bot() or self.say(self.state.match.legal[0])

    def play_deals(self, count):
        lines = len(self.state.match.finished) + count
        self.play(lambda: len(self.state.match.finished) == lines)

    def to_the_rematch(self, by="Ann"):
        self.act(by, "last_deal")
        self.play()
        self.act(by, "rematch")
        self.open(self.rematch)

    def tell(self, update):
        for key, page in self.pages.items() if update else ():
            lean = as_sent(update.lean(key and sha256(key)))
            page |= lean["view"]
            page |= {name: page[name] + more for name, more in lean["added"].items()}
