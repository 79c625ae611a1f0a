"""LeetCode 664: print a text in the fewest strokes of one letter, which may overprint.

A move is where the first letter's stroke shows next, or the first letter itself if nowhere.
"""

from minimax import AllParts, Game, Split, State, solve


def printer(text: str) -> Game:
    def letter(position):
        return text[position - 1]  # positions count from 1

    class Stroke(Split):
        def moves(self, state):
            positions = range(state.lo, state.hi + 1)
            return [position for position in positions if letter(position) == letter(state.lo)]

        def answers(self, state, shows_next):
            # The letters in between are printed over the stroke. There are none if it ends here.
            over = State(state.lo + 1, shows_next - 1)
            if shows_next == state.lo:  # the stroke ends
                return {"over": over, "rest": State(state.lo + 1, state.hi)}
            return {"over": over, "rest": State(shows_next, state.hi)}

    def strokes_ended(state, shows_next, answer):
        return 1 if shows_next == state.lo else 0

    return Game(1, len(text), Stroke(), cost=strokes_ended, final=1, objective=AllParts())


if __name__ == "__main__":
    print(solve(printer("aaabbb")).value, solve(printer("aba")).value)
