"""What a view says that its reader may do. Each command is tried, so it cannot say otherwise."""

from collections.abc import Callable
from typing import Literal

from ..protocol import actions
from ..protocol.commands import Join, JoinNext, SpareKey
from ..protocol.messages import Attendance
from ..rules.errors import Refusal
from . import decisions
from .decisions import Caller
from .people import Person, Standing
from .state import TableState

_NOBODY = "\0"  # no person can have this name


def allowed(
    state: TableState, here: Attendance, person: Person | None
) -> tuple[list[str], list[list[str]]]:
    """The actions that would change something now; and by seat, those about it and `keys`."""
    if person is None:
        return [], [[] for _ in state.places]
    caller = Caller(person.key_hash)

    def those_of(*tried: actions.Action) -> list[str]:
        return [one.action for one in tried if _works(decisions.act, state, here, caller, one)]

    by_seat = [
        those_of(actions.SeatABot(seat), actions.FreeASeat(seat), actions.StandIn(seat))
        for seat in range(len(state.places))
    ]
    waiting = state.company.who(Standing.ASKING) + state.company.who(Standing.WAITING)
    first = waiting[0].name if waiting else _NOBODY
    found = those_of(
        actions.Start(),
        actions.EndAfter(),
        actions.Admit(first),
        actions.Dismiss(first),
        actions.Back(),
        actions.Sit(),
        actions.Leave(),
        actions.Rename(_NOBODY),
        actions.PlayAgain(),
    )
    found += sorted({name for names in by_seat for name in names})
    for seat, names in enumerate(by_seat):
        names += ["keys"] * _works(decisions.spare_key, state, here, caller, SpareKey(seat))
    return found, by_seat


def way_in(state: TableState) -> Literal["join", "queue"] | None:
    if _works(decisions.come, state, Caller(), Join(_NOBODY)):
        return "join"
    # Nobody is asked to wait for the rematch of a challenge, or of a match that has yet to begin.
    worth_a_wait = state.setup.kind == "match" and (state.match or state.setup.number > 1)
    queues = worth_a_wait and _works(decisions.come, state, Caller(), JoinNext(_NOBODY))
    return "queue" if queues else None


def _works(decide: Callable[..., object], *arguments: object) -> bool:
    try:
        return decide(*arguments) is not None
    except Refusal:
        return False
