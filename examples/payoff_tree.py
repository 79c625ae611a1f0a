"""A game tree, given as nested lists of the first player's payoffs."""

import json
from functools import reduce
from operator import getitem

from minimax import Game, solve


def payoff_tree(payoffs: str = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]") -> Game:
    tree = json.loads(payoffs)

    def below(path):
        return reduce(getitem, path, tree)

    def moves(path):
        branches = below(path) if isinstance(below(path), list) else []
        return [("abcdefghijklmnopqrstuvwxyz"[k], (*path, k)) for k in range(len(branches))]

    def final(path):  # is paid to the player to move, who after an odd number is the second
        return -below(path) if len(path) % 2 else below(path)

    return Game.from_moves((), moves, players=2, final=final, describe=lambda _: "", name="minimax")


if __name__ == "__main__":
    print(solve(payoff_tree()).value, solve(payoff_tree("[1, [5, [2, 7]], 4]")).value)
