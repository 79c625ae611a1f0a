"""Leduc poker: six cards, one for each player and one for both, and two rounds of betting.

Each antes 1. A round allows two raises, of 2 and then of 4. A pair beats the higher card.
"""

from itertools import permutations

from minimax import Chance, Game, Next, equilibrium

DECK = "J♠", "J♥", "Q♠", "Q♥", "K♠", "K♥"


def play(state):
    cards, rounds = state  # the first player's card, the second's, and then the common one
    bets = rounds[-1]
    if not cards:
        yield "deal", {two: Next((two, rounds), again=True) for two in permutations(DECK, 2)}
    elif bets[1:] and bets[-1] == "call" and not cards[2:]:
        is_firsts_turn = len(bets) % 2 == 0  # and the first player opens the second round too
        dealt = {card: ((*cards, card), (bets, ())) for card in DECK if card not in cards}
        yield "turn up", {card: Next(dealt[card], again=is_firsts_turn) for card in dealt}
    elif not bets[1:] or bets[-1] == "raise":
        for bet in ["fold"] * ("raise" in bets) + ["call"] + ["raise"] * (bets.count("raise") < 2):
            yield bet, (cards, (*rounds[:-1], (*bets, bet)))


def sees(state):
    cards, rounds = state
    return cards[len(rounds[-1]) % 2], *cards[2:], *rounds


def winnings(state):
    cards, rounds = state
    stake = 1 + sum(size * bets.count("raise") for size, bets in zip((2, 4), rounds, strict=False))
    if rounds[-1][-1] == "fold":  # the other player did, and never matched the last raise
        return stake - 2 * len(rounds)
    mover = len(rounds[-1]) % 2
    first, second = ((card[0] == cards[2][0], "JQK".index(card[0])) for card in cards[:2])
    return stake * ((first > second) - (first < second)) * (1 - 2 * mover)


def leduc() -> Game:
    return Game.from_moves(
        ((), ((),)), play, players=2, final=winnings, objective=Chance(), sees=sees, name="leduc"
    )


if __name__ == "__main__":
    print(round(float(equilibrium(leduc()).value), 9))
