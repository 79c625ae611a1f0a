"""The view ``game``, its cut-offs, and the second player's strategy."""

import json
import math
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import assume
from hypothesis import strategies as st

import games
import minimax
from minimax import InputError, read_tree, solve
from minimax.formats import VIEWS
from minimax.views.game_tree import diagram_of
from minimax.views.tree import moves_below
from tests.formats.test_formats import svg_texts
from tests.solvers.test_cycles_against_oracle import solvable
from tests.support import small_games
from tests.support.graphs import CYCLIC_FORMS, FORMS
from tests.support.oracle import Oracle
from tests.support.shown import place_at, same
from tests.views.test_maps import recipe

payoff_tree, hexapawn = recipe("payoff_tree"), recipe("hexapawn")
STORED = Path(__file__).parents[1] / "formats" / "strategy_v4.json"
payoffs = st.recursive(st.integers(-4, 4), lambda below: st.lists(below, min_size=1, max_size=4))


def searched(tree, node=0, alpha=-math.inf, beta=math.inf):
    """Plain alpha-beta, which reads only the leaves: the value, and the nodes that it looks at."""
    data, seen = tree.nodes[node], {node}
    if not tree[node]:
        return data["paid"] + data["value"], seen
    sign = 1 if ("maximize" in tree.graph) == (data.get("player", 1) == 1) else -1
    best = -math.inf  # from here on, as the player to move sees it
    low, high = sorted([sign * alpha, sign * beta])
    for answers in moves_below(tree, node):
        worst, floor = math.inf, max(low, best)
        for child, _ in answers:
            window = sorted([sign * floor, sign * min(high, worst)])
            value, below = searched(tree, child, *window)
            worst, seen = min(worst, sign * value), seen | below
            if worst <= floor:
                break
        if (best := max(best, worst)) >= high:
            break
    return sign * best, seen


def assert_cut_as_by_alpha_beta(tree):
    value, seen = searched(tree)
    assert value == tree.graph["value"]
    assert {node for node, pruned in tree.nodes(data="pruned") if not pruned} == seen
    assert {v for _, v, pruned in tree.edges(data="pruned") if not pruned} == seen - {0}


def oracle_of(graph):
    oracle = solvable(graph) if graph.has_cycles else Oracle(graph)
    assume(oracle and (oracle.has_rival or oracle.value(oracle.start) != oracle.lost))
    return oracle


class TestTheTextbooksTree:
    solution = solve(payoff_tree())

    def test_its_nodes(self):
        tree = self.solution.to_networkx(every_move=True, cutoffs=True)
        assert (len(tree), tree.graph["value"]) == (13, 3)
        assert [node["value"] for node in tree.nodes.values() if "pruned" in node] == [4, 6]
        assert [tree.nodes[child]["value"] for child in tree[0]] == [3, 2, 2]
        assert [edge.get("best") for edge in tree[0].values()] == [True, None, None]

    def test_its_picture(self):
        diagram = diagram_of(self.solution.to_networkx(every_move=True, cutoffs=True), False)
        boxes = list(diagram.boxes())
        assert [box.kind.shape for box in boxes[:3]] == ["triangle", "invtriangle", "box"]
        assert [box.heading for box in boxes if "pruned" in box.kind.name] == [["4"], ["6"]]
        assert {"12", "14"} <= set(svg_texts(self.solution.picture("game").svg.encode()))

    @pytest.mark.parametrize("suffix", sorted(VIEWS["game"].writers.keys() - {".png", ".pdf"}))
    def test_every_format(self, suffix, tmp_path):
        self.solution.draw(path := tmp_path / f"s{suffix}", view="game")
        assert "14" in (plain := path.read_text("utf-8"))
        if suffix != ".efg":
            self.solution.draw(path, view="game", cutoffs=True)
            assert path.read_text("utf-8") != plain

    def test_a_stored_file_of_version_4(self):
        wanted = self.solution.to_networkx(every_move=True, cutoffs=True)
        assert nx.utils.graphs_equal(read_tree(STORED), wanted)


def test_nested_lists_hold_the_first_players_payoffs(for_games):
    def minimax_of(tree, pick):
        below = min if pick is max else max
        return tree if isinstance(tree, int) else pick(minimax_of(t, below) for t in tree)

    @for_games(payoffs, 20)
    def agree(lists):
        solution = solve(payoff_tree(json.dumps(lists)))
        assert solution.value == minimax_of(lists, max)
        assert_cut_as_by_alpha_beta(solution.to_networkx(every_move=True, cutoffs=True))


@pytest.mark.parametrize("kind", ["worst", "worst for two", "win or lose"])
def test_cutoffs_in_generated_games(kind, for_games):
    @for_games(FORMS[kind], 8)
    def agree(graph):
        assume(graph.numbers != "decimal" and oracle_of(graph))
        whole = (solution := solve(graph.game())).to_networkx(every_move=True, depth=4)
        has_answers = any(len(way) > 1 for node in whole for way in moves_below(whole, node))
        assume(graph.players == 2 or has_answers)
        assert_cut_as_by_alpha_beta(solution.to_networkx(every_move=True, cutoffs=True, depth=4))


