import io
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager, get_data_path
from PIL import Image, ImageChops

import games
import minimax
from minimax import (
    Expected,
    Game,
    MinimaxError,
    Threshold,
    TooLarge,
    Worst,
    solve,
    solve_randomized,
)
from minimax.formats import matplotlib_access
from minimax.formats.charts.canvas import chart
from minimax.views.look import PLAIN

# An old matplotlib calls a new pyparsing by names that it warns of.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "ignore:'.*' deprecated - use")


def pixels(result, path):
    result.draw(path)
    image = Image.open(io.BytesIO(path.read_bytes()))
    return image.size, image.tobytes()


@pytest.fixture
def fonts(tmp_path, monkeypatch):
    """The machine's only font folder, which is empty."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(map(str, folder.iterdir())))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "none.conf"))
    (tmp_path / "none.conf").write_text("<fontconfig/>")
    return folder


def test_with_no_fonts_letters_are_still_letters(tmp_path, fonts):
    def width(letter):
        return pixels(solve(games.guess(labels=[letter * 40])), tmp_path / "s.png")[0][0]

    assert width("W") > 2 * width("i")  # boxes would be equally wide


@pytest.mark.parametrize("solver", [solve, solve_randomized])
class TestTextThatNoFontHas:
    @pytest.mark.parametrize("suffix", [".png", ".pdf"])
    def test_gets_one_warning(self, tmp_path, fonts, solver, suffix):
        (fonts / "damaged.ttf").write_text("no font")
        with pytest.warns(UserWarning, match=r"版 \(U\+7248\), so .* Install a font") as caught:
            solver(games.guess(labels=["版", "é\u200d"])).draw(tmp_path / f"s{suffix}")
        assert [w.filename for w in caught if "No font" in str(w.message)] == [__file__]

    def test_is_left_to_the_viewer_of_an_svg(self, tmp_path, fonts, solver):
        solver(games.guess(labels=["版", "b"])).draw(tmp_path / "s.svg")
        assert "版" in (tmp_path / "s.svg").read_text("utf-8")

    def test_is_cured_by_installing_a_font(self, tmp_path, fonts, solver):
        result = solver(games.guess(labels=["版", "b"]))
        with pytest.warns(UserWarning, match="No font"):
            boxes = pixels(result, tmp_path / "s.png")
        font = TTFont(f"{get_data_path()}/fonts/ttf/DejaVuSerif.ttf")
        for table in font["cmap"].tables:
            if table.isUnicode():
                table.cmap[ord("版")] = "X"
        for name in font["name"].names:
            name.string = "Cure" if name.nameID in (1, 4, 6, 16) else name.string
        font.save(fonts / "cure.ttf")
        assert pixels(result, tmp_path / "s.png") != boxes


def test_a_png_that_is_shrunk(tmp_path):
    diagram = solve(games.guess(1)).to_graphviz()
    diagram.node("0", width="300")  # inches, so that no font decides
    with pytest.warns(UserWarning, match="shrunk to 32,767 pixels"):
        minimax.draw_graphviz(diagram, tmp_path / "wide.png")
    with Image.open(tmp_path / "wide.png") as image:
        assert image.width <= 32_767


@pytest.mark.parametrize("objective", [Worst(), Expected([90, 1, 1, 9]), Expected()], ids=repr)
def test_no_arrow_covers_a_negative_cost(tmp_path, fonts, objective):
    tree = solve(Game(1, 4, Threshold(), -228, objective=objective)).to_networkx()

    def ink(**colors):
        hidden = {"style": "invis"}
        diagram = minimax.to_graphviz(tree, False, lambda _: hidden, lambda _: colors)
        diagram.attr(label="")
        minimax.draw_graphviz(diagram, tmp_path / "s.png")
        with Image.open(tmp_path / "s.png") as image:
            return ImageChops.invert(image.convert("L"))

    arrows = ink(color="black", fontcolor="#00000000")
    labels = ink(color="#00000000", fontcolor="black")
    assert None not in (arrows.getbbox(), labels.getbbox())
    assert ImageChops.darker(arrows, labels).getbbox() is None


@pytest.mark.parametrize(("name", "value"), [("color", "blu"), ("shape", "bx"), ("style", "zz")])
def test_a_style_that_graphviz_replaces(tmp_path, name, value):
    tree = solve(games.guess(2)).to_networkx()
    diagram = minimax.to_graphviz(tree, node_attrs=lambda _: {name: value})
    with pytest.warns(UserWarning, match=f"Graphviz: .*{value}"):
        minimax.draw_graphviz(diagram, tmp_path / "s.svg")


def test_charts_on_threads_have_their_text_and_spare_the_users_settings(tmp_path):
    solution, paths = solve(games.guess(10)), [tmp_path / f"{k}.svg" for k in range(8)]
    with matplotlib.rc_context({"font.size": 23}):
        before = dict(matplotlib.rcParams.copy())
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda path: solution.draw(path, view="options"), paths))
        assert dict(matplotlib.rcParams.copy()) == before
    (picture,) = {path.read_text("utf-8") for path in paths}
    assert "worth 16</text>" in picture


def test_a_chart_keeps_other_threads_out_while_it_is_painted():
    def paint(_):
        with ThreadPoolExecutor(1) as pool:
            got_in.append(pool.submit(matplotlib_access._LOCK.acquire, blocking=False).result())

    got_in = []
    chart("svg", PLAIN, "title", "caption", paint)
    assert got_in == [False]


@pytest.mark.parametrize(
    ("view", "backend"),
    [
        ("tree", "module://matplotlib_inline.backend_inline"),
        ("tree", "not_installed"),  # as that one is, outside the notebook's own environment
        ("table", "not_installed"),
    ],
)
def test_a_notebooks_backend_is_not_needed(cli, tmp_path, view, backend):
    result = cli(f"draw guess n=4 --view {view} -o a.png", env={"MPLBACKEND": backend})
    assert (result.returncode, (tmp_path / "a.png").read_bytes()[:4]) == (0, b"\x89PNG")


def test_the_users_own_backend_is_kept(tmp_path):
    source = (
        "import games, minimax, os; minimax.solve(games.guess(3)).draw('a.svg', view='options');"
        "import matplotlib; print(matplotlib.get_backend(), os.environ['MPLBACKEND'])"
    )
    environment, command = os.environ | {"MPLBACKEND": "pdf"}, [sys.executable, "-c", source]
    assert subprocess.check_output(command, cwd=tmp_path, env=environment).split() == [b"pdf"] * 2


def test_too_big_a_picture_is_refused_while_its_tree_is_built(tmp_path):
    named = set()
    game = Game(1, 10**18, Threshold(), 1, labels=lambda k: named.add(k) or str(k))
    with pytest.raises(TooLarge, match="more than 20,000 nodes.*smaller depth"):
        solve(game).draw(tmp_path / "s.svg", depth=18)
    assert len(named) < 50_000


def test_without_any_graphviz(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(MinimaxError, match="need Graphviz"):
        solve(games.guess(3)).draw(tmp_path / "s.svg")
