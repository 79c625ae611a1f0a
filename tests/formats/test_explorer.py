"""What the explorer's file holds. Its script is tested in Chromium and in Firefox."""

import json
import re
from fractions import Fraction

import pytest

import games
from examples.balloons import balloons
from examples.chopsticks import chopsticks
from examples.flaky_test import flaky
from minimax import (
    AllParts,
    Chance,
    Game,
    Objective,
    RuleError,
    Threshold,
    TooLarge,
    Words,
    evaluate,
    solve,
)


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
        places = [dict(zip(data["fields"], place, strict=True)) for place in data["places"]]
        return data | {"places": places}

    return read


def ways_from(data, place):
    """For each way, what it costs and the index of the place that it leads to."""
    numbers = place["ways"]
    records = (data["pool"][record] for record in numbers[::2])
    return [(Fraction(way[2]), after) for way, after in zip(records, numbers[1::2], strict=True)]


def instruction_of(data, place):
    return data["pool"][place["prompt"]][1]


def test_the_file_holds_a_tree_that_finds_every_secret(written):
    solution = solve(games.guess(60))
    data, paid, waiting = written(solution), {}, [(0, 0)]
    for so_far, index in waiting:
        place = data["places"][index]
        waiting += [(so_far + cost, after) for cost, after in ways_from(data, place)]
        if not place["ways"]:
            paid[int(data["pool"][place["lo"]])] = so_far
    assert paid == {k: sum(step.cost for step in solution.play(k)) for k in range(1, 61)}


@pytest.mark.parametrize("game", [games.pig(10), games.kayles(8), chopsticks()], ids=repr)
def test_each_state_is_held_once(written, game):
    solution = solve(game)
    data, graph = written(solution), solution.to_networkx(merge=True)
    assert not data["words"]["cut"]
    assert len(data["places"]) == len(graph)
    assert sum(len(ways_from(data, place)) for place in data["places"]) == graph.number_of_edges()


def test_only_a_search_or_a_game_past_the_limit_is_cut(written, tune):
    tune(explorer_states=20, max_outlined=400)
    assert not written(solve(games.pig(8)))["words"]["cut"]
    for game in games.pig(20), games.guess(30):
        data = written(solve(game))
        assert len(data["places"]) <= 20
        assert data["words"]["cut"].endswith("minimax play goes on to the end.")


def test_a_depth_past_the_limit_is_refused(tmp_path, tune):
    tune(max_outlined=20)
    with pytest.raises(TooLarge, match="more than 20 states"):
        solve(games.guess(30)).draw(tmp_path / "s.html", depth=9)


def test_a_game_that_can_only_wait_has_no_marked_path(written):
    waiting = Game.from_moves(0, lambda state: [("wait", 0)], objective=Chance(), endless=0)
    assert written(solve(waiting))["marked"] == []


def test_the_marked_path_is_the_costliest(written):
    solution = solve(games.bisect(costs=[30, 1, 20, 2, 10, 10, 20, 2], prior="uniform"))
    data, index, total = written(solution), 0, 0
    for rank in data["marked"]:
        cost, index = ways_from(data, data["places"][index])[rank]
        total += cost
    assert total == max(sum(step.cost for step in solution.play(k)) for k in range(1, 9))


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
    sums = {data["pool"][k] for place in data["places"] for k in (place["moves"] or [])[1::3]} - {
        ""
    }
    assert sums
    for text in sums:
        terms, sign, worth = re.split(" ([=≈]) ", text)
        formula = terms.replace("%", "/100").replace("×", "*")
        total = eval(formula, {"Halfway": lambda *totals: (max(totals) + min(totals)) / 2})
        assert total == pytest.approx(float(worth), abs=1e-9 if sign == "=" else 0.02), text


def test_means_are_in_decimals(written):
    data = written(solve(games.bisect(costs=[30, 1, 20, 2, 10, 10, 20, 2], prior="uniform")))
    summaries = [data["pool"][place["summary"]] for place in data["places"]]
    assert not [text for text in summaries if "/" in text]
    assert any(re.fullmatch(r"\d+\.\d+ to pay on average", text) for text in summaries)


def test_no_build_is_called_the_culprit_if_none_is_bad(written):
    data = written(solve(games.bisect(2, last_is_bad=False)))
    ends = {data["pool"][place["heading"]]: instruction_of(data, place) for place in data["places"]}
    assert ends["none"] == "The search is over. The result is"
    assert ends["2"] == "The search is over. The culprit is"


def test_a_move_that_leaves_no_part_is_still_to_be_made(written):
    data = written(solve(balloons([3])))
    (place,) = data["places"]
    assert instruction_of(data, place) == "Finish this part with this move"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (lambda: Words(players=("a", "a")), "two different names"),
        (lambda: Words(tiles=lambda move: []), r"tiles\(move, answer\)"),
        (lambda: {"secret": "a"}, "words must be Words"),
        (lambda: Words(tiles=lambda move, answer: [("a", "gren")]), "Did you mean 'green'"),
        (lambda: Words(answer=lambda move, answer: 1 / 0), "with the move .*ZeroDivisionError"),
        (lambda: Words(sides=lambda state: "ab"), "sides must give two texts"),
    ],
)
def test_faulty_words(written, words, message):
    with pytest.raises(RuleError, match=message):
        written(solve(games.pig(3).replace(words=words())))


def test_a_strategy_that_is_not_optimal_is_not_called_best(written):
    game = games.stones([1, 5, 233, 7])
    data = written(evaluate(game, lambda state: list(game.split.moves(state))[-1]))
    assert ["line marked", "The rival's best play."] in data["key"]
    assert "the strategy is followed" in data["worthCaption"]
