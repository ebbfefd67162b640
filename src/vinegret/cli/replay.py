from ..records.files import Recorded
from ..rules.match import Match
from ..terminal.story import Story
from ._shared import Files, Json, Lang, each_record, print_json, say


def command(files: Files, as_json: Json = False, lang: Lang = None) -> None:
    def answer(entry: Recorded) -> None:
        if as_json:
            print_json(standing(entry.match))
            return
        for line in Story(say, entry.match.terms.players).whole(entry.match):
            print(line)
        if seeded := sum(bool(deal.get("seed")) for deal in entry.record.get("deals", [])):
            print(say("story.verified", n=seeded))
        print(flush=True)

    each_record(files, as_json, answer)


def standing(match: Match) -> dict[str, object]:
    return {
        "players": match.terms.players,
        "tokens": match.tokens,
        "pot": match.pot,
        "over": match.over,
        "winners": match.winners,
        "turn": match.turn,
        "legal": match.legal,
        "stock": () if match.over else match.terms.rules.deck.in_order(match.deal.stock),
        "deals": [outcome.as_dict() for outcome in match.outcomes],
        "showdowns": [
            deal.verdict and {"piles": deal.piles, "verdict": deal.verdict, "rival": deal.rival}
            for deal in match.deals
        ],
    }
