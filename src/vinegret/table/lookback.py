"""Finished deals, with every card open: a record's score sheet, and a deal step by step."""

import io
from datetime import UTC, datetime
from typing import NamedTuple

from ..bots import RECALLED
from ..locale import Words, plain
from ..protocol.answers import DealStep, DealView, LocalTable, OpenedDeal, OpenedRecord, Sheet
from ..records import files
from ..records.record import MAX_NAME
from ..rules.deal import Deal
from ..rules.errors import Refusal, whole_number
from ..rules.match import Match
from ..rules.trail import Trail
from . import messages
from .state import TableState

MAX_MOVES = 300  # in a deal to show or review; only endless swapping makes more than 80


class Excerpt(NamedTuple):
    """One deal of a match, as the last of a match that has only as many as a bot recalls."""

    match: Match
    number: int  # in the whole match

    @staticmethod
    def of(match: Match, number: int) -> "Excerpt":
        whole_number("deal", number, 1, len(match.finished))
        if len(match.finished[number - 1].history) > MAX_MOVES:
            raise Refusal("too_long_to_show", most=MAX_MOVES)
        kept = slice(max(0, number - 1 - RECALLED), number)
        finished, outcomes = Trail(match.finished[kept]), Trail(match.outcomes[kept])
        left = match.left_after(number)
        return Excerpt(Match(match.terms, finished[-1], left, finished, outcomes), number)


def heading(state: TableState, language: str) -> dict[str, object]:
    """What a table adds to the record of its match."""
    say = Words(language)
    names = [player.name or say(f"bot.{seat}") for seat, player in enumerate(state.players)]
    written: dict[str, object] = {"players": names}
    if state.started is not None:
        written["started"] = datetime.fromtimestamp(state.started, UTC).isoformat(
            timespec="seconds"
        )
    return written


def summary(name: str, state: TableState) -> LocalTable:
    return {
        "table": name,
        "opened": state.opened,
        "names": [player.name for player in state.players if player.name],
        "over": state.over,
        "seats": [
            {"seat": seat, "name": player.name}
            for seat, player in enumerate(state.players)
            if player.local and player.name and player.key_hash
        ],
    }


def read(file: bytes) -> files.Recorded:
    return files.only(io.BufferedReader(io.BytesIO(file)))


def sheet(match: Match) -> Sheet:
    return {
        "players": [plain(name, MAX_NAME) for name in match.terms.players],
        "rules": match.terms.rules.as_dict(),
        "start": match.terms.tokens,
        "deals": list(map(messages.score_line, match.outcomes)),
        "tokens": match.tokens,
        "winners": match.winners,
    }


def open_record(file: bytes, number: int | None) -> OpenedRecord | OpenedDeal:
    recorded = read(file)
    opened: OpenedRecord = {**sheet(recorded.match), "guessed": recorded.guessed}
    if number is None:
        return opened
    with_deal: OpenedDeal = {**opened, **retrace(Excerpt.of(recorded.match, number))}
    return with_deal


def retrace(excerpt: Excerpt) -> DealView:
    match = excerpt.match
    steps = list(map(_step, match.retrace(len(match.finished) - 1)))
    return {"steps": steps, "showdown": messages.showdown(match.deal)}


def _step(deal: Deal) -> DealStep:
    return {
        **messages.position(deal),
        **messages.prospects(deal),
        "history": list(map(messages.play, deal.history)),
        "hands": deal.hands,
        "events": messages.events(deal) if deal.history else [],
    }
