"""`read_tree` opens whatever `draw` writes, and says of anything else that it is damaged."""

import copy
import json
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
from minimax import InputError, Unwinnable, read_tree, solve, to_graphviz
from tests.support.splits import any_games, octal_games, trimming_games

HERE = Path(__file__).parent
STORED = sorted([*HERE.glob("strategy_v*.json"), *HERE.glob("released/*.json")])
GONE = object()


def read(tmp_path, document):
    (tmp_path / "s.json").write_text(json.dumps(document))
    return read_tree(tmp_path / "s.json")


def edited(document, place, value):
    holder = document = copy.deepcopy(document)
    for key in place[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return document


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_what_the_releases_wrote_opens(path):
    assert len(read_tree(path)) == len(json.loads(path.read_bytes())["nodes"])


@given(
    any_games() | trimming_games(1) | trimming_games(2) | octal_games(5),
    st.booleans(),
    st.sampled_from([None, 0, 1, 2]),
)
def test_whatever_is_written_opens(tmp_path, game, merge, depth):
    try:
        solution = solve(game)
        tree = solution.to_networkx(merge=merge, depth=depth)
    except Unwinnable:
        return
    solution.draw(tmp_path / "s.json", view="graph" if merge else "tree", depth=depth)
    back = read_tree(tmp_path / "s.json")
    assert (back.graph, list(back.edges)) == (tree.graph, list(tree.edges))
    assert nx.get_node_attributes(back, "value") == nx.get_node_attributes(tree, "value")


@pytest.mark.parametrize(
    ("version", "place", "value", "problem"),
    [
        (2, ("nodes", 1, "player"), GONE, "node 1 has no player"),
        (2, ("nodes", 1, "player"), 1, "does not pass the turn"),
        (2, ("edges", 0, "probability"), GONE, "has no probability"),
        (2, ("edges", 0, "probability"), "1/7", "don't add up to 1"),
        (2, ("nodes", 0, "note"), None, "has the note None"),
        (2, ("graph", "stakes"), GONE, "has no stakes"),
        (2, ("graph", "stakes"), "all", "unknown stakes"),
        (1, ("graph", "value"), 5, "disagree on the value"),
        (1, ("graph", "name"), GONE, "the graph has no name"),
        (1, ("graph", "maximize"), "false", "has the maximize 'false'"),
        (1, ("version",), GONE, "its version is None"),
        (1, ("nodes", 0, "move"), GONE, "node 0 has no move"),
        (1, ("nodes", 0, "truncated"), True, "marked as an end"),
        (1, ("nodes", 0, "tuples"), ["move"], "the move 2 is no tuple"),
        (1, ("nodes", 1, "hi"), 9, "outside its interval"),
        (1, ("nodes", 1, "value"), "NaN", "no number"),
        (1, ("nodes", 1, "value"), True, "no number"),
        (1, ("nodes", 1, "value"), "1/0", "no number"),
        (1, ("nodes", 1, "id"), 0, "no tree"),
        (1, ("edges", 0, "target"), 99, "no tree"),
        (1, ("edges", 0, "cost"), 7, "disagrees with what is paid"),
        (1, ("edges", 0, "worst"), True, "no path"),
    ],
)
def test_the_damage_is_named(tmp_path, version, place, value, problem):
    document = json.loads((HERE / f"strategy_v{version}.json").read_bytes())
    with pytest.raises(InputError, match=f"is damaged: .*{problem}"):
        read(tmp_path, edited(document, place, value))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:50], "not JSON"),
        (lambda text: "[]", "not a strategy"),
        (lambda text: text.replace('"version": 1', '"version": 5'), "version 5"),
        (lambda text: text.replace('"lo": 1', '"lo": 1, "lo": 2'), "damaged: .*key twice"),
    ],
)
def test_text_that_is_no_strategy(tmp_path, edit, message):
    text = (HERE / "strategy_v1.json").read_text("utf-8")
    (tmp_path / "s.json").write_text(edit(text), "utf-8")
    with pytest.raises(InputError, match=message):
        read_tree(tmp_path / "s.json")


def places_in(holder):
    keys = holder if isinstance(holder, dict) else range(len(holder))
    for key in keys:
        yield (key,)
        if isinstance(holder[key], dict | list):
            yield from ((key, *rest) for rest in places_in(holder[key]))


@pytest.mark.heavy
@pytest.mark.parametrize("view", ["tree", "graph"])
@pytest.mark.parametrize(
    "game",
    [games.race(3), games.stones([1, 5, 2]), games.kayles(3), games.bisect(prior=[1, 2, 3])],
    ids=lambda game: game.name,
)
def test_after_any_one_edit_a_file_is_refused_or_can_be_drawn(tmp_path, game, view):
    solve(game).draw(tmp_path / "s.json", view=view)
    document = json.loads((tmp_path / "s.json").read_bytes())
    for place in places_in(document):
        for value in GONE, None, [], {}, "x", "inf", -1, 3, 0.5, True, 10**400, float("nan"):
            try:
                tree = read(tmp_path, edited(document, place, value))
            except InputError:
                continue
            assert "strategy" in to_graphviz(tree, compact=True).source, (place, value)
