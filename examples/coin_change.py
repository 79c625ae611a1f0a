"""Pay an amount with the fewest coins."""

import math

from minimax import Game, solve


def change(amount: int, coins: list[int]) -> Game:
    def pay(owed):
        return [(coin, owed - coin) for coin in coins if coin <= owed]

    def unless_paid(owed):
        return math.inf if owed else 0  # no coin fits what is owed: a dead end

    return Game.from_moves(amount, pay, cost=1, final=unless_paid)


if __name__ == "__main__":
    print(solve(change(30, [25, 10, 4])).value)
