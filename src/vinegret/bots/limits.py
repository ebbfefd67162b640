"""How far a bot looks back and ahead, and how long it may swap."""

RECALLED = 6  # the last lines of the score sheet, from which a bot learns how the others bet
HORIZON = 6  # with more deals left than this, the most tokens are the best chance
MOST_SWAPS = 12  # in one deal: more would keep the table waiting
