"""LeetCode 664: print a text in the fewest strokes of one letter, which may overprint.

A move is where the first letter's stroke shows next, or the first letter itself if nowhere.
"""

from minimax import AllParts, Game, Split, State, solve


def printer(text: str) -> Game:
    class Stroke(Split):
        def moves(self, s):
            return [k for k in range(s.lo, s.hi + 1) if text[k - 1] == text[s.lo - 1]]

        def answers(self, s, k):
            return {"over": State(s.lo + 1, k - 1), "rest": State(max(k, s.lo + 1), s.hi)}

    def ends_stroke(s, k, _):
        return int(k == s.lo)

    return Game(1, len(text), Stroke(), ends_stroke, final=1, objective=AllParts())


if __name__ == "__main__":
    print(solve(printer("aaabbb")).value, solve(printer("aba")).value)
