"""The cheapest order in which to multiply matrices (CLRS 15.2): both parts must be finished."""

from minimax import AllParts, Game, Solution, Split, State, solve


class LastProduct(Split):
    """Move k multiplies the product of lo..k by that of k + 1..hi."""

    def moves(self, state: State) -> range:
        return range(state.lo, state.hi)

    def answers(self, state: State, move: int) -> dict[str, State]:
        return {"left": State(state.lo, move), "right": State(move + 1, state.hi)}


def chain(sizes: list[int]) -> Game:
    """Multiply matrices, the i-th of which is sizes[i - 1] by sizes[i]."""

    def multiplications(state: State, move: int, answer: None) -> int:
        return sizes[state.lo - 1] * sizes[move] * sizes[state.hi]

    return Game(1, len(sizes) - 1, LastProduct(), multiplications, objective=AllParts())


def brackets(solution: Solution, lo: int, hi: int) -> str:
    k = solution.move(State(lo, hi))
    return (
        f"A{lo}" if k is None else f"({brackets(solution, lo, k)} {brackets(solution, k + 1, hi)})"
    )


if __name__ == "__main__":
    best = solve(chain([30, 35, 15, 5, 10, 20, 25]))
    print(best.value, brackets(best, 1, 6))
