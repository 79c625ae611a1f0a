"""Titles, captions and wording that a slide needs, and pictures without a file."""

import re

import pytest

import games
import minimax
from minimax import Chance, Game, InputError, Next, solve
from minimax.formats import VIEWS
from tests.formats.test_formats import svg_texts
from tests.support.small_games import change
from tests.views.test_maps import recipe

TITLE, CAPTION = "My <b>title", "My caption"


def shown(thing):
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    return svg_texts(formatter.format(thing)[0]["image/svg+xml"].encode())


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_shows_with_its_own_heading_or_another(view, tmp_path):
    solution = solve(games.guess(3))
    own = shown(solution.picture(view=view))
    assert "guess on 1–3: worst case 2" in own
    solution.draw(tmp_path / "s.svg", view=view, title=TITLE, caption=CAPTION)
    given = svg_texts((tmp_path / "s.svg").read_bytes())
    bare = [text for text in shown(solution.picture(view, title="", caption=False)) if text.strip()]
    assert sorted(text for text in given if text.strip()) == sorted([*bare, TITLE, CAPTION])
    assert len(own) > len(bare) + 1


@pytest.mark.parametrize("suffix", [".dot", ".mmd", ".tex", ".txt"])
def test_a_heading_in_source_text(suffix, tmp_path):
    solve(games.guess(3)).draw(path := tmp_path / f"s{suffix}", title="Mine", caption=CAPTION)
    text = path.read_text("utf-8")
    assert ("Mine" in text, CAPTION in text, "worst case 2" in text) == (True, True, False)


@pytest.mark.parametrize(
    ("name", "options"),
    [("s.json", {"title": "a"}), ("s.html", {"caption": False}), ("s.svg", {"title": 3})],
)
def test_a_heading_is_never_dropped_in_silence(name, options, tmp_path):
    with pytest.raises(InputError, match="title|caption"):
        solve(games.guess(3)).draw(tmp_path / name, **options)


def test_proofs_randomised_play_and_diagrams_need_no_file_and_no_dot(monkeypatch):
    monkeypatch.setenv("PATH", "")
    solution = solve(games.guess(4))
    assert "Claim 1" in shown(solution.proof())
    assert TITLE in shown(solution.proof().picture(title=TITLE))
    assert "Where to hide: guess on 1–4" in shown(minimax.solve_randomized(solution.game))
    assert "paid 4" in shown(solution.to_graphviz())
    assert TITLE in shown(minimax.to_graphviz(solution.to_networkx(), title=TITLE))


def test_the_answers_to_a_test_keep_one_order():
    tree = solve(games.mastermind(pegs=2, colours=4)).to_networkx()
    orders = [[edge["answer"] for edge in tree[node].values()] for node in tree]
    assert all(answers == sorted(answers) for answers in orders)
    assert max(map(len, orders)) > 3


def test_a_wide_arrow_has_no_head_to_cover_its_label():
    source = solve(games.bisect(prior=[1, 1, 1, 2, 5, 10])).to_graphviz().source
    arrows = re.findall(r"-> .*", source)
    widths = [float(re.search(r"penwidth=([\d.]+)", arrow)[1]) for arrow in arrows]
    assert ["arrowhead=none" in arrow for arrow in arrows] == [width > 3 for width in widths]
    assert min(widths) < 3 < max(widths)


def test_a_bare_move_and_a_bare_state_say_what_they_are():
    assert {"move 10", "state 10"} <= set(shown(solve(change(10))))


class TestAChanceOfSuccess:
    def test_is_called_that_also_in_a_stored_tree(self, tmp_path):
        solution = solve(recipe("gambler")(1, 4))
        solution.draw(tmp_path / "s.json")
        for texts in (
            shown(solution),
            shown(minimax.to_graphviz(minimax.read_tree(tmp_path / "s.json"))),
        ):
            assert {"success", "failure", "16% to succeed"} <= set(texts)
            assert not [text for text in texts if "gain" in text]

    @pytest.mark.parametrize(("final", "cost"), [(2, 0), (1, 1)])
    def test_but_a_gain_is_not(self, final, cost):
        def toss(state):
            if state == "start":
                yield "toss", {"heads": Next(final, cost=cost), "tails": 0}

        game = Game.from_moves("start", toss, final=int, objective=Chance(), maximize=True)
        assert "toss: mean gain 1" in shown(solve(game))

    def test_nor_is_a_prize_that_the_sample_misses(self):
        def climb(step):
            if 0 <= step < 5_000:
                yield "on", {"up": Next(step + 1, weight=10**5), "small": -1, "none": -2}

        def prize(step):
            return 100 if step > 0 else step + 2

        game = Game.from_moves(0, climb, final=prize, objective=Chance(), maximize=True)
        assert "mean gain" in solve(game, exact=False).to_graphviz(depth=1).source
