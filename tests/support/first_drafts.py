"""Games of chance and boards, each in several of the ways that a user might first write it."""

import itertools

from minimax import Chance, Game, Next, WinLose

STEPS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}


def _grid(n, moves):
    """A slippery grid: 0.8 ahead and 0.1 to each side. A step costs 1, or 20 in the mud."""

    def cost(state, move, answer):
        x, y = state
        return 20 if (x * x * 3 + y * y * 7 + x * y * 5 + x + y * 2) % 23 < 4 else 1

    return Game.from_moves((0, 0), moves, cost=cost, objective=Chance())


def grid_by_display(n):
    def step(x, y):
        return min(max(x, 0), n - 1), min(max(y, 0), n - 1)

    def moves(state):
        x, y = state
        if state != (n - 1, n - 1):
            for name, (dx, dy) in STEPS.items():
                ahead = Next(step(x + dx, y + dy), weight=0.8)
                left = Next(step(x - dy, y + dx), weight=0.1)
                right = Next(step(x + dy, y - dx), weight=0.1)
                yield name, {"ahead": ahead, "left": left, "right": right}

    return _grid(n, moves)


def grid_by_comprehension(n):
    def slips(x, y, dx, dy):
        ways = [(dx, dy, 8), (dy, dx, 1), (-dy, -dx, 1)]
        return {
            k: Next((min(max(x + a, 0), n - 1), min(max(y + b, 0), n - 1)), weight=weight)
            for k, (a, b, weight) in enumerate(ways)
        }

    def moves(state):
        if state == (n - 1, n - 1):
            return []
        return [(step, slips(*state, *step)) for step in STEPS.values()]

    return _grid(n, moves)


def grid_by_loop(n):
    steps = list(STEPS.values())

    def moves(state):
        x, y = state
        if x == y == n - 1:
            return
        for action in range(4):
            outcomes = {}
            for turn, chance in (0, 0.8), (1, 0.1), (-1, 0.1):
                dx, dy = steps[(action + turn) % 4]
                if 0 <= x + dx < n and 0 <= y + dy < n:
                    outcomes[turn] = Next((x + dx, y + dy), weight=chance)
                else:
                    outcomes[turn] = Next(state, weight=chance)
            yield action, outcomes

    return _grid(n, moves)


def _solitaire_pig(moves):
    """The fewest turns, on average, to reach the goal."""

    def cost(state, move, answer):
        return 1 if move == "roll" and state[1] == 0 else 0

    return Game.from_moves((0, 0), moves, cost=cost, objective=Chance())


def pig_by_comprehension(goal):
    def moves(state):
        score, turn = state
        if score + turn >= goal:
            return []
        roll = {face: (score, turn + face if face > 1 else 0) for face in range(1, 7)}
        return [("roll", roll)] + [("hold", (score + turn, 0))] * (turn > 0)

    return _solitaire_pig(moves)


def pig_by_appending(goal):
    def moves(state):
        score, turn = state
        if score + turn >= goal:
            return []
        outcomes = {1: (score, 0)}
        for face in range(2, 7):
            outcomes[face] = (score, turn + face)
        options = [("roll", outcomes)]
        if turn:
            options.append(("hold", (score + turn, 0)))
        return options

    return _solitaire_pig(moves)


def pig_by_merging(goal):
    def moves(state):
        score, turn = state
        if score + turn < goal:
            yield "roll", {1: (score, 0)} | {face: (score, turn + face) for face in range(2, 7)}
            if turn > 0:
                yield "hold", Next((score + turn, 0), cost=0)

    return _solitaire_pig(moves)


def two_dice(goal):
    """Roll two dice until the sum reaches the goal. A double moves nothing but one step."""

    def moves(at):
        if at < goal:
            pairs = itertools.product(range(1, 7), repeat=2)
            yield "roll", {(a, b): at + (a + b if a != b else 1) for a, b in pairs}
            yield "walk", at + 6

    return Game.from_moves(0, moves, cost=1.0, objective=Chance())


def cards(limit):
    """Draw cards from a deck that has two of each of 13 ranks, and stop before the limit."""

    def moves(state):
        total, *left = state
        if 0 <= total <= limit:
            draws = {
                rank: Next((total + rank, *left[: rank - 1], n - 1, *left[rank:]), weight=n)
                for rank, n in enumerate(left, 1)
                if n
            }
            yield "draw", draws
            yield "stop", Next((-1,) * 14, cost=1.0 * total)

    return Game.from_moves((0,) + (2,) * 13, moves, cost=0, objective=Chance(), maximize=True)


def dominoes(width, height, free):
    """Either player lays a domino across or down. Only the last ``free`` cells start empty."""
    size = width * height

    def moves(board):
        for cell in range(size):
            for step, fits in (1, cell % width < width - 1), (width, cell + width < size):
                if fits and not board[cell] and not board[cell + step]:
                    cells = list(board)
                    cells[cell] = cells[cell + step] = 1
                    yield (cell, step), tuple(cells)

    start = (1,) * (size - free) + (0,) * free
    return Game.from_moves(start, moves, players=2, final=-1, objective=WinLose())
