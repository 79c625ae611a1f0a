"""Domineering: one player lays dominoes upright, the other flat. Whoever can't has lost."""

from itertools import product

from minimax import Game, WinLose, solve


def lay(state):
    free, is_upright = state
    for row, column in sorted(free):
        domino = {(row, column), (row + 1, column) if is_upright else (row, column + 1)}
        if domino <= free:  # both of its cells are free
            yield (row, column), (free - domino, not is_upright)


def domineering(height: int, width: int) -> Game:
    def grid(state):
        free, _is_upright = state
        return "\n".join(
            " ".join("." if (row, column) in free else "#" for column in range(width))
            for row in range(height)
        )

    start = frozenset(product(range(height), range(width))), True  # upright goes first
    return Game.from_moves(start, lay, players=2, objective=WinLose(), describe=grid)


if __name__ == "__main__":
    print([solve(domineering(2, width)).value for width in range(1, 6)])
