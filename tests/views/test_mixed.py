"""The table, the matrix and the tree of an equilibrium, its .efg file, and play at the prompt."""

import csv
import itertools
import math
import random
import re
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import assume

import games
from examples.leduc import leduc
from examples.monty_hall import monty_hall
from minimax import InputError, TooLarge, equilibrium
from tests.formats.test_formats import svg_texts
from tests.support.mixed import games_at_once, hidden_games

try:
    import pygambit as gambit
except ImportError:
    gambit = None

pytestmark = pytest.mark.filterwarnings("ignore:(OpenSpiel won't read|No play of this game gains)")

ODD = ["<b>&", "=1+1"]
LOPSIDED = {"up": {"left": 3, "right": -1, "bad": 9}, "down": {"left": -2, "right": 1, "bad": 9}}


def written(found, folder, suffix, **options):
    found.draw(path := folder / f"e{suffix}", **options)
    return path.read_text("utf-8")


def mean_of(tree):
    def chance(leaf):
        path = nx.shortest_path(tree, 0, leaf)
        return math.prod(tree.edges[edge]["probability"] for edge in itertools.pairwise(path))

    return sum(
        chance(leaf) * Fraction(tree.nodes[leaf]["value"]) for leaf in tree if not tree[leaf]
    )


@pytest.mark.parametrize("drawn_games", [hidden_games, games_at_once])
def test_the_tree_plays_out_to_the_value_and_gambit_agrees(drawn_games, for_games, tmp_path):
    @for_games(drawn_games(), 25)
    def agree(drawn):
        assume(drawn.kind != "float")
        tree = (found := equilibrium(drawn.game())).to_networkx()
        assert mean_of(tree) == found.value
        by_set = {}
        for node, data in tree.nodes.items():
            if data["kind"] == "decision":
                moves = {edge["move"]: edge["probability"] for edge in tree[node].values()}
                assert by_set.setdefault(data["information_set"], moves) == moves
        if gambit and drawn.players == 2 and len(tree) < 60 and drawn.kind in ("few", "whole"):
            # In sequence form, Gambit gives some of these games a profile that lacks a move.
            value = gambits_value(found, tmp_path, use_strategic=True)
            assert value == found.value * (1 if drawn.maximize else -1)


def gambits_value(found, folder, **options):
    found.draw(folder / "g.efg")
    game = gambit.read_efg(str(folder / "g.efg"))
    assert game.is_perfect_recall
    profile = gambit.nash.lp_solve(game, rational=True, **options).equilibrium
    return profile.payoffs["First"]


@pytest.mark.skipif(not gambit, reason="Gambit is absent")
@pytest.mark.parametrize("game", [games.kuhn(4), games.matrix(LOPSIDED)], ids=repr)
def test_gambit_finds_the_same_value(game, tmp_path):
    assert gambits_value(found := equilibrium(game), tmp_path) == found.value


def test_open_spiel_reads_the_information_sets(tmp_path):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_efg_game(written(equilibrium(games.kuhn()), tmp_path, ".efg"))
    assert len(pyspiel.UniformRandomPolicy(game).policy_table()) == 12


@pytest.mark.parametrize("game", [games.guess(4), games.stones([1, 5, 2]), monty_hall()], ids=repr)
def test_the_tree_of_a_game_without_dice_in_the_players_hands(game, tmp_path):
    found = equilibrium(game)
    assert mean_of(found.to_networkx()) == found.value
    assert written(found, tmp_path, ".efg").startswith("EFG 2 R")
    assert game.name in written(found, tmp_path, ".txt")


def test_the_table_has_every_choice_that_the_player_may_come_to(tmp_path):
    found = equilibrium(games.kuhn())
    rows = list(csv.DictReader(written(found, tmp_path, ".csv").splitlines()))
    tree, wanted = found.to_networkx(), set()
    for node, data in tree.nodes.items():
        path = itertools.pairwise(nx.shortest_path(tree, 0, node))
        own = (
            tree.edges[a, b] for a, b in path if tree.nodes[a].get("player") == data.get("player")
        )
        if data["kind"] == "decision" and all(edge["probability"] for edge in own):
            chances = found.chances(data["seen"], data["player"])
            wanted |= {(str(data["player"]), data["label"], m, str(c)) for m, c in chances.items()}
    assert sorted(tuple(row.values()) for row in rows) == sorted(wanted)
    assert re.search(r"card 2, after bet +2/3 +1/3\n", written(found, tmp_path, ".txt"))
    assert {"card 2, after bet", "2/3", "fold"} <= set(svg_texts(found.picture().svg))


