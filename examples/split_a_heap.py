"""Grundy's game: split a heap into two of different sizes; whoever moves last wins."""

from minimax import Alternating, Game, LastMoveWins, State, solve


def heaps(n: int) -> Game:
    class SplitAHeap(Alternating):
        def start(self, lo, hi):
            return State(0, 0, n)

        def moves(self, heap):
            return range(1, (heap.extra + 1) // 2)

        def answers(self, heap, k):
            return {"small": State(0, 0, k), "large": State(0, 0, heap.extra - k)}

    return Game(0, 0, SplitAHeap(), cost=0, objective=LastMoveWins())


if __name__ == "__main__":
    print([solve(heaps(n)).value for n in range(1, 14)])
