"""What a table's change means for the circles of those who sit at it."""

from ..challenges.standings import CircleScore, midnight, points
from ..table import evening
from ..table.people import Person
from ..table.state import TableState
from ..table.table import Change

_VOID = 0, 0, 0


def scores(name: str, change: Change) -> list[CircleScore]:
    """A member's try is noted as he sits down, and settled as he leaves or the match ends."""
    before, after, now, challenge = (
        change.before,
        change.after,
        change.entry.at,
        change.after.setup.challenge,
    )
    if not (challenge or after.setup.circle):
        return []
    day = challenge and challenge.day
    head = challenge.code if challenge else name, name, midnight(day) if day else now, bool(day)
    sat, sit = _members(before), _members(after)
    news = sit.keys() if after.over and not before.over else sit.keys() - sat.keys()
    found = [CircleScore(member, *head, *_result(after, sit[member])) for member in news]
    if not before.over:
        found += [CircleScore(member, *head, *_VOID) for member in sat.keys() - sit.keys()]
    if change.rematch and (following := after.rematch) and not challenge:
        staying = _members(TableState.of(change.rematch))
        found += [CircleScore(member, following, following, now, False) for member in staying]
    return found


def _members(state: TableState) -> dict[str, Person]:
    return {member: person for person in state.company.people for member in person.members}


def _result(state: TableState, person: Person) -> tuple[int, int, int] | tuple[()]:
    if not (match := state.match) or not match.over:
        return ()
    # Or anybody could collect points by himself, a deal at a time.
    if not state.setup.challenge and evening.deals_with_others(state, person) < len(state.places):
        return _VOID
    own = evening.shares_of(state, person)
    seat, gain = own[-1].seat, sum(share.gain for share in own)
    return points(match.tokens, seat), int(own[-1].last and seat in match.winners), gain
