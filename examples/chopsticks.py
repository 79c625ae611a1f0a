"""Chopsticks: tap a hand of your rival's to add your fingers to it. At five a hand is dead."""

from minimax import Game, WinLose, Words, solve


def tap_or_split(state):
    mine, theirs = state
    for fingers in sorted(set(mine) - {0}):  # a hand of 0 is dead
        for tapped in sorted(set(theirs) - {0}):
            untapped = sum(theirs) - tapped
            raised = tapped + fingers if tapped + fingers < 5 else 0
            theirs_after = tuple(sorted((untapped, raised)))
            yield f"{fingers} taps {tapped}", (theirs_after, mine)  # the rival moves next
    fewer, more = mine
    if fewer == 0 and more in (2, 4):
        yield "split", (theirs, (more // 2, more // 2))


def sides(state):
    return [f"{fewer} {more}" for fewer, more in state]


def hands(state):
    return " against ".join(sides(state))


def chopsticks(mine: tuple[int, int] = (1, 1), theirs: tuple[int, int] = (1, 1)) -> Game:
    start = tuple(sorted(mine)), tuple(sorted(theirs))
    return Game.from_moves(
        start,
        tap_or_split,
        players=2,
        objective=WinLose(),
        describe=hands,
        name="chopsticks",
        words=Words(sides=sides),
    )


if __name__ == "__main__":
    print(solve(chopsticks()).value)
