"""Steve Ballmer's interview game: find a number up to 100, and win $6 less $1 for each guess."""

import games
import minimax

game = games.guess(n=100, costs=1, pay_for_hit=True)
mixed = minimax.solve_randomized(game)

for question, guesses in [
    ("He picks at random", minimax.solve(game.replace(objective=minimax.Expected())).value),
    ("He picks cleverly, and you roll dice", mixed.value),
    ("He knows your plan", minimax.solve(game).value),
]:
    print(f"{question}: {float(guesses):.4f} guesses, so you win ${float(6 - guesses):.4f}")

mixed.draw("ballmer.svg")