@pytest.mark.parametrize("kind", [*FORMS, *(f"{kind} " for kind in CYCLIC_FORMS)])
def test_the_whole_tree_of_generated_games(kind, for_games, tmp_path):
    @for_games(FORMS[kind] if kind in FORMS else CYCLIC_FORMS[kind.strip()], 4)
    def agree(graph):
        oracle, solution = oracle_of(graph), solve(graph.game())
        tree = solution.to_networkx(every_move=True, depth=3)
        for node, data in tree.nodes.items() if kind not in ("all parts", "last move") else ():
            state, player = place_at(data)
            if not graph.has_cycles:
                wanted = oracle.for_first(oracle.value(state), player)
                assert data["value"] == wanted or same(data["value"], wanted)
            if "truncated" not in data and "repeats" not in data:
                edges = [way[0][1] for way in moves_below(tree, node)]
                assert [edge["move"] for edge in edges] == list(oracle.plays(state))
                is_open = edges and not math.isinf(data["value"])
                if is_open and not graph.has_cycles:
                    best = [edge["move"] for edge in edges if "best" in edge]
                    assert best == list(oracle.best_moves(state))
        for suffix in ".json", ".txt", ".dot", ".mmd", ".html":
            solution.draw(tmp_path / f"s{suffix}", view="game", depth=3)
        assert len(read_tree(tmp_path / "s.json")) == len(tree)


@pytest.mark.parametrize("make", small_games.GAMES)
def test_games_that_people_know(make, tmp_path):
    solution = solve(make())
    solution.draw(tmp_path / "s.json", view="game")
    assert minimax.to_graphviz(read_tree(tmp_path / "s.json")).source.count("->") >= len(
        solution.options()
    )
    assert solution.to_networkx(every_move=True, merge=True).graph["value"] == solution.value


def test_a_large_tree_is_cut_by_depth(cli):
    result = cli("draw guess n=30 --view game")
    assert "cut after 1 move" in result.stderr
    assert result.stdout.count("\n├─") + 1 == 30


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (games.pig(3), {"view": "game", "cutoffs": True}, "has dice"),
        (games.kayles(3), {"view": "game", "cutoffs": True}, "has parts"),
        (small_games.change(3), {"view": "game", "cutoffs": True}, "one player decides"),
        (games.guess(3), {"cutoffs": True}, "takes no cutoffs, which is for game"),
        (games.guess(3), {"player": 2}, "no second player"),
        (games.kayles(3), {"player": 3}, "1 or 2"),
        (games.kayles(3), {"view": "game", "player": 2}, "takes no player"),
    ],
)
def test_what_is_refused(game, options, message):
    with pytest.raises(InputError, match=message):
        solve(game).picture(**options)


class TestTheSecondPlayer:
    def test_wins_hexapawn_against_every_move(self, tmp_path):
        solution = solve(hexapawn())
        tree = solution.to_networkx(player=2)
        for node, data in tree.nodes.items():
            assert data["value"] == -1
            if tree[node] and data["player"] == 1:
                moves = [edge["move"] for edge in tree[node].values()]
                assert moves == list(solution.options(data["state"]))
            elif tree[node]:
                assert data["move"] == solution.move(data["state"])
        solution.draw(tmp_path / "s.json", player=2)
        assert nx.utils.graphs_equal(read_tree(tmp_path / "s.json"), tree)
        assert "hexapawn: second player wins" in svg_texts(solution.picture(player=2).svg.encode())
        solution.draw(tmp_path / "s.html", player=2)
        assert "move, as the second player" in (tmp_path / "s.html").read_text("utf-8")

    @pytest.mark.parametrize("kind", ["win or lose", "margin", "chance for two"])
    def test_holds_the_value_in_generated_games(self, kind, for_games, tmp_path):
        @for_games(CYCLIC_FORMS[kind], 6)
        def agree(graph):
            oracle, solution = oracle_of(graph), solve(graph.game())
            merged = solution.to_networkx(player=2, merge=True)
            moves = {
                place_at(node): node["move"] for node in merged.nodes.values() if "move" in node
            }
            assert all(player == 2 for _, player in moves)
            against_all = oracle.values(moves)[oracle.start, 1]
            assert same(solution.value, against_all)
            solution.draw(tmp_path / "s.json", view="graph", player=2)
            assert len(read_tree(tmp_path / "s.json")) == len(merged)

    def test_the_command_line_points_to_it(self, cli):
        example = Path(__file__).parents[2] / "examples" / "hexapawn.py"
        assert "--player 2" in cli("draw", f"{example}:hexapawn").stderr
        assert not cli("draw --player 2", f"{example}:hexapawn").stderr


@pytest.mark.parametrize("game", [games.guess(3), games.stones([1, 5, 2])])
def test_a_given_rule_has_its_own_moves_marked(game):
    strategy = minimax.evaluate(game, lambda state: next(iter(solve(game).options(state))))
    tree = strategy.to_networkx(every_move=True)
    assert {edge["move"] for edge in tree[0].values() if "best" in edge} == {strategy.move()}
    assert tree.graph["value"] == strategy.value


def test_a_mean_is_that_of_its_branches_also_with_a_retry():
    tree = solve(small_games.climb(1).replace(cost=3)).to_networkx(every_move=True)
    for answers in moves_below(tree, 0):
        totals = [e["probability"] * (e["cost"] + tree.nodes[n]["value"]) for n, e in answers]
        assert answers[0][1]["worth"] == sum(totals)
    assert any("repeats" in node for node in tree.nodes.values())
