"""Importing this registers the game `vinegret` with OpenSpiel."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import numpy as np

from ..kernel import convert
from ..kernel.numbers import CARDS, MOVES
from ..rules.deal import Deal
from ..rules.errors import NotUnderstood
from ..rules.house import CHOICES, HouseRules
from ..rules.match import Match, View
from ..rules.moves import Contract
from ..rules.unseen import resample
from . import _episode
from ._episode import TOKENS, Episode, EpisodeTerms
from ._extras import needs
from ._observation import describe, observe, size

with needs("openspiel"):
    import pyspiel

__all__: list[str] = []

_AS_IN_PRESET: dict[str, object] = dict.fromkeys(CHOICES, "preset") | {"walkover": -1}
_PARAMETERS = {"players": 4, "rules": "classic", "rounds": 0} | _AS_IN_PRESET
_MOST_RECEIVED = 2 * TOKENS + CARDS // 2
_MOST_STAKED = TOKENS + 1  # by one player's calls: a swap for each token, then a keep or a pass
# Redeals can multiply a player's tokens, and so his swaps, from deal to deal. The longest match is
# then beyond what OpenSpiel can count, and this is beyond what anybody will play.
_LONGEST_MATCH = 10**8
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _type(whole_match: bool) -> Any:
    utility = pyspiel.GameType.Utility
    return pyspiel.GameType(
        short_name="vinegret",
        long_name="Vinegret",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility.CONSTANT_SUM if whole_match else utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=5,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One deal, or with `rounds` a match. The last seat deals first, so player 0 is the eldest."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = _PARAMETERS | dict(params or {})
        changes = {name: given[name] for name, no in _AS_IN_PRESET.items() if given[name] != no}
        rules = HouseRules.of(given["rules"]).as_dict() | changes
        terms = EpisodeTerms.of(given["players"], rules, given["rounds"] or None)
        self._start = terms.begin(terms.players - 1)
        super().__init__(_type(self._start.whole_match), _limits(terms), given)

    def __reduce__(self) -> tuple[Any, ...]:
        return _SpielGame, (self.get_parameters(),)  # OpenSpiel's own way skips `__init__`

    def new_initial_state(self) -> "_SpielState":
        return _SpielState(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        if self._start.whole_match:
            return 4 * _LONGEST_MATCH
        return int(2 * _MOST_STAKED * self.num_players() + CARDS)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        one_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or not (one_seat and kind.public_info):
            raise NotUnderstood("only_one_seat_observes")
        return _Observer(kind.perfect_recall, self._start.whole_match)


def _limits(terms: EpisodeTerms) -> Any:
    players, rules, _ = terms
    sizes = {"num_distinct_actions": MOVES, "max_chance_outcomes": CARDS, "num_players": players}
    if terms.rounds:
        shares = {"min_utility": 0.0, "max_utility": 1.0, "utility_sum": 1.0}
        return pyspiel.GameInfo(**sizes, **shares, max_game_length=_LONGEST_MATCH)
    staked, others = _MOST_STAKED, players - 1
    price, force = max(contract.price for contract in Contract), 2
    return pyspiel.GameInfo(
        **sizes,
        min_utility=-(staked + force + max(price * others, rules.walkover)),
        max_utility=(staked + max(price, rules.walkover)) * others + force,
        utility_sum=0.0,
        max_game_length=staked * players + 1 + players + CARDS,  # calls, force, bids, cards
    )


class _SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _SpielGame, episode: Episode) -> None:
        super().__init__(game)
        self._episode = episode

    @property
    def match(self) -> Match:
        """The episode so far, hidden cards and all, for `vinegret.save` and for views."""
        return self._episode.match

    def current_player(self) -> int:
        deal = self._episode.deal
        if (seat := deal.turn) is not None:
            return seat
        return _CHANCE if deal.owed else _TERMINAL

    def is_terminal(self) -> bool:
        return self._episode.over

    def returns(self) -> list[float]:
        return self._episode.rewards

    def chance_outcomes(self) -> list[tuple[int, float]]:
        deal = self._episode.deal
        cards = _episode.actions(deal.stock if deal.owed else (), deal.rules)
        return [(card, 1 / len(cards)) for card in cards]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_SpielState":
        """A state that this player cannot tell from this one, with a whole history of its own."""
        rng, number = Random(sampler()), convert.numbers(self._episode.deal.rules.deck)
        state: _SpielState = self.get_game().new_initial_state()
        for deal in self._deals():
            view = View.of(deal, self._seat(player))
            cards, moves = iter(resample(view, rng)), iter(view.history)
            for _ in range(len(deal.drawn) + len(deal.history)):
                owed = state._episode.deal.owed
                state.apply_action(number[next(cards) if owed else next(moves).move])
        return state

    def _deals(self) -> list[Deal]:
        match, over = self._episode.match, self._episode.over
        return list(match.finished) if over else [*match.finished, match.deal]

    def _seat(self, player: int) -> int:
        return _episode.number("player", player, 0, len(self.match.terms.players) - 1)

    def _legal_actions(self, player: int) -> list[int]:
        deal = self._episode.deal
        return _episode.actions(deal.legal, deal.rules)

    def _apply_action(self, action: int) -> None:
        self._episode = self._episode.act(action)

    def _action_to_string(self, player: int, action: int) -> str:
        moves = _episode.moves(self._episode.deal.rules)
        return str(moves[_episode.number("action", action, 0, MOVES - 1)])

    def __str__(self) -> str:
        """The referee's text, as OpenSpiel expects: it shows every card that was dealt."""
        table = describe(self._episode.view(None), self._episode.whole_match)
        cards = (" ".join(("cards:", *(card for _, card in deal.drawn))) for deal in self._deals())
        return "\n".join((table, *cards))


class _Observer:
    """The observation holds the deal's public history. Recall adds the order of one's own cards."""

    def __init__(self, recalls: bool, whole_match: bool) -> None:
        self._recalls, self._whole_match, self._size = recalls, whole_match, size(whole_match)
        self.tensor = np.zeros(self._size + recalls * _MOST_RECEIVED, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _SpielState, player: int) -> None:
        view = state._episode.view(state._seat(player))
        self.tensor[: self._size] = observe(view, whole_match=self._whole_match)
        if self._recalls:
            number, own = convert.numbers(view.rules.deck), self.tensor[self._size :]
            latest = view.received[-_MOST_RECEIVED:]  # in a match, the rich can swap for longer
            own[:] = 0
            own[: len(latest)] = [number[card] + 1 for card in latest]

    def string_from(self, state: _SpielState, player: int) -> str:
        seat = state._seat(player)
        if not self._recalls:
            return describe(state._episode.view(seat), self._whole_match)
        return "\n".join([_recalled(deal, seat) for deal in state._deals()])


def _recalled(deal: Deal, seat: int) -> str:
    cards, moves = " ".join(deal.received(seat)), " ".join([turn.move for turn in deal.history])
    return f"{_episode.name(seat)}; stock {len(deal.stock)}; cards: {cards}; moves: {moves}"


pyspiel.register_game(_type(whole_match=False), _SpielGame)
