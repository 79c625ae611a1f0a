"""What the explorer's file holds. Its script is tested in Chromium and in Firefox."""

import json
import re
from fractions import Fraction

import pytest

import games
from examples.balloons import balloons
from examples.flaky_test import flaky
from minimax import AllParts, Game, Objective, Threshold, evaluate, solve


class Halfway(Objective):
    def worth(self, state, move, totals):
        return Fraction(max(totals.values()) + min(totals.values()), 2)


@pytest.fixture
def written(tmp_path):
    """A strategy's data, with its nodes as dictionaries."""

    def read(strategy):
        strategy.draw(tmp_path / "s.html")
        text = (tmp_path / "s.html").read_text("utf-8")
        assert not re.search("https?:", text)
        data = json.loads(re.search('application/json">(.*?)</script>', text)[1])
        nodes = [dict(zip(data["fields"], node, strict=True)) for node in data["nodes"]]
        return data | {"nodes": nodes}

    return read


def test_the_file_holds_a_tree_that_finds_every_secret(written):
    solution = solve(games.guess(60))
    data = written(solution)
    parents = {node["parent"] for node in data["nodes"]}
    leaves = [node for number, node in enumerate(data["nodes"]) if number not in parents]
    paid = [(int(data["texts"][node["lo"]]), node["total"]) for node in leaves]
    assert paid == [(k, sum(step.cost for step in solution.play(k))) for k in range(1, 61)]


@pytest.mark.parametrize(
    "game",
    [
        games.guess(20),
        games.guess(6, costs=-1),
        games.bisect(9, good=2, bad=7),
        games.bisect(prior=[1, 0, 2, 5, 3], costs=[3, 1, 4, 1, 5]),
        games.guess(7, prior="uniform"),
        games.ends([1, 5, 233, 7, 3]),
        games.stones([1, 5, 233, 7]),
        games.race(5),
        flaky(6),
        Game(1, 5, Threshold(), [2, 3, 1, 4], objective=AllParts()),
        games.guess(6).replace(objective=Halfway()),
    ],
    ids=repr,
)
def test_every_sum_adds_up(written, game):
    data = written(solve(game))
    sums = {data["texts"][k] for node in data["nodes"] for k in (node["moves"] or [])[1::3]} - {""}
    assert sums
    for text in sums:
        terms, sign, worth = re.split(" ([=≈]) ", text)
        formula = terms.replace("%", "/100").replace("×", "*")
        total = eval(formula, {"Halfway": lambda *totals: (max(totals) + min(totals)) / 2})
        assert total == pytest.approx(float(worth), abs=1e-9 if sign == "=" else 0.02), text


def test_means_are_in_decimals(written):
    data = written(solve(games.bisect(costs=[30, 1, 20, 2, 10, 10, 20, 2], prior="uniform")))
    assert not [text for text in data["texts"] if "/" in text]
    assert any(re.fullmatch(r"\d+\.\d+ to pay on average", text) for text in data["texts"])


def test_a_retry_names_the_node_where_play_goes_on(written):
    leaves = [node for node in written(solve(flaky(4)))["nodes"] if node["target"] >= 0]
    assert len(leaves) == 3
    assert all(node["target"] == node["parent"] for node in leaves)


def test_no_build_is_called_the_culprit_if_none_is_bad(written):
    data = written(solve(games.bisect(2, last_is_bad=False)))
    ends = {
        data["texts"][node["heading"]]: data["prompts"][node["prompt"]]["instruction"]
        for node in data["nodes"]
    }
    assert ends["none"] == "The search is over. The result is"


def test_a_move_that_leaves_no_part_is_still_to_be_made(written):
    data = written(solve(balloons([3])))
    (node,) = data["nodes"]
    assert data["prompts"][node["prompt"]]["instruction"] == "Finish this part with this move"
    assert data["texts"][node["paidText"]] == "0"


def test_a_strategy_that_is_not_optimal_is_not_called_best(written):
    game = games.stones([1, 5, 233, 7])
    data = written(evaluate(game, lambda state: list(game.split.moves(state))[-1]))
    assert ["line marked", "The rival's best play."] in data["key"]
    assert "the strategy is followed" in data["worthCaption"]
