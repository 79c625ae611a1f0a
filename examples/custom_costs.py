"""Three ways to price the guessing game."""

import games
import minimax
from minimax import Game, HigherLower, State

# A table: guessing the k-th number costs the k-th item.
table = games.guess(costs=[3, 1, 4, 1, 5, 9, 2, 6, 5, 3])

# A price for each answer: overshooting costs three times as much as falling short.
by_answer = games.guess(n=10, lower=3, higher=1)


# Any function of the state, the move and the answer: pay for each number still possible.
def by_width(state: State, move: int, answer: str) -> int:
    return state.hi - state.lo + 1


for name, game in [
    ("table", table),
    ("by answer", by_answer),
    ("by width", Game(1, 10, HigherLower(), by_width)),
]:
    solution = minimax.solve(game)
    print(f"{name}: value {solution.value}, open with {solution.move()}, by {solution.method}")
