"""One table on the rules themselves. It deals and moves the bots, and waits for the agents."""

from collections.abc import Mapping
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..bots import Bot, bot
from ..dealer import top_card
from ..kernel.numbers import MOVES
from ..rules.errors import NotUnderstood
from ..rules.moves import Seat
from ._episode import Episode, EpisodeTerms, actions, number
from ._observation import observe

Bots = Mapping[int, str | Bot] | None


def seat_bots(bots: Bots, players: int) -> dict[Seat, Bot]:
    if not isinstance(bots or {}, Mapping):
        raise NotUnderstood("bots_by_seat")
    seated = {
        number("seat", seat, 0, players - 1): each if callable(each) else bot(each)
        for seat, each in (bots or {}).items()
    }
    if len(seated) == players:
        raise NotUnderstood("no_agent")
    return seated


class AgentsTable:
    """One episode. All its chance follows from what it takes from `rng` as it begins."""

    def __init__(self, terms: EpisodeTerms, bots: Mapping[Seat, Bot], rng: Random) -> None:
        self._bots, self._seed = bots, f"{rng.getrandbits(128):x}"
        self._whims = {seat: Random(rng.getrandbits(64)) for seat in bots}
        self._go_on(terms.begin(rng.randrange(terms.players)))

    def step(self, action: object) -> None:
        self._go_on(self.episode.act(action))

    def observe(self, seat: Seat) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """The observation, and the mask of legal actions."""
        view, mask = self.episode.view(seat), np.zeros(MOVES, np.int8)
        mask[actions(view.legal, view.rules)] = 1
        return observe(view, whole_match=self.episode.whole_match), mask

    def _go_on(self, episode: Episode) -> None:
        """Deal what is owed and let the bots move, until an agent must, or the episode is over."""
        while True:
            if (deal := episode.deal).owed:
                earlier = len(episode.match.finished)
                seed = f"{self._seed}:{earlier}" if earlier else self._seed
                while deal.owed:
                    deal = deal.draw(top_card(deal, seed))
                episode = episode.with_deal(deal)
            if (seat := deal.turn) is None or seat not in self._bots:
                break
            move = self._bots[seat](episode.view(seat), self._whims[seat])
            episode = episode.with_deal(deal.play(move))
        self.episode: Episode = episode
