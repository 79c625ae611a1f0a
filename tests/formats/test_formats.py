import csv
import html
import json
import re
import xml.etree.ElementTree as ET
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest

import games
import minimax
from minimax import MinimaxError, State, TooLarge, solve
from minimax.formats.images import render
from tests.support.replay import assert_worst_case

LABELS = ["v1:a", 'f("x")', "a\\", "\\N", "<b>", "a&amp;b", "版", "]", "#35;", "%s", "-->"]


def svg_texts(svg):
    return [text.text for text in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def mermaid_texts(source):
    lines = [line for text in re.findall(r'"([^"]*)"', source) for line in text.split("<br/>")]
    return [html.unescape(re.sub(r"#(\d+);", r"&#\1;", line)) for line in lines]


READERS = {
    ".svg": lambda path: svg_texts(path.read_bytes()),
    ".dot": lambda path: svg_texts(render(path.read_text("utf-8"), "svg")),
    ".mmd": lambda path: mermaid_texts(path.read_text("utf-8")),
    ".json": lambda path: dict(minimax.read_tree(path).nodes(data="label")).values(),
    ".graphml": lambda path: dict(nx.read_graphml(path).nodes(data="label")).values(),
}


@pytest.mark.parametrize("suffix", READERS)
def test_labels_come_out_as_typed(tmp_path, suffix):
    path = tmp_path / f"strategy{suffix}"
    solve(games.guess(labels=LABELS)).draw(path)
    assert set(LABELS) <= set(READERS[suffix](path))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("suffix", "start"), [(".png", b"\x89PNG"), (".PDF", b"%PDF")])
def test_pictures_are_drawn_without_warnings(tmp_path, capfd, suffix, start):
    labels = [*filter(str.isascii, LABELS), "Сборка", "", " ", "a\nb\x07"]
    solve(games.guess(labels=labels)).draw(tmp_path / f"s{suffix}")
    assert (tmp_path / f"s{suffix}").read_bytes().startswith(start)
    assert capfd.readouterr() == ("", "")


def test_lower_is_always_left():
    solution = solve(games.guess(30))
    svg = ET.fromstring(solution._repr_svg_())
    nodes = [group for group in svg.iter() if group.get("class") == "node"]
    x = {int(n[0].text): float(next(n.iterfind(".//{*}text")).get("x")) for n in nodes}
    tree = solution.to_networkx()
    assert set(x) == set(tree)
    assert all(
        [x[child] for child in tree[n]] == sorted(x[child] for child in tree[n]) for n in tree
    )


def test_the_tree_is_plain_and_marks_one_costliest_path(tmp_path):
    tree = solve(games.guess(10)).to_networkx()
    interval = {"lo": 1, "hi": 10, "possible": "1–10"}
    assert tree.nodes[0] == interval | {"paid": 0, "value": 16, "label": "7", "move": 7}
    costliest = [data for _, _, data in tree.edges(data=True) if data["worst"]]
    assert [(edge["answer"], edge["cost"]) for edge in costliest] == [("higher", 7), ("lower", 9)]
    nx.write_graphml(tree, tmp_path / "plain.graphml")
    assert json.loads(json.dumps(nx.node_link_data(tree, edges="edges")))["graph"]["value"] == 16


def test_part_of_a_tree():
    solution = solve(games.guess(10))
    tree = solution.to_networkx(state=State(1, 6), depth=1)
    assert dict(tree.nodes(data="truncated")) == {0: None, 1: True, 2: None, 3: True}
    assert (tree.graph["value"], tree.nodes[3]["paid"], tree.nodes[3]["move"]) == (8, 3, 5)
    with pytest.raises(TooLarge):
        solution.to_networkx(max_nodes=12)


def test_a_big_picture_is_cut_visibly_but_data_is_not(tmp_path):
    solution = solve(games.guess(100))
    assert "larger depth" in solution._repr_svg_()
    assert "larger depth" not in solution.to_graphviz(depth=50).source
    solution.draw(tmp_path / "all.json")
    assert_worst_case(solution.game, minimax.read_tree(tmp_path / "all.json"), 400)


