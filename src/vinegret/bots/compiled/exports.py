"""The functions of the module. Each takes structs, and leaves its answer in the first."""

from collections.abc import Sequence
from typing import Any, get_type_hints

from ...kernel.layout import Struct
from .auction import improve, read_bids, weigh_bids
from .equity_net import reckon
from .exchange import reconsider, weigh_calls
from .match_auction import weigh_match_auction
from .search import recall, sample, solve
from .tally import count_made

_BETTING = improve, read_bids, weigh_bids, reconsider, weigh_calls, reckon, weigh_match_auction
_PLAY = recall, sample, solve, count_made
EXPORTS: dict[str, Any] = {function.__name__: function for function in (*_BETTING, *_PLAY)}


def structs(export: str) -> list[type[Struct]]:
    hints = get_type_hints(EXPORTS[export].py_func)
    return [kind for name, kind in hints.items() if name != "return"]


def run(export: str, blocks: Sequence[memoryview]) -> bytes:
    """A runner on Numba's own machine code, for the module to be compared with."""
    pairs = zip(structs(export), blocks, strict=True)
    copies = [kind.from_buffer_copy(block) for kind, block in pairs]
    EXPORTS[export](*copies)
    return bytes(copies[0])
