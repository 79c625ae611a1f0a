"""One coin is too heavy or too light. Find it, and which it is, in the fewest weighings.

A state counts the coins that may be either (?), that may only be heavy (H), and that may only be
light (L). The others are known to be good (G), and serve to fill up a pan.
"""

from itertools import combinations_with_replacement, product

from minimax import Game, solve


def letters(coins, size=0):
    either, heavy, light = coins
    return ("?" * either + "H" * heavy + "L" * light).ljust(size, "G")


def if_it_sinks(pan, other_pan):
    return 0, pan[0] + pan[1], other_pan[0] + other_pan[2]


def coins(n: int = 12) -> Game:
    def weigh(suspects):
        if letters(suspects) in ("H", "L"):
            return
        pans = product(*(range(count + 1) for count in suspects))
        for left, right in combinations_with_replacement(pans, 2):
            rest = tuple(count - a - b for count, a, b in zip(suspects, left, right, strict=True))
            if min(rest) >= 0 and abs(sum(left) - sum(right)) <= n - sum(suspects):
                size = max(sum(left), sum(right))
                answers = {"left sinks": if_it_sinks(left, right), "level": rest}
                answers["right sinks"] = if_it_sinks(right, left)
                possible = {answer: after for answer, after in answers.items() if any(after)}
                yield f"{letters(left, size)} | {letters(right, size)}", possible

    return Game.from_moves((n, 0, 0), weigh, cost=1, describe=letters)


if __name__ == "__main__":
    solution = solve(coins())
    print(solution.value, solution.move())
