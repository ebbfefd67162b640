"""A table that begins in a position of an earlier match, with the unseen cards dealt anew."""

from itertools import islice
from random import Random

from ..aids.lookback import Excerpt
from ..bots import DEFAULT_LEVEL
from ..protocol.progress import Practice
from ..rules.errors import Refusal, whole_number
from ..rules.match import Match
from ..rules.trail import Trail
from .entries import Entry, Setup
from .opening import company_of, opening
from .people import HUMAN
from .state import TableState

MAX_LINES = 25  # of the score sheet, up to that position


def new_practice(
    state: TableState, line: int, asked: Practice, secret: str, now: float
) -> list[Entry]:
    match, seat = state.begun(), asked.seat
    ended = Excerpt.of(match, line).match.deal
    if line > MAX_LINES:
        raise Refusal("too_long_to_practise", most=MAX_LINES)
    whole_number("move", asked.move, 1, len(ended.history))
    deal = next(islice(match.retrace(line - 1), asked.move - 1, None))
    if deal.turn != seat:
        raise Refusal("not_your_turn")
    finished, outcomes = Trail(match.finished[: line - 1]), Trail(match.outcomes[: line - 1])
    then = Match(match.terms, deal, match.left_after(line - 1), finished, outcomes)
    # He has since seen every card, so none may lie where it lay but by chance.
    position = then._replace(deal=then.view(seat).sample(Random(secret)).deal)
    kinds = [place.level or DEFAULT_LEVEL for place in state.places]
    kinds[seat] = HUMAN
    terms = match.terms
    setup = Setup(
        terms.rules, terms.rounds, terms.tokens, hints=True, position=position, admission="host"
    )
    return opening(setup, secret, company_of(kinds), now)
