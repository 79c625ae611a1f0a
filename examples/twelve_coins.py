"""One coin is too heavy or too light. Find it, and which it is, in the fewest weighings.

A state counts the coins that may be either (?), that may only be heavy (H), and that may only be
light (L). The others are known to be good (G), and serve to fill up a pan.
"""

from itertools import combinations_with_replacement, product
from typing import NamedTuple

from minimax import Game, solve


class Suspects(NamedTuple):
    either: int  # how many coins may be too heavy or too light
    heavy: int  # how many can only be too heavy
    light: int  # how many can only be too light


def letters(suspects, pan_size=0):
    text = "?" * suspects.either + "H" * suspects.heavy + "L" * suspects.light
    return text.ljust(pan_size, "G")


def if_it_sinks(pan, other_pan):
    # The odd coin is a heavy one in the pan that sinks, or a light one in the other pan.
    return Suspects(0, heavy=pan.either + pan.heavy, light=other_pan.either + other_pan.light)


def off_the_balance(suspects, left, right):
    return Suspects(
        suspects.either - left.either - right.either,
        suspects.heavy - left.heavy - right.heavy,
        suspects.light - left.light - right.light,
    )


def coins(n: int = 12) -> Game:
    def weigh(suspects):
        if letters(suspects) in ("H", "L"):
            return  # one suspect is left, and we know whether it is heavy or light
        good_coins = n - sum(suspects)
        choices = [range(count + 1) for count in suspects]  # how many of each kind go in a pan
        pans = [Suspects(*counts) for counts in product(*choices)]
        for left, right in combinations_with_replacement(pans, 2):
            unweighed = off_the_balance(suspects, left, right)
            if min(unweighed) < 0:
                continue  # the pans hold more suspects of one kind than there are
            if abs(sum(left) - sum(right)) > good_coins:
                continue  # there are too few good coins to fill up the emptier pan
            answers = {
                "left sinks": if_it_sinks(left, right),
                "level": unweighed,
                "right sinks": if_it_sinks(right, left),
            }
            # An answer that would clear every suspect can't happen.
            possible = {answer: after for answer, after in answers.items() if sum(after) > 0}
            pan_size = max(sum(left), sum(right))
            yield f"{letters(left, pan_size)} | {letters(right, pan_size)}", possible

    return Game.from_moves(Suspects(either=n, heavy=0, light=0), weigh, cost=1, describe=letters)


if __name__ == "__main__":
    solution = solve(coins())
    print(solution.value, solution.move())
