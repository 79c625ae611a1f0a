"""Games from moves in every format, and the views that they don't have."""

import csv
import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minimax import (
    AllParts,
    Chance,
    Game,
    InputError,
    Next,
    Parts,
    RuleError,
    read_tree,
    solve,
    solve_randomized,
)
from tests.support import small_games
from tests.support.graphs import FORMS
from tests.support.oracle import Oracle
from tests.support.shown import count_arrows
from tests.support.small_games import GAMES, change, climb, nim, stick, suspects, tic_tac_toe

STORED = Path(__file__).with_name("strategy_v3.json")
every_game = pytest.mark.parametrize("make", GAMES)


def written(game, path, **wishes):
    solve(game).draw(path, **wishes)
    return path.read_text(encoding="utf-8")


@every_game
@pytest.mark.parametrize("view", ["tree", "graph"])
def test_each_file_has_every_node(make, view, tmp_path):
    tree = solve(make()).to_networkx(merge=view == "graph")
    dot, mermaid, tex, svg = (
        written(make(), tmp_path / f"s.{suffix}", view=view, depth=20)
        for suffix in ("dot", "mmd", "tex", "svg")
    )
    assert dot.count(" -> ") == count_arrows(tree)
    assert mermaid.count(":::") == len(tree)
    assert tex.count(r"\node[draw=") == len(tree)
    assert [part.get("class") for part in ElementTree.fromstring(svg).iter()].count("node") == len(
        tree
    )
    other = nx.parse_graphml(written(make(), tmp_path / "s.graphml", view=view), node_type=int)
    assert sorted(other.edges()) == sorted(tree.edges())
    assert dict(other.nodes(data="label")) == dict(tree.nodes(data="label"))
    assert json.loads(written(make(), tmp_path / "s.json", view=view))["version"] == 4
    assert nx.utils.graphs_equal(read_tree(tmp_path / "s.json"), tree)


@every_game
def test_text_and_the_explorer_are_written(make, tmp_path):
    tree = solve(make()).to_networkx()
    assert written(make(), tmp_path / "s.txt").count("→") == tree.number_of_edges()
    assert tree.graph["name"] in written(make(), tmp_path / "s.html")


@pytest.mark.heavy
@pytest.mark.parametrize("make", [make for make in GAMES if make is not small_games.over_at_once])
@pytest.mark.parametrize("view", ["tree", "graph", "options"])
def test_pictures(make, view, tmp_path):
    solve(make()).draw(tmp_path / "s.png", view=view)
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")


def test_the_options_chart_says_wins_and_not_one(tmp_path):
    chart = written(tic_tac_toe(), tmp_path / "s.svg", view="options")
    assert all(word in chart for word in ("wins", "a draw", "loses"))


def test_none_as_a_move_or_an_answer_is_no_blank(tmp_path):
    solution, path = solve(suspects()), tmp_path / "s.csv"
    solution.draw(path, view="options")
    assert {row["answer"] for row in csv.DictReader(path.read_text().splitlines())} == {
        "(1, 0)",
        "None",
    }
    solution.draw(path, view="options", state=frozenset("a"))
    assert path.read_text().splitlines()[1] == "None,None,,1,1"


def efg_value(lines):
    """The first player's payoff under best play, from the file alone."""
    kind, _, owner, *_ = (line := next(lines)).split()
    inside = line[line.index(" { ") + 3 : line.rindex(" }")]
    if kind == "t":
        return Fraction(inside.split(",")[0])
    after_labels = inside.split('"')[2::2]
    values = [efg_value(lines) for _ in after_labels]
    if kind == "c":
        return sum(Fraction(p) * value for p, value in zip(after_labels, values, strict=True))
    return max(values) if owner == "1" else min(values)


@pytest.mark.parametrize("make", [make for make in GAMES if make not in (climb, stick)])
def test_the_extensive_form_has_the_same_value(make, tmp_path):
    game, value = make(), solve(make()).value
    wanted = (1 if value else -1) if make is nim else value if game.maximize else -value
    assert efg_value(iter(written(game, tmp_path / "s.efg").splitlines()[3:])) == wanted


@pytest.mark.parametrize(("make", "words"), [(climb, "back to the state 2"), (stick, "AllParts")])
def test_what_has_no_extensive_form(make, words, tmp_path):
    with pytest.raises(RuleError, match=words):
        solve(make()).draw(tmp_path / "s.efg")


