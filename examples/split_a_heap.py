"""Grundy's game: split a heap into two of different sizes. Whoever moves last wins."""

from minimax import Game, LastMoveWins, Parts, solve


def split(heap):
    for small in range(1, (heap + 1) // 2):  # less than half, so the sizes differ
        yield f"{small} + {heap - small}", Parts(small, heap - small)


def heaps(n: int) -> Game:
    return Game.from_moves(n, split, players=2, objective=LastMoveWins())


if __name__ == "__main__":
    print([solve(heaps(n)).value for n in range(1, 14)])
