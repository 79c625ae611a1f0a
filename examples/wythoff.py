"""Wythoff's game: take any number from one heap, or the same number from both."""

from typing import NamedTuple

from minimax import Game, WinLose, solve


class Heaps(NamedTuple):
    left: int
    right: int


def take(heaps):
    left, right = heaps
    for count in range(1, max(heaps) + 1):
        for a, b in (count, 0), (0, count), (count, count):
            if a <= left and b <= right:
                yield (a, b), Heaps(left - a, right - b)


def wythoff(size: int = 30) -> Game:
    start = Heaps(size, size)
    return Game.from_moves(start, take, players=2, objective=WinLose(), name="Wythoff's game")


if __name__ == "__main__":
    lost = [state for state, value, _ in solve(wythoff(13)).states() if value < 0]
    print(sorted((left, right) for left, right in lost if left < right))
