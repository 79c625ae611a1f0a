from fractions import Fraction

import pytest
from hypothesis import given

import games
import minimax
from minimax import AllParts, Game, Objective, RuleError, State, Threshold, Worst, solve
from tests.support.oracle import Oracle
from tests.support.splits import AtMost, Halfway, any_games


@pytest.mark.parametrize("method", ["auto", "table", "naive"])
@given(game=any_games(objectives=[Halfway()]))
def test_an_objective_of_ones_own_is_solved(method, game):
    oracle = Oracle(game)
    if oracle.value(game.start) == oracle.lost:
        with pytest.raises(minimax.Unwinnable):
            solve(game, method)
    else:
        assert solve(game, method).options() == (
            {} if game.split.is_over(game.start) else oracle.options(game.start)
        )


def test_it_checks_and_draws_in_its_own_name(tmp_path):
    game = games.guess(6).replace(objective=Halfway())
    solution = solve(game)
    assert (minimax.check(game), solution.method) == ([], "memo")
    solution.draw(tmp_path / "s.json")
    source = minimax.to_graphviz(minimax.read_tree(tmp_path / "s.json")).source
    assert source == solution.to_graphviz().source
    assert "value 27/16 = 1.6875 under the objective Halfway" in source


def test_a_subclass_with_its_own_worth_is_another_objective():
    class Taxed(Worst):
        def worth(self, state, move, totals):
            return super().worth(state, move, totals) + 1

    class Makespan(AllParts):
        def worth(self, state, move, totals):
            return max(totals.values())

    taxed = solve(games.bisect(8).replace(objective=Taxed()))
    assert (taxed.value, taxed.method, str(taxed.game.objective)) == (6, "memo", "Taxed")
    assert solve(taxed.game.replace(maximize=True)).value == 6
    assert solve(Game(1, 8, Threshold(), 2, objective=Makespan())).value == 6
    with pytest.raises(RuleError, match="objective Worst"):
        minimax.solve_randomized(taxed.game)


@pytest.mark.parametrize(
    ("worth", "message"),
    [
        (lambda self, state, move, totals: totals["lower"], r"State\(1, 2\).*move 1: KeyError"),
        (lambda self, state, move, totals: None, "worth must be a number"),
        (lambda self, totals: 0, r"must define worth\(state, move, totals\)"),
        (Objective.worth, "must define worth"),
    ],
)
def test_a_faulty_objective(worth, message):
    with pytest.raises(RuleError, match=message):
        solve(Game(1, 2, AtMost(), 1, objective=type("Mine", (Objective,), {"worth": worth})()))


def test_journals_hash_these_names():
    objectives = Worst(), minimax.Expected(), AllParts()
    assert list(map(str, objectives)) == ["worst", "expected", "all parts"]


def test_a_plain_function_is_a_split():
    def halves(state, move):
        return {"yes": State(state.lo, move), "no": State(move + 1, state.hi)}

    game = Game(1, 8, halves, Fraction(1, 2))
    assert (solve(game.replace(hi=4)).value, repr(game)) == (1, "<Game halves on 1–8>")
