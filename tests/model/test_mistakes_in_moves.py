"""Each mistake gets an error that says what is wrong, and in which of the user's own states."""

import pytest

from minimax import (
    AllParts,
    Chance,
    Game,
    LastMoveWins,
    Next,
    Parts,
    RuleError,
    Split,
    State,
    WinLose,
    check,
    solve,
)

HERE = ("here", 1)
DICE, PARTS = {"objective": Chance()}, {"objective": AllParts()}
WIN = {"players": 2, "objective": WinLose()}
LAST = {"players": 2, "objective": LastMoveWins()}
MISTAKES = {
    "a list as a state": ([("go", [1, 2])], {}, "[1, 2] is unhashable"),
    "a list within a state": ([("go", (1, [2]))], {}, "(1, [2]) is unhashable"),
    "a list as a part": ([("go", Parts([1]))], PARTS, "[1] is unhashable"),
    "a list as a move": ([([1], 2)], {}, "the move [1] is unhashable"),
    "a move alone": ([5], {}, "pairs, but gave 5"),
    "a triple": ([(1, 2, 3)], {}, "pairs, but gave (1, 2, 3)"),
    "a word of two letters": (["ab"], {}, "pairs, but gave 'ab'"),
    "no return": (None, {}, "give an empty list"),
    "a dict of moves": ({1: 2}, {}, ".items()"),
    "no answer": ([("go", {})], {}, "no possible answer"),
    "a weight without chance": ([("go", Next(1, weight=2))], {}, "needs objective=Chance()"),
    "weight 0 without chance": ([("go", Next(1, weight=0))], PARTS, "needs objective=Chance()"),
    "only weight 0": ([("go", Next(1, weight=0))], DICE, "no possible answer"),
    "a negative weight": ([("go", Next(1, weight=-1))], DICE, "not negative"),
    "again with one player": ([("go", Next(1, again=True))], {}, "there is one player"),
    "again among parts": ([("go", Next(1, again=True))], LAST, "no second move"),
    "parts under worst": ([("go", Parts(1, 2))], {}, "AllParts and LastMoveWins"),
    "parts in parts": ([("go", Parts(Parts(1)))], PARTS, "holds other Parts"),
    "next in next": ([("go", Next(Next(1)))], {}, "where a state should be"),
    "a cost that is no number": ([("go", Next(1, cost="x"))], {}, "must be a number"),
    "a cost with no score": ([("go", Next(1, cost=1))], WIN, "only won or lost"),
    "a final that is no result": ([], WIN | {"final": lambda s: 2}, "1, 0 or -1"),
    "a list as a key": ([("go", 1)], {"key": lambda s: [s]}, "unhashable"),
}


@pytest.mark.parametrize("use", [solve, check])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_the_rules(mistake, use):
    listed, arguments, words = MISTAKES[mistake]
    with pytest.raises(RuleError) as caught:
        use(Game.from_moves(HERE, lambda s: listed if s == HERE else [], **arguments))
    assert words in str(caught.value)
    assert repr(HERE) in str(caught.value)


@pytest.mark.parametrize(
    ("start", "arguments", "words"),
    [
        ([1], {}, r"\[1\] is unhashable"),
        (Next(1), {}, "where a state should be"),
        (Parts(1, 2), {}, r"Parts\(1, 2\)"),
        (0, {"objective": WinLose()}, "give players=2"),
        (0, WIN | {"cost": 1}, "keeps no score"),
        (0, PARTS | {"players": 2}, "for one player"),
    ],
)
def test_a_mistake_in_the_arguments(start, arguments, words):
    with pytest.raises(RuleError, match=words):
        Game.from_moves(start, lambda s: [], **arguments)


@pytest.mark.parametrize("use", [solve, check])
def test_a_false_key_shows_both_states(use):
    def moves(state):
        return [("go", {1: "low", 2: "high"})] if state == HERE else []

    with pytest.raises(RuleError, match="same key") as caught:
        use(Game.from_moves(HERE, moves, final=len, key=lambda s: s == HERE))
    assert all(state in str(caught.value) for state in ("'low'", "'high'"))


class Countdown(Split):
    def start(self, lo, hi):
        return State(0, 0, 5)

    def moves(self, state):
        return [step for step in (1, 2) if step <= state.extra]

    def answers(self, state, step):
        return State(0, 0, state.extra - step)


class EndingCountdown(Countdown):
    def is_over(self, state):
        return state.extra == 0


def test_check_notes_a_game_that_is_over_at_once_although_it_has_moves():
    (note,) = check(Game(0, 0, Countdown(), 1))
    assert all(words in note for words in ("over at once", "is_over", "Game.from_moves"))


def test_a_whole_state_may_still_be_the_extra():
    game = Game(0, 0, EndingCountdown(), 1)
    assert (solve(game).value, check(game)) == (3, [])
