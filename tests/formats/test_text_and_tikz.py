import itertools
import re
import shutil
import subprocess

import pytest

import games
from minimax import TooLarge, solve
from minimax.formats import tex_text

LABELS = ["v1:a", 'f("x")', r"\input{x}", "<b>|", "a&b", "[x]*", "#35;$", "%s", "a--b", "x_1", "!`"]
needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="LaTeX is absent"
)


def test_the_text_replays_every_secret(tmp_path):
    solve(games.guess(100)).draw(tmp_path / "s.txt")
    root, *lines = (tmp_path / "s.txt").read_text("utf-8").split("\n\n")[1].splitlines()
    guesses, paid, found = [int(root.split()[0])], [0], {}
    for line in lines:
        lead, answer, cost, number = re.match(r"(.*)─ (\w+)(?:, \+(\d+))? → (\d+)", line).groups(0)
        depth, number = len(lead) // 3, int(number)
        guess = guesses[depth]
        assert answer == ("lower" if number < guess else "higher" if number > guess else "correct")
        assert int(cost) == (0 if answer == "correct" else guess)
        guesses[depth + 1 :], paid[depth + 1 :] = [number], [paid[depth] + int(cost)]
        if f"(paid {paid[-1]})" in line:
            found[number] = paid[-1]
    assert (list(found), max(found.values())) == (list(range(1, 101)), 400)


def test_long_text_is_cut_visibly(tmp_path):
    solve(games.bisect(10**18)).draw(tmp_path / "s.txt")
    lines = (tmp_path / "s.txt").read_text("utf-8").splitlines()
    assert 200 < len(lines) < 410
    assert "larger depth" in lines[-1]


def test_a_picture_too_large_for_tex(tmp_path):
    with pytest.raises(TooLarge, match="2,000 nodes"):
        solve(games.bisect(10**6)).draw(tmp_path / "s.tex", depth=12)


def compiled(path):
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", path.name]
    log = subprocess.run(command, cwd=path.parent, capture_output=True).stdout
    assert b"(1 page" in log.replace(b"\n", b""), log[-800:]
    return subprocess.check_output(["pdftotext", path.with_suffix(".pdf"), "-"], encoding="utf-8")


@needs_latex
@pytest.mark.heavy
@pytest.mark.parametrize("view", ["tree", "table"])
def test_labels_come_out_of_latex_as_typed(tmp_path, view):
    with pytest.warns(UserWarning, match="can't set 版"):
        solve(games.guess(labels=[*LABELS, "版"])).draw(tmp_path / "s.tex", view=view)
    text = compiled(tmp_path / "s.tex").replace("‘", "`").replace(" ", "")
    assert [label for label in [*LABELS, "[U+7248]"] if label not in text] == []


@needs_latex
@pytest.mark.heavy
def test_the_picture_can_be_pasted_into_a_paper(tmp_path):
    solve(games.race(3)).draw(tmp_path / "s.tex", view="graph", font="Some Font")
    assert "first player wins 78%" in compiled(tmp_path / "s.tex")
    assert "rival moves" in compiled(pasted(tmp_path / "s.tex"))


def pasted(path):
    """A paper with the block that the file's comments say to copy."""
    block = re.search(
        r"copy from here \.\.\.\n(.*)% \.\.\. to here", path.read_text("utf-8"), re.S
    )[1]
    start = r"\documentclass{report}\usepackage{tikz}\begin{document}\resizebox{10cm}{!}{"
    paper = path.with_name("paper.tex")
    paper.write_text(start + block + r"}\end{document}", "utf-8")
    return paper


@needs_latex
@pytest.mark.heavy
@pytest.mark.parametrize("font", [None, "Some Font"])
def test_the_block_to_copy_holds_all_that_its_characters_need(tmp_path, font):
    with pytest.warns(UserWarning, match="can't set 版, and"):
        solve(games.guess(labels=["版", "α≠β"])).draw(tmp_path / "s.tex", font=font)
    assert {"[U+7248]", "α"} <= set(
        re.findall(r"\[U\+\w+\]|α", compiled(pasted(tmp_path / "s.tex")))
    )


@pytest.mark.filterwarnings("error::UserWarning")
def test_common_symbols_get_no_code(tmp_path):
    solve(games.guess(labels=["€ £ § © °", "± µ ½ →", "Łęk «α» ≠"])).draw(tmp_path / "s.tex")
    assert "U+" not in (tmp_path / "s.tex").read_text("utf-8")


@needs_latex
@pytest.mark.heavy
@pytest.mark.filterwarnings("error::UserWarning")
def test_pdflatex_sets_every_character_that_we_say_it_does(tmp_path):
    characters = "".join([tex_text.SYMBOLS, tex_text.LETTERS, *tex_text.SUBSTITUTES])
    labels = [characters[k : k + 20] for k in range(0, len(characters), 20)]
    solve(games.guess(labels=labels)).draw(tmp_path / "s.tex", depth=99)
    assert "U+" not in compiled(tmp_path / "s.tex")
    assert b"Missing character" not in (tmp_path / "s.log").read_bytes()


# Has TeX log the corners of each node as it has set it.
MEASURING = r"""\makeatletter\tikzset{measured/.style={alias=last, append after command={\pgfextra{
  \pgfpointanchor{last}{south west}\edef\corner{\the\pgf@x\space\the\pgf@y}
  \pgfpointanchor{last}{north east}\typeout{BOX \corner\space\the\pgf@x\space\the\pgf@y}}}}}
\makeatother\begin{document}"""


@needs_latex
@pytest.mark.heavy
@pytest.mark.parametrize("font", [None, "Some Font"])
@pytest.mark.parametrize("view", ["tree", "table"])
def test_codes_stay_within_their_boxes(tmp_path, view, font):
    path, labels = tmp_path / "s.tex", ["版本一", "Сборка", "→→→→→→", "😀😀", "Выпуск"]
    with pytest.warns(UserWarning, match="can't set"):
        solve(games.guess(labels=labels)).draw(path, view=view, font=font)
    source = re.sub(r"\\node\[(?=draw|fill)", r"\\node[measured, ", path.read_text("utf-8"))
    path.write_text(source.replace(r"\begin{document}", MEASURING), "utf-8")
    compiled(path)
    corners = re.findall(
        r"BOX (\S+)pt (\S+)pt (\S+)pt (\S+)pt", (tmp_path / "s.log").read_text("latin-1")
    )
    boxes = [list(map(float, box)) for box in corners]
    assert len(boxes) == source.count("[measured") > 5
    for a, b in itertools.combinations(boxes, 2):
        gap = max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3])
        assert gap > -1  # a corner includes half the width of a line
