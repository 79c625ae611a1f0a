"""What a picture marks is what its captions say."""

from fractions import Fraction

import pytest

import games
from examples.flaky_test import flaky
from minimax import Alternating, Game, Objective, State, evaluate, solve
from minimax.api.strategy import subject_of
from minimax.views import profile
from minimax.views.diagram import Diagram
from minimax.views.fitting import readable_diagram
from minimax.words.numbers import in_decimals, percent

WITH_A_PRIOR = games.bisect(costs=[30, 1, 20, 2, 10, 10, 20, 2, 5, 2, 30, 2], prior="uniform")


class Equal(Objective):
    def worth(self, state, move, totals):
        return Fraction(sum(totals.values()), len(totals))


class TwoTurns(Alternating):
    """Each player has one move, whose answer is small or large."""

    def moves(self, state):
        return ["go"]

    def answers(self, state, move):
        return {size: State(state.lo + 1, state.hi, size) for size in ("small", "large")}


def marked_edges(tree):
    return [(end, edge) for _, end, edge in tree.edges(data=True) if edge["worst"]]


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize(
    "game",
    [WITH_A_PRIOR, WITH_A_PRIOR.replace(maximize=True), WITH_A_PRIOR.replace(objective=Equal())],
    ids=["mean", "mean gain", "own objective"],
)
def test_the_marked_path_of_a_cut_tree_leads_to_the_costliest_secret(game, depth, merge):
    solution, worst = solve(game), min if game.maximize else max
    tree = solution.to_networkx(depth=depth, merge=merge)
    end = tree.nodes[marked_edges(tree)[-1][0]]
    costs = {k: sum(step.cost for step in solution.play(k)) for k in range(1, 13)}
    assert worst(costs[k] for k in range(end["lo"], end["hi"] + 1)) == worst(costs.values())


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("game", [WITH_A_PRIOR, flaky(12)], ids=["prior", "retries"])
def test_no_path_is_marked_if_too_much_is_cut_to_tell(tune, game, merge):
    tune(max_followed=3)
    tree = solve(game).to_networkx(depth=1, merge=merge)
    assert not marked_edges(tree)
    assert Diagram(tree, compact=False).captions()[1] == "Likelier paths are wider."


@pytest.mark.parametrize("merge", [False, True])
def test_the_costliest_path_takes_no_retry(merge):
    tree = solve(flaky(4)).to_networkx(merge=merge)
    assert [edge["answer"] for _, edge in marked_edges(tree)] == ["bad", "bad"]
    assert Diagram(tree, compact=False).captions()[1].endswith("costliest path without a retry.")


def test_widths_show_chance_with_two_players_too():
    captions = Diagram(solve(games.race(4)).to_networkx(), compact=False).captions()
    assert captions[1] == (
        "Likelier paths are wider. "
        "Heavy borders mark the rival's best play, with the likeliest answers."
    )


@pytest.mark.parametrize(("maximize", "worst"), [(True, "small"), (False, "large")])
def test_best_play_takes_the_answer_that_is_worst_for_the_mover(maximize, worst):
    def amount(state, move, answer):
        return {"small": 1, "large": 10}[answer] * state.lo

    solution = solve(Game(1, 2, TwoTurns(), amount, maximize=maximize))
    edges = [edge for _, edge in marked_edges(solution.to_networkx())]
    assert [edge["answer"] for edge in edges] == [worst, worst]
    assert sum(edge["cost"] for edge in edges) == solution.value


def test_a_coarse_profile_marks_no_path_from_values_that_are_no_path(tune):
    subject = subject_of(solve(WITH_A_PRIOR.replace(objective=Equal())))
    assert profile.build_profile(subject).costliest
    tune(profile_pixels=3)
    assert not profile.build_profile(subject).costliest


def test_an_objectives_name_makes_no_claim_in_the_title():
    solution = solve(games.guess(3, costs=0).replace(objective=Equal(), maximize=True))
    title = "guess on 1–3: gain 0 under the objective Equal"
    assert Diagram(solution.to_networkx(), compact=False).title() == title
    assert subject_of(solution).title() == title


def test_only_a_certainty_reads_100_percent():
    chances = [1, Fraction(999_992, 10**6), 1 - Fraction(1, 10**30), 0.375, 0]
    assert list(map(percent, chances)) == ["100%", "99.999%", ">99.9999999%", "37.5%", "0%"]
    tree = solve(games.bisect(prior=[999_992, 8])).to_networkx()
    assert next(Diagram(tree, compact=False).arrows()).lines == ["bad", "+1 · 99.999%"]


def test_decimals():
    numbers = [Fraction(551, 20), Fraction(-1, 3), Fraction(2_469_135, 2), Fraction(4)]
    assert list(map(in_decimals, numbers)) == ["27.55", "≈-0.333333", "1,234,567.5", "4"]


def test_only_the_rivals_play_is_called_best_if_the_strategy_may_not_be_optimal():
    game = games.stones([1, 5, 233, 7])
    careless = evaluate(game, lambda state: list(game.split.moves(state))[-1])
    assert careless.value < solve(game).value
    assert "is the rival's best play." in readable_diagram(subject_of(careless)).captions()[1]


def test_rolls_that_lead_to_one_box_share_an_arrow():
    solution = solve(games.pig(goal=3, sides=6))
    graph = solution.to_networkx(merge=True)
    arrows = [arrow for arrow in Diagram(graph, compact=True).arrows() if arrow.parent == 0]
    assert graph.out_degree(0) == 6
    assert [arrow.lines[-1] for arrow in arrows] == ["16.7%", "16.7%", "66.7%"]
    assert [arrow.is_marked for arrow in arrows] == [False, False, True]
    assert sum(arrow.chance for arrow in arrows) == pytest.approx(1)
