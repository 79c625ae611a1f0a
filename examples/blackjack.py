"""Blackjack with endless decks, hitting and standing only. The dealer stands on every 17."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from minimax import Chance, Game, Next, solve

CARDS = {card: Fraction(4 if card == 10 else 1, 13) for card in range(2, 12)}  # 11 is the ace


class Hand(NamedTuple):
    dealer: int  # the card that shows
    total: int
    soft: bool  # whether an ace counts as 11


def drawn(total, soft, card):
    total, aces = total + card, soft + (card == 11)
    return (total - 10, aces > 1) if total > 21 and aces else (total, aces > 0)


@cache
def dealer_ends(total, soft):
    ends = Counter({total: 1} if total >= 17 else {})
    for card in CARDS if total < 17 else ():
        for end, chance in dealer_ends(*drawn(total, soft, card)).items():
            ends[end] += CARDS[card] * chance
    return ends


def play(hand):
    if hand == "start":
        pairs = [(up, card) for up in CARDS for card in CARDS]
        hands = {(up, card): Hand(up, card, card == 11) for up, card in pairs}
        yield "deal", {(a, b): Next(hands[a, b], weight=CARDS[a] * CARDS[b]) for a, b in pairs}
    elif hand != "over":
        ends = dealer_ends(hand.dealer, hand.dealer == 11)
        wins = sum(ends[end] for end in ends if end > 21 or end < hand.total)
        losses = sum(ends[end] for end in ends if hand.total < end <= 21)
        yield "stand", Next("over", cost=wins - losses)
        hands = {card: Hand(hand.dealer, *drawn(hand.total, hand.soft, card)) for card in CARDS}
        yield "hit", {card: after(hands[card], CARDS[card]) for card in CARDS}


def after(hand, chance):
    return Next("over", cost=-1, weight=chance) if hand.total > 21 else Next(hand, weight=chance)


def blackjack() -> Game:
    return Game.from_moves("start", play, objective=Chance(), maximize=True, name="blackjack")


if __name__ == "__main__":
    solution = solve(blackjack())
    print([solution.move(Hand(dealer, 12, False)) for dealer in range(2, 8)])
