"""Who has won what. A deal belongs to whoever it was dealt to, even if a bot had to finish it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..protocol.messages import ResultView
from ..rules.moves import Seat
from ..rules.settlement import Result
from .people import Company, Person, Standing
from .state import TableState


class Share(NamedTuple):
    """Lines of a finished match that one person had at one seat, or with no person a bot."""

    seat: Seat
    person: int | None
    lines: range
    gain: int
    last: bool  # the seat's place in the match is his, and its part of the last pot


def shares(state: TableState) -> Iterator[Share]:
    match = state.begun()
    for seat, stints in enumerate(state.stints):
        end, tokens = len(match.finished), match.tokens[seat]
        for line, person in reversed(stints):
            before = match.outcomes[line - 1].tokens[seat] if line else match.terms.tokens
            yield Share(seat, person, range(line, end), tokens - before, end == len(match.finished))
            end, tokens = line, before


def shares_of(state: TableState, person: Person) -> list[Share]:
    """In the order in which he had them."""
    own = (share for share in shares(state) if share.person == person.number)
    return sorted(own, key=lambda share: share.lines.start)


def deals_with_others(state: TableState, person: Person) -> int:
    """How many deals were dealt to him and to another person."""
    own, others = set[int](), set[int]()
    for share in shares(state):
        if share.person is not None:
            (own if share.person == person.number else others).update(share.lines)
    return sum(state.begun().outcomes[line].result is not Result.REDEAL for line in own & others)


def settled(state: TableState) -> Company:
    """The company with this match in its totals."""
    people, bots = Counter[int](), list(state.company.bots_totals)
    for share in shares(state):
        if share.person is None:
            bots[share.seat] += share.gain
        else:
            people[share.person] += share.gain
    totals = (one._replace(total=one.total + people[one.number]) for one in state.company.people)
    return replace(state.company, people=tuple(totals), bots_totals=tuple(bots))


def results(state: TableState) -> list[ResultView]:
    """A line for everybody who has played this evening, bots and those who have left included."""

    def line(name: str | None, seat: Seat | None, own: list[Share], total: int) -> None:
        if own or total:
            tokens = state.begun().tokens[own[-1].seat] if own and own[-1].last else None
            gain = sum(share.gain for share in own)
            found.append(
                {"name": name, "seat": seat, "tokens": tokens, "gain": gain, "total": total}
            )

    found: list[ResultView] = []
    company, bots = settled(state), [share for share in shares(state) if share.person is None]
    for person in company.who(Standing.SEATED, Standing.WAITING, Standing.LEFT):
        own = shares_of(state, person)
        line(person.name, own[-1].seat if own else None, own, person.total)
    for seat, total in enumerate(company.bots_totals):
        line(None, seat, [share for share in reversed(bots) if share.seat == seat], total)
    return found
