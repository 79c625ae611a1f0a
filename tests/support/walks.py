"""Games with cycles that can be made in any size."""

import random

from minimax import Chance, Game, Next, WinLose

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


def walk(length, up=1, down=1, **terms):
    """From the middle of 0..length to either end, with these weights."""

    def step(cell):
        if 0 < cell < length:
            yield "step", {"up": Next(cell + 1, weight=up), "down": Next(cell - 1, weight=down)}

    return Game.from_moves(length // 2, step, objective=Chance(), **terms)


def frozen_lake(side, share_of_holes):
    """The chance to cross a grid on which a step may slip to either side, and miss its holes."""
    dice, goal = random.Random(1), (side - 1, side - 1)
    cells = [(row, column) for row in range(side) for column in range(side)]
    ends = {cell for cell in cells if dice.random() < share_of_holes} - {(0, 0)} | {goal}

    def beside(cell, direction):
        steps = zip(cell, DIRECTIONS[direction % 4], strict=True)
        return tuple(min(side - 1, max(0, at + step)) for at, step in steps)

    def slide(cell):
        for direction in () if cell in ends else range(4):
            yield direction, {slip: beside(cell, direction + slip) for slip in (-1, 0, 1)}

    terms = {"final": lambda cell: int(cell == goal), "maximize": True, "endless": 0}
    return Game.from_moves((0, 0), slide, objective=Chance(), **terms)


def tangle(states):
    """Two players with five moves in nearly every state, which lead all over the game."""

    def jump(state):
        moves = () if state % 13 == 12 else range(5)
        return [(k, (state * (2 * k + 3) + 7919 * k + 1) % states) for k in moves]

    return Game.from_moves(0, jump, players=2, objective=WinLose())
