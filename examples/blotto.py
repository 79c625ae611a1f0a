"""Colonel Blotto: both spread their troops over the fields at once, and the stronger takes each."""

from itertools import product

from minimax import Both, Game, Next, equilibrium


def blotto(mine: int, theirs: int, fields: int = 3) -> Game:
    def spreads(troops):
        return [each for each in product(range(troops + 1), repeat=fields) if sum(each) == troops]

    def fight(state):
        for own, other in product(spreads(mine), spreads(theirs)) if state == "start" else ():
            won = sum((a > b) - (a < b) for a, b in zip(own, other, strict=True))
            yield Both(own, other), Next("end", cost=won)

    return Game.from_moves("start", fight, players=2, name="blotto")


if __name__ == "__main__":
    print(equilibrium(blotto(6, 5)).value)
