"""Moves as numbers, and sets of them as bits.

Cards are 0 to 39, ten to a suit and upward within it. The calls follow, then the contracts.
"""

import numpy as np

CARDS = 40
KEEP, SWAP, PASS, FORCE, REDEAL = range(40, 45)
FIRST_BID = 45
RUNGS = 12
MOVES = FIRST_BID + RUNGS

# A contract's rung is twice its game, and one more for a double.
POINT, PRIME, SEQUENCE, TRICON, FLUSH, FREDON = range(6)
PRICES = np.array([price * times for price in (1, 2, 3, 4, 5, 8) for times in (1, 2)])

DECK = (1 << CARDS) - 1
ONE_SUIT = (1 << 10) - 1
ONE_RANK = 1 | 1 << 10 | 1 << 20 | 1 << 30
SUIT_OF = np.array([ONE_SUIT << card // 10 * 10 for card in range(CARDS)])
HEIGHT = np.arange(CARDS) % 10

# Suits are alike, so there are a hundred kinds of hand: two heights, and one suit or two.
KINDS = 100
_LOW, _HIGH = np.minimum.outer(HEIGHT, HEIGHT), np.maximum.outer(HEIGHT, HEIGHT)
KIND_OF = np.where(np.equal.outer(SUIT_OF, SUIT_OF), _LOW * 10 + _HIGH, _HIGH * 10 + _LOW)
