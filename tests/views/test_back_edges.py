"""How play that comes back is shown, stored and played."""

import json

import networkx as nx
import pytest

import games
from examples.chopsticks import chopsticks
from examples.gambler import gambler
from minimax import Chance, Game, RuleError, State, TooLarge, check, read_tree, solve, to_graphviz

ROUND_ABOUT = """
from minimax import *
def forced():
    return Game.from_moves(0, lambda cell: [("on", 1 - cell)], players=2, objective=WinLose())
def coin():
    toss = lambda cell: [("toss", {"heads": cell + 1, "tails": 0})] if cell < 1 else []
    return Game.from_moves(0, toss, cost=1, objective=Chance())
"""


def test_a_tree_has_a_leaf_and_a_graph_the_real_edge(tmp_path):
    solution = solve(gambler(capital=1, goal=3))
    tree, graph = solution.to_networkx(), solution.to_networkx(merge=True)
    assert [(n["state"], n["label"]) for n in tree.nodes.values() if "repeats" in n] == [
        (1, "back to")
    ]
    assert [{graph.nodes[n]["state"] for n in c} for c in nx.simple_cycles(graph)] == [{1, 2}]
    for view, shown in ("tree", tree), ("graph", graph):
        solution.draw(tmp_path / "s.json", view=view)
        assert nx.utils.graphs_equal(read_tree(tmp_path / "s.json"), shown)
        assert json.loads((tmp_path / "s.json").read_text())["version"] == 4


@pytest.mark.parametrize("suffix", [".svg", ".tex", ".mmd", ".graphml"])
@pytest.mark.parametrize("view", ["tree", "graph"])
def test_every_format_shows_the_way_back(suffix, view, tmp_path):
    solve(gambler(capital=1, goal=3)).draw(path := tmp_path / f"s{suffix}", view=view)
    dashes = {
        ".svg": "stroke-dasharray",
        ".tex": ", dashed]",
        ".mmd": "-.->",
        ".graphml": 'target="0"',
    }
    assert ("back to" if view == "tree" else dashes[suffix]) in path.read_text("utf-8")


def test_a_tree_that_is_too_large_suggests_the_graph():
    with pytest.raises(TooLarge, match="view graph"):
        solve(games.pig(goal=10)).to_networkx(max_nodes=10_000)


def test_the_limit_counts_no_node_below_a_way_back():
    solution = solve(chopsticks())
    for depth in None, 9:
        count = len(solution.to_networkx(depth=depth))
        assert len(solution.to_networkx(depth=depth, max_nodes=count)) == count
        with pytest.raises(TooLarge):
            solution.to_networkx(depth=depth, max_nodes=count - 1)


def test_gambit_has_no_cycles(tmp_path):
    waiting = Game.from_moves(0, lambda state: [("wait", 0)], endless=1)
    flipping = Game(
        1, 2, lambda s, k: {0: State(2, 2), 1: State(1, 2, not s.extra)}, objective=Chance()
    )
    for game in chopsticks(), waiting, flipping:
        with pytest.raises(RuleError, match="finite tree"):
            solve(game).draw(tmp_path / "s.efg")


def test_at_the_prompt(cli, tmp_path):
    (tmp_path / "mine.py").write_text(ROUND_ABOUT)
    assert "play goes round for ever. A draw." in cli("play mine.py:forced").stdout
    assert "Game over" in cli("play mine.py:coin", stdin="\n" * 200).stdout
    assert "With perfect play" in cli("play pig goal=6 --against", stdin="roll\n" * 500).stdout


def test_answers_that_stay_share_an_arrow():
    def roll(state):
        return [("roll", {face: face == 6 for face in range(1, 7)})] if not state else []

    graph = solve(Game.from_moves(False, roll, objective=Chance())).to_networkx(merge=True)
    source = to_graphviz(graph).source
    assert (source.count("0 -> 0"), "1, 2, 3, 4, 5" in source, "83.3%" in source) == (1, True, True)


def test_check_tells_of_a_state_that_play_never_leaves():
    rows = {0: {"bold": {"win": 1, "fall": 2}, "meek": 1}, 1: {}, 2: {"wait": 2}}
    game = Game.from_moves(0, lambda state: rows[state].items(), objective=Chance())
    (note,) = check(game)
    assert ("state 2" in note, "endless=0" in note, check(game.replace(endless=0))) == (
        True,
        True,
        [],
    )
