"""Is the secret A or B? Each of three answers is true with chance 4/5; then you name it.

A state counts how often each has been heard. The value is the chance to name the right one.
"""

from fractions import Fraction

from minimax import Chance, Game, Next, solve


def odds(state):
    """How likely A and B now are, in whole numbers."""
    heard_a, heard_b = state
    return 4**heard_a, 4**heard_b


def listen(state):
    (heard_a, heard_b), (a, b) = state, odds(state)
    if heard_a + heard_b < 3:
        says_a = Next((heard_a + 1, heard_b), weight=4 * a + b)
        says_b = Next((heard_a, heard_b + 1), weight=a + 4 * b)
        yield "listen", {"A": says_a, "B": says_b}


def chance_to_be_right(state):
    return Fraction(max(odds(state)), sum(odds(state)))


def noisy() -> Game:
    return Game.from_moves(
        (0, 0), listen, final=chance_to_be_right, objective=Chance(), maximize=True
    )


if __name__ == "__main__":
    print(solve(noisy()).value)
