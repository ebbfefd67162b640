"""What people do about seats and the evening. On the wire, `action` says which of them it is."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from .commands import AskedRules, Level, SeatCommand


@dataclass(frozen=True)
class Start:
    """Drop the free seats and start, under other `rules` if they are given."""

    action: ClassVar[Literal["start"]] = "start"
    rules: AskedRules | None = None


@dataclass(frozen=True)
class SeatABot(SeatCommand):
    """Give the seat to a bot for good."""

    action: ClassVar[Literal["bot"]] = "bot"
    level: Level = "medium"


@dataclass(frozen=True)
class FreeASeat(SeatCommand):
    """Whoever has the seat loses it, and his key stops working."""

    action: ClassVar[Literal["free"]] = "free"


@dataclass(frozen=True)
class EndAfter:
    """End the match after this deal. `deal` is the number of the one that the sender saw."""

    action: ClassVar[Literal["last_deal"]] = "last_deal"
    deal: int | None = None


@dataclass(frozen=True)
class Admit:
    """Let in somebody who is asking."""

    action: ClassVar[Literal["admit"]] = "admit"
    name: str


@dataclass(frozen=True)
class Dismiss:
    """Send away a latecomer, or somebody who is asking."""

    action: ClassVar[Literal["dismiss"]] = "dismiss"
    name: str


@dataclass(frozen=True)
class StandIn(SeatCommand):
    """Let a bot play the seat until its player is back."""

    action: ClassVar[Literal["stand_in"]] = "stand_in"


@dataclass(frozen=True)
class Back:
    """Take one's own seat back from the bot."""

    action: ClassVar[Literal["back"]] = "back"


@dataclass(frozen=True)
class Sit:
    """Take a seat that has come free, instead of waiting for the rematch."""

    action: ClassVar[Literal["sit"]] = "sit"


@dataclass(frozen=True)
class Leave:
    """Give up one's seat, or one's place in the queue."""

    action: ClassVar[Literal["leave"]] = "leave"


@dataclass(frozen=True)
class Rename:
    """Take another name."""

    action: ClassVar[Literal["rename"]] = "rename"
    name: str


@dataclass(frozen=True)
class PlayAgain:
    """Open the next table, where the same keys work."""

    action: ClassVar[Literal["rematch"]] = "rematch"


HostsAction = Start | SeatABot | FreeASeat | EndAfter | Admit | Dismiss
Action = HostsAction | StandIn | Back | Sit | Leave | Rename | PlayAgain
