import re
import shutil
import subprocess

import pytest

import games
from minimax import TooLarge, solve

LABELS = ["v1:a", 'f("x")', r"\input{x}", "<b>|", "a&b", "[x]*", "#35;$", "%s", "a--b", "x_1", "!`"]
needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="LaTeX is absent"
)


def test_the_text_replays_every_secret(tmp_path):
    solve(games.guess(100)).draw(tmp_path / "s.txt")
    root, *lines = (tmp_path / "s.txt").read_text("utf-8").split("\n\n")[1].splitlines()
    guesses, paid, found = [int(root.split()[0])], [0], {}
    for line in lines:
        lead, answer, cost, number = re.match(r"(.*)─ (\w+), \+(\d+) → (\d+)", line).groups()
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
    source = (tmp_path / "s.tex").read_text("utf-8")
    picture = re.search(r"\\begin{tikzpicture}.*\\end{tikzpicture}", source, re.DOTALL)[0]
    paper = (
        rf"\documentclass{{report}}\usepackage{{tikz}}\begin{{document}}{picture}\end{{document}}"
    )
    (tmp_path / "paper.tex").write_text(paper, "utf-8")
    assert "rival moves" in compiled(tmp_path / "paper.tex")
