"""The kernel's random numbers, by SplitMix64. Their whole state is the deal's `rng`."""

from .bits import shift_down, wrapped_product, wrapped_sum
from .jit import inlined
from .state import DealState


@inlined
def random_bits(deal: DealState) -> int:
    """The constants are written as signed numbers."""
    deal.rng = bits = wrapped_sum(deal.rng, -0x61C8864680B583EB)
    bits = wrapped_product(bits ^ shift_down(bits, 30), -0x40A7B892E31B1A47)
    bits = wrapped_product(bits ^ shift_down(bits, 27), -0x6B2FB644ECCEEE15)
    return bits ^ shift_down(bits, 31)


@inlined
def random_below(deal: DealState, bound: int) -> int:
    return (shift_down(random_bits(deal), 32) * bound) >> 32
