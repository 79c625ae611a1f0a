"""LeetCode 546: removing k adjacent boxes of one colour scores k².

The extra counts the boxes that wait to go with the first. A move is the next box to join them,
or the first itself to remove them now.
"""

from minimax import AllParts, Game, Split, State, solve


def group_size(state):
    waiting = state.extra or 0  # extra is None when no boxes wait
    return waiting + 1  # and the first box itself


def group_points(state):
    return group_size(state) ** 2


def points(state, next_box, answer):
    return group_points(state) if next_box == state.lo else 0  # joining scores nothing yet


def boxes(row: list[int]) -> Game:
    def colour(box):
        return row[box - 1]  # positions count from 1

    class Join(Split):
        def moves(self, state):
            return [box for box in range(state.lo, state.hi + 1) if colour(box) == colour(state.lo)]

        def answers(self, state, next_box):
            between = State(state.lo + 1, next_box - 1)  # empty if no boxes are in the way
            if next_box == state.lo:  # remove the group now
                rest = State(state.lo + 1, state.hi)
            else:  # the group waits, to be removed with next_box
                rest = State(next_box, state.hi, extra=group_size(state))
            return {"between": between, "rest": rest}

    return Game(
        1, len(row), Join(), cost=points, final=group_points, objective=AllParts(), maximize=True
    )


if __name__ == "__main__":
    print(solve(boxes([1, 3, 2, 2, 2, 3, 4, 3, 1])).value)