@pytest.mark.parametrize(
    ("suffix", "rows"),
    [
        ("txt", ["│  a   b\n│    c"]),
        ("dot", ['monospace">a   b<', 'monospace">  c  <']),
        ("svg", [">a   b<", ">  c  <"]),
        ("mmd", ["a#160;#160;#160;b#8288;<br/>#8288;#160;#160;c#160;#160;", "monospace"]),
        ("tex", [r"\ttfamily\mbox{a~~~b}", r"\ttfamily\mbox{~~c~~}"]),
        ("json", [r"a   b\n  c"]),
    ],
)
def test_a_board_keeps_its_columns(suffix, rows, tmp_path):
    game = change(1).replace(describe=lambda owed: "a   b\n  c")
    text = written(game, tmp_path / f"s.{suffix}").replace("&#160;", " ").replace("\xa0", " ")
    assert all(row in text.replace(r"\strut", "") for row in rows)


def every_new_field():
    """The game of the stored sample, which must not change."""
    states = frozenset({1, "a"}), (1, (2.5, b"b")), Fraction(1, 3), "None", None

    def moves(state):
        first, second, third, fourth, last = states
        if state == first:
            yield (
                None,
                {6: Next(second, cost=Decimal("1.5"), again=True), None: Next(third, weight=2)},
            )
        elif state == second:
            yield frozenset({2}), {(0, 1): fourth, True: last}
        elif state == third:
            yield ("left", 1), Next(last, cost=1)
            yield 2, Next(fourth, again=True)

    return Game.from_moves(states[0], moves, players=2, objective=Chance(), name="sample")


def test_a_stored_file_of_version_3_opens_and_is_still_what_is_written(tmp_path):
    tree, game = read_tree(STORED), every_new_field()
    assert nx.utils.graphs_equal(tree, solve(game).to_networkx())
    assert {state for _, state in tree.nodes(data="state")} >= {None, "None", Fraction(1, 3)}
    assert {answer for *_, answer in tree.edges(data="answer")} == {6, None, (0, 1), True, ""}
    assert sum("again" in edge for *_, edge in tree.edges(data=True)) == 2
    now, stored = json.loads(written(game, tmp_path / "s.json")), json.loads(STORED.read_text())
    assert now == stored | {"version": 4}


def test_a_move_that_leaves_no_part_is_read_back(tmp_path):
    game = Game.from_moves(1, lambda state: [("eat", Parts())], cost=2, objective=AllParts())
    written(game, tmp_path / "s.json")
    assert nx.utils.graphs_equal(read_tree(tmp_path / "s.json"), solve(game).to_networkx())


@pytest.mark.heavy
@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=25)
@given(data=st.data())
def test_generated_games_are_written(form, data, tmp_path):
    rules = data.draw(FORMS[form])
    oracle, game = Oracle(rules), rules.game()
    assume(oracle.value(oracle.start) != oracle.lost)
    for suffix in "dot", "mmd", "graphml", "tex", "txt", "html":
        assert written(game, tmp_path / f"s.{suffix}")
    for suffix in "dot", "graphml":
        assert written(game, tmp_path / f"s.{suffix}", view="graph")
    if not oracle.is_over(oracle.start):
        rows = csv.DictReader(written(game, tmp_path / "s.csv", view="options").splitlines())
        assert len({row["move"] for row in rows}) == len(oracle.options(oracle.start))
    if rules.objective in ("worst", "win or lose") and not rules.is_split:
        value = efg_value(iter(written(game, tmp_path / "s.efg").splitlines()[3:]))
        assert value == oracle.value(oracle.start) * (1 if oracle.gains else -1)


def test_parts_come_back_as_parts(tmp_path):
    written(nim(), tmp_path / "s.json")
    assert read_tree(tmp_path / "s.json").nodes[0]["state"] == Parts(1, 2, 4)


@pytest.mark.parametrize("make", [tic_tac_toe, nim, change, climb, stick])
def test_what_needs_an_interval_is_refused(make, tmp_path):
    solution = solve(make())
    with pytest.raises(InputError, match="A profile needs .* graph"):
        solution.draw(tmp_path / "s.svg", view="profile")
    assert not list(tmp_path.iterdir())
    with pytest.raises(RuleError, match="no secret to find. Use playthrough"):
        solution.play(1)
    with pytest.raises(RuleError, match="secret|two players"):
        solve_randomized(make())
