"""A match to a JSON object, and back by playing it again."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from ..dealer import SCHEMES, Dealer, sha256, top_card
from ..rules.deal import Deal
from ..rules.errors import VinegretError, whole_number
from ..rules.match import Match
from . import notation

T = TypeVar("T")
VERSION = 1
MAX_NAME = 200
# Each swap lengthens a deal's history, so one with no end would take ever longer to read.
MAX_WORDS = 120_000


class BadRecord(VinegretError):
    """A record that is broken or illegal. `place` has its line, deal and move, where known."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code, **details)
        self.place: dict[str, object] = {}

    @staticmethod
    def at(error: VinegretError, **place: object) -> "BadRecord":
        placed = BadRecord(error.code, **error.details)
        placed.place = place | getattr(error, "place", {})
        return placed

    def __str__(self) -> str:
        place = ", ".join(f"{name} {value}" for name, value in self.place.items())
        return f"{place}: {super().__str__()}" if place else super().__str__()


def to_record(match: Match) -> dict[str, Any]:
    """The whole match, with the hidden cards of an unfinished deal."""
    if len(match.finished) < len(match.outcomes):
        raise BadRecord("only_a_sample")
    begun = [match.deal] if match.deal.drawn and not match.over else []
    return _header(match) | {"deals": [_written(deal) for deal in (*match.finished, *begun)]}


def public_record(match: Match, dealer: Dealer, first: int = 0) -> dict[str, Any]:
    """The finished deals alone. From the `first` on, each has the seed that it was dealt from."""
    deals = list(map(_written, match.finished))
    for index, deal in enumerate(deals[first:], first):
        seed = dealer.seed_in(match, index)
        deal |= {"seed": seed, "seed_hash": sha256(seed)}
    scheme = {} if dealer.scheme == Dealer.scheme else {"dealing": dealer.scheme}
    return _header(match) | scheme | {"deals": deals}


def _header(match: Match) -> dict[str, Any]:
    players, rules, rounds, tokens, dealer, length = match.terms
    return {
        "format": "vinegret",
        "version": VERSION,
        "rules": rules.as_dict(),
        "players": list(players),
        "tokens": tokens,
        "rounds": rounds,
        "dealer": dealer,
    } | ({"stop_after": length} if length < rounds * len(players) else {})


def _written(deal: Deal) -> dict[str, str]:
    return {
        "cards": " ".join(card for _, card in deal.drawn),
        "moves": " ".join(turn.move for turn in deal.history),
    }


def from_record(record: object) -> Match:
    """Play a record through the rules. It may stop while a card is owed."""
    try:
        if not isinstance(record, Mapping) or record.get("format") != "vinegret":
            raise BadRecord("not_a_record")
        match = _begin(record)
        deals = _field(record, "deals", list, [])
        if (scheme := _field(record, "dealing", str, Dealer.scheme)) not in SCHEMES:
            raise BadRecord("bad_choice", name="dealing", value=scheme, choices=tuple(SCHEMES))
    except VinegretError as error:
        raise BadRecord.at(error) from None
    for number, written in enumerate(deals, 1):
        match = _replay(match, written, SCHEMES[scheme], number, last=number == len(deals))
    return match


def _begin(record: Mapping[str, Any]) -> Match:
    version = _field(record, "version", int)
    if version != VERSION:
        code = "newer_version" if version > VERSION else "unknown_version"
        raise BadRecord(code, version=version)
    players = _field(record, "players", list)
    if not all(isinstance(name, str) and len(name) <= MAX_NAME for name in players):
        raise BadRecord("bad_players", most=MAX_NAME)
    terms = {name: record[name] for name in ("rules", "rounds", "tokens") if name in record}
    match = Match.begin(players, dealer=_field(record, "dealer", int), **terms)
    length = match.terms.length
    return match.cut_short(whole_number("stop_after", record.get("stop_after", length), 1, length))


def _field(mapping: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = mapping.get(name, default)
    if value is None:
        raise BadRecord("missing_field", name=name)
    if type(value) is not kind:
        raise BadRecord(f"not_{kind.__name__}", name=name)
    return value


def _replay(match: Match, written: object, dealer: type[Dealer], number: int, last: bool) -> Match:
    deal, accepted = match.deal, 0
    try:
        if match.over:
            raise BadRecord("deal_after_end")
        for deal in _steps(match.deal, written, dealer):
            accepted = len(deal.history)
        if not deal.outcome and not last:
            raise BadRecord("unfinished_deal")
    except VinegretError as error:
        raise BadRecord.at(error, deal=number, move=accepted + 1) from None
    return match.with_deal(deal)


def _steps(deal: Deal, written: object, dealer: type[Dealer]) -> Iterator[Deal]:
    if not isinstance(written, Mapping):
        raise BadRecord("not_a_deal")
    cards = deque(notation.words(_field(written, "cards", str, "")))
    moves = deque(notation.words(_field(written, "moves", str, "")))
    if len(cards) + len(moves) > MAX_WORDS:
        raise BadRecord("deal_too_long", most=MAX_WORDS)
    seed = _seed(written)
    while True:
        if deal.owed and cards:
            card = notation.card(cards.popleft())
            if seed and card in deal.stock and card != top_card(deal, seed, dealer):
                raise BadRecord("not_from_seed", card=card)
            deal = deal.draw(card)
        elif deal.turn is not None and moves:
            deal = deal.play(notation.move(moves.popleft()))
        else:
            break
        yield deal
    if moves and deal.owed:
        raise BadRecord("card_owed")
    if moves or cards:
        raise BadRecord("word_left_over", word=(moves or cards)[0].upper())


def _seed(written: Mapping[str, Any]) -> str:
    seed = _field(written, "seed", str, "")
    promised = _field(written, "seed_hash", str, "")
    if seed and (not seed.isascii() or (promised and promised.lower() != sha256(seed))):
        raise BadRecord("wrong_seed")
    return seed
