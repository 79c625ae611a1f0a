"""Pictures speak the game's own words."""

import html
import re

import pytest

import games
from minimax import Alternating, Chance, Game, Split, State, solve
from tests.support.splits import AtMost


def words(game, **options):
    source = solve(game).to_graphviz(**options).source
    return [html.unescape(text).strip() for text in re.findall(r">([^<>]+)</", source)]


def test_two_players():
    shown = words(games.stones([1, 5, 233, 7]))
    assert shown[0] == "stones on 1–4: first player wins by 222"
    assert {"takes 233", "5 233 7", "rival moves", "-7", "game over"} <= set(shown)
    assert words(games.stones([1, 5, 2]))[0].endswith("second player wins by 2")
    assert words(games.stones([1, 5, 2]).replace(maximize=False))[0].endswith(
        "second player wins by 4"
    )
    assert words(games.stones([4, 4]))[0].endswith("a draw")


def test_the_rival_has_a_dark_box_in_every_picture(tmp_path):
    solution = solve(games.stones([1, 5, 233, 7]))
    rivals = [
        n for n, data in solution.to_networkx().nodes(data=True) if data["label"] == "rival moves"
    ]
    solution.draw(tmp_path / "s.mmd")
    mermaid = (tmp_path / "s.mmd").read_text("utf-8")
    assert solution.to_graphviz().source.count("fontcolor=white") == len(rivals)
    assert (mermaid.count(":::rival"), mermaid.count("classDef rival ")) == (len(rivals), 1)


def test_a_game_with_no_interval_speaks_of_none():
    shown = words(games.race(24), depth=2)
    assert shown[0] == "race: first player wins 63%"
    assert not [text for text in shown if text == "0" or "–" in text or "possible" in text]


def test_the_whole_table():
    shown = words(games.kayles(5))
    assert shown[0] == "kayles on 1–5: first player wins (Grundy number 4)"
    assert {"knocks 3", "1 2 | 4 5"} <= set(shown)
    assert "second player wins" not in shown


def test_a_leaf_shows_an_outcome_that_lies_in_the_extra():
    class Subsets(Split):
        def start(self, lo, hi):
            return State(lo, hi, "abc")

        def is_over(self, state):
            return len(state.extra) == 1

        def moves(self, state):
            return state.extra

        def answers(self, state, move):
            return {"yes": State(1, 3, move), "no": State(1, 3, state.extra.replace(move, ""))}

    tree = solve(Game(1, 3, Subsets(), 1)).to_networkx()
    assert sorted(tree.nodes[n]["label"] for n in tree if not tree[n]) == ["a", "b", "c"]


def test_own_words_for_moves_and_outcomes():
    class Worded(AtMost):
        def describe_move(self, state, move):
            return f"at most {move}?"

        def describe_outcome(self, state):
            return "the first" if state.lo == 1 else None

        def describe(self, state):
            return f"{state.hi - state.lo + 1} left"

    shown = words(Game(1, 2, Worded(), 1))
    assert {"at most 1?", "the first", "2"} <= set(shown)
    assert shown.count("1 left") == 1


@pytest.mark.parametrize("base", [Split, Alternating])
def test_a_count_is_not_shown_as_a_position(base):
    class Take(base):
        def moves(self, state):
            return range(1, min(2, state.hi - state.lo + (base is Alternating)) + 1)

        def answers(self, state, count):
            return State(state.lo + count, state.hi)

    tree = solve(Game(1, 5, Take(), 1, labels=list("abcde"))).to_networkx()
    labelled = [d for d in (*tree.nodes.values(), *tree.edges.values()) if "move" in d]
    assert {data["label"] for data in labelled} <= {"1", "2"}


def test_fixed_probes_keep_their_labels():
    class Checkpoints(Split):
        def moves(self, state):
            return range(1, 9)

        def answers(self, state, k):
            return {
                "a": State(state.lo, min(k, state.hi)),
                "b": State(max(k + 1, state.lo), state.hi),
            }

    assert (
        solve(Game(1, 8, Checkpoints(), 1, labels=list("abcdefgh"))).to_networkx().nodes[0]["label"]
        == "d"
    )


def test_a_retry_is_a_leaf():
    def crashing(state, k):
        return {**AtMost().answers(state, k), "crash": state}

    assert words(Game(1, 2, crashing, 1, objective=Chance())).count("try again") == 1
