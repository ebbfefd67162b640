"""What a player sees when it is his turn. It is drawn from his view alone."""

from rich.table import Table

from ..rules.cards import SUITS, Cards
from ..rules.deal import Phase
from ..rules.match import View
from ..rules.moves import Call, Contract, Move
from .screen import Screen, coloured
from .story import Story, describe


def draw(screen: Screen, story: Story, view: View) -> None:
    say = screen.say
    screen.heading(
        say("board.title", phase=say(f"phase.{view.phase}"), pot=view.pot, stock=view.stock)
    )
    screen.console.print(_seats(screen, story, view))
    if view.contract and view.declarer is not None:
        key = "board.contract" if view.phase is Phase.PLAY else "board.top_bid"
        name, price = story.names[view.declarer], say.tokens(view.contract.price)
        screen.show(say(key, name=name, contract=view.contract, tokens=price), "bold")
    if view.phase is Phase.PLAY and (race := view.race):
        screen.show(say("race.declarer", best=describe(say, race.declarers)))
        screen.show(story.rival(race.rival, race.rivals))
        plays = view.history[len(view.history) - len(view.trick) :]
        screen.show(say("board.trick", cards=story.trick(plays)) if plays else say("turn.lead"))
    screen.show(say("board.hand", cards=say.cards(view.hand)), "bold")
    for number, move in enumerate(view.legal, 1):
        screen.show(f"{number:>3}) {_choice(screen, view, move)}")


def _seats(screen: Screen, story: Story, view: View) -> Table:
    say = screen.say
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(no_wrap=True)
    table.add_column(say("board.tokens"), justify="right")
    table.add_column()
    table.add_column(say("board.pile") if view.phase is Phase.PLAY else "")
    for seat, name in enumerate(story.names):
        roles = {
            "dealer": seat == view.dealer,
            "declarer": seat == view.declarer and view.phase is Phase.PLAY,
            "out": seat not in view.active,
        }
        table.add_row(
            coloured(f"{'>' if seat == view.seat else ' '} {name}", "bold" * (seat == view.seat)),
            str(view.tokens[seat]),
            ", ".join(say(f"role.{role}") for role, has in roles.items() if has),
            coloured(_pile(screen, view, view.piles[seat])),
        )
    return table


def _pile(screen: Screen, view: View, pile: Cards) -> str:
    cards = view.rules.deck.in_order(pile)[::-1]
    suits = (tuple(card for card in cards if card.suit == suit) for suit in SUITS)
    return "  ".join(screen.say.cards(suit) for suit in suits if suit)


def _choice(screen: Screen, view: View, move: Move) -> str:
    say, rules = screen.say, view.rules
    if isinstance(move, Contract):
        needs = say.variant(f"needs.{move.game}", rules) if move.times == 1 else say("needs.double")
        return f"{say.move(move):<12} {say('board.price', n=move.price):<9} {needs}"
    if move is Call.PASS and view.phase is Phase.AUCTION:
        return f"{say('move.defend'):<12} {say('about.defend')}"
    if isinstance(move, Call):
        return f"{say.move(move):<12} {say.variant(f'about.{move}', rules)}"
    return say.move(move)
