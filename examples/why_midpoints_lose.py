"""Set the optimal strategy's profile above that of always guessing the midpoint, on one scale."""

import games
import minimax

game = games.guess(n=100)
optimal = minimax.solve(game)
midpoints = minimax.evaluate(game, lambda state: (state.lo + state.hi) // 2)
optimal.draw("midpoints.svg", view="profile", compare={"midpoints": midpoints})
print(f"{optimal.value} against {midpoints.value}")
