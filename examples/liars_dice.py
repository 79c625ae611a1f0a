"""Liar's dice with one die each. A bid (count, face) says that so many dice show that face.

The highest face is wild. Each player must bid higher, or call the last bid a lie.
"""

from itertools import product

from minimax import Chance, Game, Next, equilibrium


def liars_dice(faces: int) -> Game:
    die = range(1, faces + 1)
    all_bids = list(product((1, 2), die))

    def play(state):
        mine, theirs, bids = state
        if not mine:
            yield "roll", {dice: Next((*dice, ()), again=True) for dice in product(die, die)}
        elif bids[-1:] != ("liar",):
            higher = [*all_bids[all_bids.index(bids[-1]) + 1 :], "liar"] if bids else all_bids
            for bid in higher:
                yield bid, (theirs, mine, (*bids, bid))

    def sees(state):
        mine, _, bids = state
        return mine, bids

    def result(state):  # for the player to move, who made the last bid
        mine, theirs, (*_, (count, face), _) = state
        return 1 if (mine in (face, faces)) + (theirs in (face, faces)) >= count else -1

    return Game.from_moves(
        (0, 0, ()), play, players=2, final=result, objective=Chance(), sees=sees, name="liar's dice"
    )


if __name__ == "__main__":
    print(equilibrium(liars_dice(4)).value)
