"""A match at one keyboard."""

import sys
import time
from collections.abc import Callable, Sequence
from random import Random

from ..bots import Bot
from ..dealer import Dealer
from ..records import notation
from ..rules.deal import Phase
from ..rules.errors import NotUnderstood, VinegretError
from ..rules.match import Match, View
from . import board
from .screen import Screen
from .story import Story

PAUSE = 0.5  # seconds in which to read a line
MAX_LINE = 1000


class TextGame:
    """`bots` has None for each person. Leaving raises EOFError, with the match already saved."""

    def __init__(
        self,
        screen: Screen,
        match: Match,
        bots: Sequence[Bot | None],
        seed: int | None,
        save: Callable[[Match], None],
    ) -> None:
        self.screen, self.say = screen, screen.say
        # Somebody who plays alone and gave no name is spoken to.
        names = [
            screen.say("you") if name == screen.say("player") else name
            for name in match.terms.players
        ]
        self.story = Story(screen.say, names)
        self.dealer = Dealer(seed)
        self.match = self.dealer.deal(match)
        self.bots, self.seed, self.save = bots, seed, save
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self.people = bots.count(None)
        self.told: list[str] = []
        self.read_up_to = [0] * len(bots)
        self.showing: int | None = None  # whose hand is on the screen

    def run(self) -> None:
        self.save(self.match)
        self.screen.show(self.story.terms(self.match), "bold")
        self.screen.show(self.say("play.welcome"))
        while not self.match.over:
            self._play_deal()
        self.screen.heading(self.say("phase.over"))
        for line in self.story.ending(self.match):
            self.screen.show(line, "bold")

    def _play_deal(self) -> None:
        index = len(self.match.finished)
        self._tell("")
        self._tell(self.story.opening(index, self.match.deal), "bold")
        settled = False
        while len(self.match.finished) == index:
            seat = self.match.deal.waiting[0]
            view, before = self.match.view(seat), self.match.deal
            if not settled and not view.trick and view.decided:
                settled = True
                self._tell(self.say("decided"), "italic")
            self.match = self.dealer.play(self.match, self._move(seat, view, settled))
            self.save(self.match)
            after = self.match.finished[-1] if len(self.match.finished) > index else self.match.deal
            if self.bots[seat] is None and self.people > 1:
                self._cover()
            for line in self.story.step(before, after):
                self._tell(line, pause=not settled and not after.outcome)
        if self.live and self.people and not self.match.over:
            self._read(self.say("play.next_deal"))

    def _move(self, seat: int, view: View, settled: bool) -> str:
        bot = self.bots[seat]
        # Among people, a turn that is skipped would tell that the second card is of another suit.
        telling = bot is None and self.live and self.people > 1 and view.phase is Phase.PLAY
        if settled or (len(view.legal) == 1 and not (telling and len(view.hand) > 1)):
            if bot is None and self.people == 1 and not settled:
                self._tell(self.say("play.forced", move=view.legal[0]), "dim")
            return view.legal[0]
        if bot is None:
            return self._ask(seat, view)
        # Seeded by the position, so that a resumed match goes on as it would have.
        position = f"{self.seed}:{len(view.deals)}:{len(view.history)}"
        return bot(view, Random(None if self.seed is None else position))

    def _ask(self, seat: int, view: View) -> str:
        name = self.story.names[seat]
        if self.live and self.people > 1:
            self._read(self.say("play.hand_over", name=name))
            self.screen.wipe()
            for line in self.told[self.read_up_to[seat] :][-12:]:
                self.screen.show(line)
            self.read_up_to[seat], self.showing = len(self.told), seat
        board.draw(self.screen, self.story, view)
        while True:
            words = notation.words(self._read(f"{name}> "))
            if words in (["q"], ["quit"], ["exit"], ["выход"]):
                raise EOFError
            if words in (["?"], ["help"], ["помощь"]):
                self._explain(view)
                continue
            try:
                move = self._understand(words, view)
                self.match.play(move)
            except VinegretError as error:
                self.screen.show(self.say.error(error), "yellow")
            else:
                return move

    def _understand(self, words: list[str], view: View) -> str:
        word = "".join(words)
        if len(words) <= 1 and (not word or word.isdecimal()):
            if not 1 <= int(word or 0) <= len(view.legal):
                raise NotUnderstood("pick_a_number", most=len(view.legal))
            return view.legal[int(word) - 1]
        return notation.move(word)

    def _explain(self, view: View) -> None:
        sections = {Phase.AUCTION: ("auction", "settlement"), Phase.PLAY: ("play", "settlement")}
        for section in sections.get(view.phase, ("exchange",)):
            for paragraph in self.say.rulebook(section, view.rules):
                self.screen.show(paragraph, "cyan")
        self.screen.show(self.say("play.how_to_answer"), "dim")

    def _cover(self) -> None:
        if self.showing is not None:
            self.screen.wipe()
            self.showing = None

    def _tell(self, line: str, style: str = "", pause: bool = False) -> None:
        self.told.append(line)
        self.screen.show(line, style)
        if pause and self.live:
            time.sleep(PAUSE)

    def _read(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(MAX_LINE)
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        if not line:
            raise EOFError
        if not self.live:
            print()
        return line
