import re
from decimal import Decimal
from fractions import Fraction

import pytest
from PIL import Image

import games
import minimax
from minimax import AllParts, Game, InputError, Threshold, solve
from minimax.formats import VIEWS
from minimax.tables.numerals import parse_number
from minimax.words.voice import Voice
from tests.formats.test_formats import svg_texts

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SEARCHES = {
    "guess": games.guess(7),
    "two": games.guess(2, costs=0),
    "prior": games.bisect(prior=[1, 0, 2, Fraction(1, 3)]),
    "eggs": games.eggs(5),
    "parallel": games.parallel(7),
    "travel": games.travel(4),
    "far": Game(10**30, 10**30 + 5, Threshold(), -2.5, maximize=True),
}
OTHERS = {
    "ends": games.ends([1, 5, 233, 7]),
    "stones": games.stones([1, 5, 233, 7]),
    "kayles": games.kayles(4),
    "race": games.race(3),
    "peak": games.peak(7),
    "parts": Game(1, 4, Threshold(), [2, 3, 1], objective=AllParts()),
}


@pytest.mark.heavy
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", SEARCHES | OTHERS)
def test_every_game_in_every_view(tmp_path, name, view):
    solution = solve((SEARCHES | OTHERS)[name])
    for suffix in VIEWS[view].writers.keys() - {".efg", ".png", ".pdf"}:
        path = tmp_path / f"s{suffix}"
        if view == "profile" and name in OTHERS:
            with pytest.raises(InputError, match="view.* graph"):
                solution.draw(path, view=view)
        elif view == "steps" and name == "parts":
            with pytest.raises(InputError, match="no single line"):
                solution.draw(path, view=view)
        else:
            solution.draw(path, view=view)
            assert re.search(
                f"{solution.game.name or 'Threshold'}|worth|value", path.read_text("utf-8")
            )


@pytest.mark.parametrize("view", ["profile", "table", "options"])
def test_labels_durations_and_fonts_in_a_chart(tmp_path, view):
    (tmp_path / "t.csv").write_text("build,time\n$a$,7h\n<b>,7h\n_c&,90s\n")
    solution = solve(games.guess(costs=minimax.read_table(tmp_path / "t.csv")))
    solution.draw(tmp_path / "s.svg", view=view, font="Some Font")
    svg = (tmp_path / "s.svg").read_text("utf-8")
    assert {"$a$", "<b>", "_c&", "guess on $a$ … _c&: worst case 7h"} <= set(svg_texts(svg))
    assert "'Some Font'" in svg


@pytest.mark.parametrize("view", ["tree", "options"])
def test_a_font_changes_the_pixels_or_warns(tmp_path, view):
    def pixels(font):
        solve(games.guess(3)).draw(tmp_path / "s.png", view=view, font=font)
        return Image.open(tmp_path / "s.png").tobytes()

    with pytest.warns(UserWarning, match="no font 'DejaVu Serf' here.*dejavu serif"):
        usual = pixels("DejaVu Serf")
    assert pixels("DejaVu Serif") != usual


@pytest.mark.parametrize("suffix", [".dot", ".mmd", ".tex", ".html"])
def test_a_font_is_named_in_source_text(tmp_path, suffix):
    solve(games.guess(3)).draw(tmp_path / f"s{suffix}", font="Some Font")
    assert "Some Font" in (tmp_path / f"s{suffix}").read_text("utf-8")


def test_a_stored_tree_keeps_its_durations(tmp_path):
    (tmp_path / "t.csv").write_text("7h\n1:30:00\n5s\n")
    solve(games.bisect(costs=minimax.read_table(tmp_path / "t.csv"))).draw(tmp_path / "s.json")
    tree = minimax.read_tree(tmp_path / "s.json")
    assert tree.graph["value"] == 30_600
    assert "8h30m to pay" in minimax.to_graphviz(tree).source


@pytest.mark.parametrize("seconds", [0, 59, 60, 25_200, 90_061, Decimal("61.25"), Decimal("0.001")])
def test_a_duration_reads_back(seconds):
    assert parse_number(Voice(is_timed=True).amount(seconds)) == seconds


def test_amounts():
    assert Voice(is_timed=True).amount(Fraction(10_000, 3)) == "≈55m33s"
    assert Voice(is_timed=True).amount(-90) == "-1m30s"
    numbers = [6753, -1_275_439, Decimal("12345.678901"), Fraction(12_345, 7)]
    assert list(map(Voice().amount, numbers)) == ["6753", "-1,275,439", "12,345.678901", "12345/7"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("s.svg", {"view": "profil"}, "Did you mean 'profile'"),
        ("s.csv", {}, r"\.csv is for table and options"),
        ("s.html", {"view": "graph"}, r"\.html is for tree"),
        ("s.svg", {"view": "table", "depth": 2}, "takes no depth"),
        ("s.svg", {"compare": {}}, "for profile"),
        ("s.html", {"font": "a}</style>"}, "one family's name"),
    ],
)
def test_arguments_that_do_not_go_together(tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        solve(games.guess(3)).draw(tmp_path / name, **options)


def test_a_restyled_diagram_needs_no_system_graphviz(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda program: None)
    diagram = solve(games.guess(3)).to_graphviz()
    diagram.node("note", "my own")
    minimax.draw_graphviz(diagram, tmp_path / "s.svg")
    assert "my own" in svg_texts((tmp_path / "s.svg").read_bytes())
    with pytest.raises(InputError, match="Digraph"):
        minimax.draw_graphviz("digraph {}", tmp_path / "s.svg")
