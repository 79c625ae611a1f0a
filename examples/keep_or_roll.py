"""Roll a die, and keep its number or roll again. What is the best mean with so many rolls?"""

from minimax import Chance, Game, Next, solve


def dice(rolls: int, faces: int = 6) -> Game:
    def keep_or_roll(state):
        showing, rolls_left = state
        if showing:
            yield "keep", Next((0, 0), cost=showing)  # score the number, and end the game
        if rolls_left:
            yield "roll", {face: (face, rolls_left - 1) for face in range(1, faces + 1)}

    def in_words(state):
        showing, rolls_left = state
        return f"showing: {showing}, rolls left: {rolls_left}" if showing else ""

    start = 0, rolls  # no number is showing yet
    return Game.from_moves(
        start, keep_or_roll, objective=Chance(), maximize=True, describe=in_words
    )


if __name__ == "__main__":
    print(*(solve(dice(rolls)).value for rolls in (1, 2, 3)))
