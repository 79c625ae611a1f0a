"""The trees that version 1.0 stored are those that the same games give now."""

import json
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest

import games
from minimax import AllParts, Game, Threshold, read_tree, solve

GAMES = {
    "guess": games.guess(4),
    "prior": games.bisect(prior=[1, 2, Fraction(1, 2), 0], labels=["a", "b", "c", "d"]),
    "eggs": games.eggs(3, 2),
    "ends": games.ends([1, 5, 233, 7, 3]),
    "parts": Game(1, 3, Threshold(), [2, 3], objective=AllParts()),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_same_tree(name):
    stored = read_tree(Path(__file__).with_name("released") / f"{name}.json")
    tree = solve(GAMES[name]).to_networkx()
    for node, data in tree.nodes(data=True):
        stored.nodes[node].setdefault("possible", data["possible"])  # which it could leave out
    assert nx.utils.graphs_equal(stored, tree)


@pytest.mark.parametrize("name", GAMES)
def test_the_latest_version_is_written(tmp_path, name):
    solve(GAMES[name]).draw(path := tmp_path / "s.json")
    assert json.loads(path.read_bytes())["version"] == 4
