"""A new game in ten lines. Try: minimax draw examples/new_split_rule.py:weigh n=9 -o coins.svg"""

from minimax import Game, Split, State, check, solve


class Balance(Split):
    """A move is how many coins go on each pan: the first so many against the next."""

    def moves(self, state: State) -> list[str]:
        return [f"{k} a side" for k in range(1, (state.hi - state.lo + 1) // 2 + 1)]

    def answers(self, state: State, move: str) -> dict[str, State]:
        lo, k = state.lo, int(move.split()[0])
        left, right = State(lo, lo + k - 1), State(lo + k, lo + 2 * k - 1)
        return {"left sinks": left, "right sinks": right, "level": State(lo + 2 * k, state.hi)}


def weigh(n: int = 9) -> Game:
    """Find the one heavy coin among n with a balance."""
    return Game(1, n, Balance(), cost=1, name="weigh")


if __name__ == "__main__":
    assert check(weigh()) == []
    print(f"27 coins take {solve(weigh(27)).value} weighings")
