"""A whole bot. From this folder: vinegret arena high_cards:play easy"""

from random import Random

from vinegret import View


def play(view: View, rng: Random) -> str:
    height = view.rules.deck.height  # each card's place in its suit, from 0 to 9
    if view.phase == "play":
        cards = sorted((card for card in view.hand if card in view.legal), key=height.__getitem__)
        return cards[-1] if not view.trick or cards[-1].suit == view.trick[0].suit else cards[0]
    strong = sum(height[card] for card in view.hand) >= 4 * len(view.active) - 4
    if view.phase == "auction":
        if strong and "flush" in view.legal:
            return rng.choice(["flush", "2flush"])
        return "pass" if view.contract else "point"
    if view.phase == "force":
        return "force"
    return "keep"