def test_compact_and_restyled():
    tree = solve(games.guess(10)).to_networkx()
    assert minimax.to_graphviz(tree, compact=True).source.count("->") == len(tree.edges) - 5
    source = minimax.to_graphviz(tree, edge_attrs=lambda edge: {"penwidth": edge["cost"]}).source
    assert source.count("penwidth=9") == 2


def test_probabilities():
    tree = solve(games.bisect(prior=[1, 1, 2])).to_networkx()
    assert [p for _, _, p in tree.edges(data="probability")] == [Fraction(1, 2)] * 4
    assert "50%" in minimax.to_graphviz(tree).source


@pytest.mark.parametrize("one", [Fraction(1, 3), Decimal("0.10"), 0.1, 10**30])
@pytest.mark.parametrize("prior", [None, "uniform"])
def test_json_reads_back_exactly(tmp_path, one, prior):
    solution = solve(games.guess(costs=[k * one for k in range(1, 8)], prior=prior))
    solution.draw(tmp_path / "s.json")
    solution.draw(tmp_path / "s.graphml")
    read, tree = minimax.read_tree(tmp_path / "s.json"), solution.to_networkx()
    assert nx.utils.graphs_equal(read, tree)
    assert minimax.to_graphviz(read).source == minimax.to_graphviz(tree).source


def test_a_stored_version_1_strategy_opens():
    tree = minimax.read_tree(Path(__file__).with_name("strategy_v1.json"))
    assert_worst_case(games.guess(costs=[1, Fraction(1, 3), 2, 5]), tree, Fraction(7, 3))


def test_a_stored_version_2_strategy_opens():
    tree = minimax.read_tree(Path(__file__).with_name("strategy_v2.json"))
    assert tree.graph["value"] == Fraction(5, 9)
    assert nx.utils.graphs_equal(tree, solve(games.race(3)).to_networkx())


@pytest.mark.parametrize("name", ["old.svg", "new.svg"])
@pytest.mark.parametrize("failure", ["dot", "disk"])
def test_a_failed_export_leaves_the_folder_as_it_was(tmp_path, monkeypatch, name, failure):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    if failure == "dot":
        monkeypatch.setattr("shutil.which", lambda program: "false")
    else:
        monkeypatch.setattr("os.fsync", full)
    (tmp_path / "old.svg").write_text("old")
    with pytest.raises(MinimaxError):
        solve(games.guess(3)).draw(tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.svg": "old"}


@pytest.mark.heavy
def test_3000_moves_deep(tmp_path):
    game = games.eggs(3000, 1)
    solution = solve(game)
    assert solution.value == len(solution.play(3001)) == 3000
    for suffix in ".json", ".graphml", ".svg":
        solution.draw(tmp_path / f"deep{suffix}")
    solution.draw(tmp_path / "deep.dot", depth=3000)
    assert_worst_case(game, minimax.read_tree(tmp_path / "deep.json"), 3000)


@pytest.mark.parametrize("method", ["memo", "table"])
def test_the_generic_methods_go_3000_moves_deep(method):
    class OneByOne(minimax.Threshold):
        def moves(self, state):
            return [state.lo]

    assert solve(minimax.Game(0, 3000, OneByOne(), 1), method).value == 3000


def test_compact_folds_a_hit_by_any_name():
    def compare(state, k):
        return {"<": State(state.lo, k - 1), "=": State(k, k), ">": State(k + 1, state.hi)}

    game = minimax.Game(1, 10, compare, minimax.Price(lambda k: k, **{"=": 0}))
    source = solve(game).to_graphviz(compact=True).source
    assert (source.count("if =: paid"), source.count("->")) == (5, 9)


@pytest.mark.parametrize("label", ["a;=1+1", "a|=1+1", "a,=1+1", 'a"b'])
def test_csv_quotes_whatever_a_spreadsheet_may_split_at(tmp_path, label):
    solve(games.guess(labels=[label, "b"])).draw(tmp_path / "s.csv", view="options")
    text = (tmp_path / "s.csv").read_text("utf-8")
    assert ',"{}",'.format(label.replace('"', '""')) in text
    assert {row["label"] for row in csv.DictReader(text.splitlines())} == {label, "b"}
