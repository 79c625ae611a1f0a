import io
import shutil
import sys

import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager, get_data_path
from PIL import Image

import games
from minimax import Game, MinimaxError, Threshold, TooLarge, solve, solve_randomized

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
        assert [w.filename for w in caught if w.category is UserWarning] == [__file__]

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
    with pytest.warns(UserWarning, match="shrunk to 32,767 pixels"):
        solve(games.guess(labels=["W" * 1200])).draw(tmp_path / "wide.png")
    assert Image.open(tmp_path / "wide.png").width <= 32_767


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
