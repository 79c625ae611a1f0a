import csv
import random

import pytest

import games
from minimax import InputError, State, solve
from tests.formats.test_formats import svg_texts


def rows_of(solution, path, **options):
    solution.draw(path / "o.csv", view="options", **options)
    with open(path / "o.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_worst_answer_has_the_worth(tmp_path):
    solution = solve(games.guess(20))
    rows = rows_of(solution, tmp_path)
    totals = {(int(row["move"]), row["answer"]): int(row["total"]) for row in rows}
    assert totals[5, "lower"] == 5 + solution.value_of(State(1, 4))
    assert {int(row["move"]): int(row["worth"]) for row in rows} == solution.options()
    assert {k: totals[k, solution.worst_answer(k)] for k in range(1, 21)} == solution.options()


def test_a_rivals_value_is_taken_off(tmp_path):
    rows = rows_of(solve(games.stones([1, 5, 233, 7])), tmp_path)
    assert [(row["label"], row["total"]) for row in rows] == [
        ("takes 1", "222"),
        ("takes 7", "-222"),
    ]


def test_labels_are_no_formulas(tmp_path):
    labels = ["=1+1", "+a", "-b", "@c", " =d", "'e", 'f,"g"', "\t=h"]
    shown = dict.fromkeys(
        row["label"] for row in rows_of(solve(games.guess(labels=labels)), tmp_path)
    )
    assert list(shown) == [*(f"'{label}" for label in labels[:6]), 'f,"g"', "\\t=h"]


def test_many_moves_are_sampled_and_say_so(tmp_path):
    solution = solve(games.bisect(10**18))
    with pytest.warns(UserWarning, match="sample"):
        assert str(solution.move()) in {row["move"] for row in rows_of(solution, tmp_path)}
    solution.draw(tmp_path / "o.svg", view="options")
    assert "sample" in " ".join(svg_texts((tmp_path / "o.svg").read_bytes()))


@pytest.mark.parametrize("make", [games.guess, games.bisect])
@pytest.mark.parametrize("spread", [3, 1000])
def test_the_search_weighs_as_the_table_does(make, spread):
    game = make(costs=random.Random(spread).choices(range(5, 5 + spread), k=150))
    assert solve(game, "reach").options() == solve(game, "heaps").options()


def test_a_game_that_is_over(tmp_path):
    with pytest.raises(InputError, match="view tree"):
        solve(games.guess(1)).draw(tmp_path / "o.svg", view="options")
