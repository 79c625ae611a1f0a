"""The gambler's problem: stake what you like on a coin, until you reach the goal or go broke."""

from fractions import Fraction

from minimax import Chance, Game, Next, solve


def gambler(capital: int, goal: int, heads: Fraction = Fraction(2, 5)) -> Game:
    def stakes(money):
        for stake in range(1, min(money, goal - money) + 1):
            win = Next(money + stake, weight=heads)
            lose = Next(money - stake, weight=1 - heads)
            yield f"stake {stake}", {"heads": win, "tails": lose}

    def prize(money):
        return 1 if money == goal else 0

    return Game.from_moves(
        capital, stakes, final=prize, objective=Chance(), maximize=True, name="gambler"
    )


if __name__ == "__main__":
    print(solve(gambler(capital=1, goal=5)).value)
