"""Vinegret as a PettingZoo AEC environment."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..bots import Bot, bot
from ..dealer import top_card
from ..kernel.numbers import MOVES
from ..rules.deal import Deal
from ..rules.errors import NotUnderstood, VinegretError
from ..rules.house import HouseRules
from ..rules.match import Match
from ..rules.view import View
from . import _episode, _observation
from ._extras import needs

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["env"]


class VinegretEnv(AECEnv):  # type: ignore[misc]
    """One deal an episode. `bots` gives seats to levels or functions; the rest are agents."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "vinegret_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 4,
        rules: _episode.Rules = "classic",
        *,
        bots: Mapping[int, str | Bot] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._players = _episode.seats(players)
        self._rules = HouseRules.of(rules)
        if not isinstance(bots or {}, Mapping):
            raise NotUnderstood("bots_by_seat")
        self._bots = {
            _episode.number("seat", seat, 0, players - 1): each if callable(each) else bot(each)
            for seat, each in (bots or {}).items()
        }
        self._seats = {
            _episode.name(seat): seat for seat in range(players) if seat not in self._bots
        }
        if not self._seats:
            raise NotUnderstood("no_agent")
        if render_mode not in (None, *(modes := tuple(self.metadata["render_modes"]))):
            raise NotUnderstood("bad_choice", name="render_mode", value=render_mode, choices=modes)
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.agent_selection = self.possible_agents[0]
        self.action_spaces = {agent: spaces.Discrete(MOVES) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}
        self._episodes = Random()
        self._current: Deal | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @property
    def match(self) -> Match:
        """The episode so far, hidden cards and all, for `vinegret.save`."""
        return _episode.as_match(self._deal)

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed fixes this episode and all that follow it."""
        if seed is not None:
            self._episodes = Random(_episode.number("seed", seed, 0, 2**64 - 1))
        self._seed = f"{self._episodes.getrandbits(128):x}"
        self._whims = {seat: Random(self._episodes.getrandbits(64)) for seat in self._bots}
        dealer = self._episodes.randrange(self._players)
        self._go_on(_episode.begin(self._players, self._rules, dealer))
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        if self._current is None:
            raise VinegretError("reset_first")
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def step(self, action: int | np.integer[Any] | None) -> None:
        if self._deal.outcome:
            if not self.agents:
                raise VinegretError("reset_first")
            if action is not None:
                _episode.act(self._deal, action)  # the rules refuse it
            self._was_dead_step(None)
            return
        self._go_on(_episode.act(self._deal, action))
        if self._deal.outcome:
            won = _episode.rewards(self._deal)
            self.rewards = {agent: won[seat] for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        if agent not in self._seats:
            raise NotUnderstood("bad_choice", name="agent", value=agent, choices=(*self._seats,))
        view = View.of(self._deal, self._seats[agent])
        mask = np.zeros(MOVES, np.int8)
        mask[_episode.actions(view.legal, self._rules)] = 1
        return {"observation": _observation.observe(view), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        text = _observation.describe(View.of(self._deal, self._seats[self.agent_selection]))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _deal(self) -> Deal:
        if self._current is None:
            raise VinegretError("reset_first")
        return self._current

    def _go_on(self, deal: Deal) -> None:
        """Deal what is owed and let the bots move, until an agent must, or the deal is over."""
        while True:
            while deal.owed:
                deal = deal.draw(top_card(deal, self._seed))
            if (seat := deal.turn) is None or seat not in self._bots:
                break
            deal = deal.play(self._bots[seat](View.of(deal, seat), self._whims[seat]))
        self._current = deal
        self.agent_selection = self.possible_agents[0] if seat is None else _episode.name(seat)


def _observation_space() -> spaces.Dict:
    observation = spaces.Box(*_observation.bounds(), dtype=np.int8)
    return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (MOVES,), np.int8))


env = VinegretEnv
