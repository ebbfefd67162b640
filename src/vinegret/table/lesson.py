"""The guided first deal: fixed cards, and opponents who let the pupil declare."""

from random import Random

from ..bots import bot
from ..rules.deal import Phase
from ..rules.house import HouseRules
from ..rules.match import View
from ..rules.moves import Call, Contract
from .entries import Setup
from .people import HUMAN

# From this seed the pupil is dealt two aces, and wins by advice in which the coach finds no fault.
SECRET = "lesson 285546"
SETUP = Setup(HouseRules(), rounds=1, tokens=100, hints=False, lesson=True)
SEATS = (HUMAN, "easy", "easy", "easy")


def advice(view: View) -> str:
    """The move that the pupil is shown. The tips say what it does, and the others play by it."""
    if view.phase is Phase.EXCHANGE:
        return Call.KEEP
    if view.phase is Phase.AUCTION:
        return Contract.FLUSH if view.contract is None else Call.PASS
    return bot("easy")(view, Random(0))
