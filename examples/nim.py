"""Nim: take any number of counters from one heap. Whoever takes the last one wins."""

from minimax import Game, LastMoveWins, Parts, solve


def take(heap):
    for count in range(1, heap + 1):
        yield f"take {count}", heap - count


def nim(heaps: list[int]) -> Game:
    return Game.from_moves(Parts(*heaps), take, players=2, objective=LastMoveWins())


if __name__ == "__main__":
    solution = solve(nim([3, 4, 5]))
    print(solution.value, solution.move())
