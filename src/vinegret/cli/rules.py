from ..rules.moves import PRICES
from ..terminal.screen import Screen
from ..terminal.story import rules_name
from ._shared import Changes, Json, Lang, Preset, house_rules, language, print_json


def command(
    preset: Preset = None, changes: Changes = None, as_json: Json = False, lang: Lang = None
) -> None:
    rules = house_rules(preset, changes)
    if as_json:
        print_json(rules.as_dict())
        return
    screen = Screen(language())
    say = screen.say
    screen.show(f"{say('title')}: {rules_name(say, rules)}", "bold")
    for section in ("goal", "exchange", "auction", "play", "games", "settlement"):
        screen.heading(say(f"section.{section}"))
        for game, price in PRICES.items() if section == "games" else ():
            needs, better = say.variant(f"needs.{game}", rules), say(f"better.{game}")
            screen.show(f"{say.move(game)} ({say.tokens(price)}): {needs}. {better}")
        for paragraph in say.rulebook(section, rules):
            screen.show(paragraph)