def test_the_matrix_has_its_chances_in_the_margins(tmp_path):
    found = equilibrium(games.matrix(LOPSIDED))
    cells = [
        ["", "left", "right", "bad", "chance"],
        ["up", "3", "-1", "9", "3/7"],
        ["down", "-2", "1", "9", "4/7"],
        ["chance", "2/7", "5/7", "0", ""],
    ]
    assert list(csv.reader(written(found, tmp_path, ".csv").splitlines())) == cells
    shown = [cell for row in cells for cell in row if cell]
    assert written(found, tmp_path, ".txt", title="", caption=False).split() == shown
    texts = svg_texts(found.picture(title="", caption=False).svg)
    assert [text for text in texts if text.strip()] == shown


def test_a_large_matrix_shows_what_is_played_and_says_so(tmp_path):
    found = equilibrium(
        games.matrix(
            [[int(i == j < 3) - (i > 2) + 2 * (j > 2) for j in range(30)] for i in range(30)]
        )
    )
    text = written(found, tmp_path, ".txt")
    assert (text.count("1/3"), "Of 30 rows and 30 columns" in text) == (7, True)
    assert len(written(found, tmp_path, ".csv").splitlines()) == 32


def test_the_picture_joins_what_looks_alike_and_is_cut_to_fit(tmp_path):
    source = written(equilibrium(games.kuhn()), tmp_path, ".dot")
    assert (source.count("constraint=false"), "Play goes on" in source) == (12, False)
    poker = equilibrium(leduc())
    assert "Play goes on below" in written(poker, tmp_path, ".dot")
    with pytest.raises(TooLarge):
        poker.to_networkx(max_nodes=1_000)


@pytest.mark.parametrize("view", ["table", "matrix", "tree"])
def test_users_text_stays_text(view, tmp_path):
    found = equilibrium(games.matrix({a: {b: int(a == b) for b in ODD} for a in ODD}))
    assert set(ODD) <= {text.strip() for text in svg_texts(found.picture(view).svg)}
    assert view == "tree" or ",=" not in written(found, tmp_path, ".csv", view=view)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("e.svg", {"view": "matrix"}, "starts with both players choosing at once"),
        ("e.svg", {"view": "tabel"}, "Did you mean 'table'"),
        ("e.html", {}, "unknown suffix"),
        ("e.csv", {"view": "tree"}, r"as \.svg"),
        ("e.efg", {"depth": 2}, "takes no depth"),
        ("e.csv", {"title": "a"}, "no use for title"),
    ],
)
def test_arguments_that_do_not_go_together(tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        equilibrium(games.kuhn()).draw(tmp_path / name, **options)


class TestTheCommandLine:
    def test_it_picks_the_solver_even_if_both_comes_late(self, cli, tmp_path):
        (tmp_path / "late.py").write_text(
            "from minimax import Both, Game, Next\n"
            "def moves(n):\n"
            "    pairs = [(Both(a, b), Next(-1, cost=a == b)) for a in (0, 1) for b in (0, 1)]\n"
            "    return [('on', n - 1)] if n > 0 else pairs if n == 0 else []\n"
            "def late():\n"
            "    return Game.from_moves(2000, moves, players=2)\n"
        )
        assert "1/2 = 0.5 (first player wins by 1/2 on average)" in cli("solve late.py:late").stdout
        assert "solved by equilibrium" in cli("solve late.py:late --explain").stdout
        assert "no fault found" in cli("check late.py:late").stdout
        assert "second player sees" in cli("draw late.py:late").stdout

    def test_json_sweeps_and_options_that_do_not_apply(self, cli):
        assert '"exact": "-1/18"' in cli("solve kuhn --json").stdout
        assert re.findall(r"-\d+/\d+", cli("solve kuhn cards=3..4").stdout) == ["-1/18", "-1/24"]
        assert "doesn't apply with mixed play" in cli("solve kuhn --shortest").stderr
        assert "takes no player" in cli("draw kuhn --player 2").stderr
        assert "no proof file" in cli("prove kuhn").stderr

    @pytest.mark.parametrize("seed", range(6))
    def test_play_hides_the_other_card_until_the_end_and_pays_out(self, cli, seed):
        random.seed(seed)
        printed = cli("play kuhn cards=9 --against", stdin="bet\n").stdout
        before, _, after = printed.partition("The whole play")
        mine, theirs = map(int, re.search(r"deal: \((\d), (\d)\)", after).groups())
        assert re.findall(r"\d", before) == [str(mine)]
        result = (
            "You win by 1" if "fold" in after else f"{'You' if mine > theirs else 'I'} win by 2"
        )
        assert f"Game over. {result}." in after

    def test_a_move_made_at_once_is_shown_only_after_the_persons(self, cli, tmp_path):
        (tmp_path / "m.csv").write_text(",left,right\nup,3,-1\ndown,4,1\n")
        printed = cli("play matrix table=m.csv", stdin="up\nl\n").stdout
        assert re.search(r"(?s)\(left / right\)\? l\nI: down\..*I win by 4", printed)
        assert printed.count("I: down") == 1
