"""Pig to 100: when to hold, if the rival has 30."""

import games
import minimax


def my_score(state):
    return state[0]


def total_of_this_turn(state):
    return state[2]


minimax.solve(games.pig(goal=100), exact=False).draw(
    "pig-boundary.svg",
    view="table",
    x=my_score,
    y=total_of_this_turn,
    where={1: 30},
    title="Pig to 100: roll or hold, if the rival has 30",
)
print("Wrote pig-boundary.svg")
