"""The coach's answers at a table, and for a record."""

from collections.abc import Collection
from random import Random
from typing import cast

from .. import coach
from ..protocol.answers import Hint, Review
from ..rules.errors import whole_number
from ..rules.match import View
from . import lookback


def hint(view: View, revision: int) -> Hint:
    # Seeded by nothing hidden, so that asking twice gives one answer.
    return cast(Hint, {**coach.hint(view, Random(0)), "revision": revision})


def review(excerpt: lookback.Excerpt, seat: int, stood_in: Collection[int] = ()) -> Review:
    """The moves that a bot made for him are not his to answer for."""
    match = excerpt.match
    whole_number("seat", seat, 0, len(match.tokens) - 1)
    found = cast(Review, coach.review(match, seat, Random(0), [len(match.finished)]))
    for deal in found["deals"]:
        deal["deal"] = excerpt.number
        deal["decisions"] = [one for one in deal["decisions"] if one["move"] not in stood_in]
    found["costliest"] = [one for one in found["costliest"] if one["move"] not in stood_in]
    for slip in found["costliest"]:
        slip["deal"] = excerpt.number
    return found


def review_record(file: bytes, number: int, seat: int) -> Review:
    return review(lookback.Excerpt.of(lookback.read(file), number), seat)
