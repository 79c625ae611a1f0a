import pytest

from minimax import Game, HigherLower, InputError, Lives, RuleError, State, Threshold, solve


def test_must_name_pays_for_the_last_guess():
    solution = solve(Game(1, 1, HigherLower(must_name=True), 5))
    assert (solution.value, solution.move(), solution.move(State(1, 1, "named"))) == (5, 1, None)


def test_a_tolerance_ends_on_a_range():
    solution = solve(Game(1, 8, Threshold(tolerance=1), 1))
    assert solution.value == 2
    assert solution.to_networkx().nodes[2]["label"] == "one of 1, 2"


def test_with_no_lives_only_a_finished_state_stands():
    solution = solve(Game(1, 3, Lives(Threshold(), 1, "bad"), 1))
    assert solution.value_of(State(2, 2, (0, None))) == 0
    assert solution.value_of(State(1, 2, (0, None))) == float("inf")
    with pytest.raises(RuleError, match="lives, inner_extra"):
        solution.value_of(State(1, 2))


def test_lives_within_lives():
    split = Lives(Lives(HigherLower(), 1, "lower"), 1, "higher")
    assert solve(Game(1, 3, split, 1)).move() == 2


def test_bad_arguments():
    with pytest.raises(RuleError, match="Did you mean 'bad'"):
        Lives(Threshold(), 2, "bda")
    for arguments in (
        {"tolerance": -1},
        {"untestable": 3},
        {"untestable": ["a"]},
        {"names": ("a", "a")},
    ):
        with pytest.raises(InputError):
            Threshold(**arguments)
