"""The manual's examples run, each page in an empty folder.

A block with a title is a file to write; pycon blocks are doctests; console blocks are commands
with what they print.
"""

import doctest
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import run_here

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*)")?\n((?s:.*?))^```$', re.MULTILINE)
# Which of their equilibria is drawn depends on HiGHS, so only the titles must agree.
MANY_EQUILIBRIA = {"blotto", "kuhn", "kuhn-tree", "leduc", "liars_dice"}
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the examples are for sh")


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, shell=True, cwd=folder, env=env, **streams).stdout


def run(command, folder, page):
    """A shell runs what needs one, and the README's commands, to show that the program starts."""
    if page.name == "README.md" or not re.fullmatch(r"minimax [\w =,.:-]*", command):
        return shell(command, folder)
    return run_here(shlex.split(command)[1:], folder, joins_streams=True).stdout


@needs_a_shell
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(pycon|console)", p.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        elif language == "console":
            for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = session.partition("\n")
                printed = run(command, tmp_path, page)
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                    printed
                )


@needs_a_shell
def test_the_git_recipe(tmp_path, history):
    page = (ROOT / "docs/how-to/run-a-bisection.md").read_text("utf-8")
    (recipe,) = (text for _, title, text in BLOCK.findall(page) if title == "recipe")
    setup = f"git tag v1.0 {history[0]}; touch cached.txt; echo grep -q fine status > test.sh"
    setup += f"; chmod +x test.sh; cp '{ROOT}/examples/git_bisect.sh' ."
    printed = shell(f"{setup}\n{recipe}", tmp_path)
    assert f"The first bad commit is {history[16]} Change 17" in printed


@pytest.mark.heavy
def test_the_gallery_is_up_to_date(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/make_gallery.py", tmp_path], check=True)
    assert (tmp_path / "gallery.md").read_bytes() == (ROOT / "docs/gallery.md").read_bytes()

    def words(svg):  # the layout depends on the machine's fonts, and the words don't
        text = svg.read_text("utf-8")
        return sorted(re.findall(r">([^<]+)</text>", text)) if svg.suffix == ".svg" else text

    for picture in (tmp_path / "images").iterdir():
        drawn, stored = words(picture), words(ROOT / "docs/images" / picture.name)
        if picture.stem in MANY_EQUILIBRIA:
            drawn, stored = ([text for text in own if ": value" in text] for own in (drawn, stored))
        assert drawn == stored != []


def test_every_page_is_in_the_navigation():
    """Zensical builds a page that is not, without a word."""
    listed = re.findall(r"- (\S+\.md)$", (ROOT / "mkdocs.yml").read_text("utf-8"), re.MULTILINE)
    assert sorted(ROOT / "docs" / page for page in listed) == PAGES[1:]


def test_the_reference_has_every_public_name():
    import minimax

    page = (ROOT / "docs/reference/python.md").read_text("utf-8")
    assert set(re.findall(r"^(?:::: minimax\.|\| `)(\w+)", page, re.MULTILINE)) == set(
        minimax.__all__
    )


def test_the_cookbook_shows_the_examples_as_they_are(tmp_path):
    blocks = BLOCK.findall((ROOT / "docs/how-to/cookbook.md").read_text("utf-8"))
    for (_, _, code), (_, _, command) in zip(blocks[::2], blocks[1::2], strict=True):
        example = ROOT / re.search(r"examples/\w+\.py", command)[0]
        source = example.read_text("utf-8")
        shown, main = re.fullmatch(r'(?s)""".*?"""\n\n(.*)\n\n(if __name__.*)', source).groups()
        assert code == shown

        # Run the block alone, then solve its game: a name in a rule is looked up only in play.
        recipe = tmp_path / example.name
        recipe.write_text(code, "utf-8")
        exec(main, runpy.run_path(str(recipe)) | {"__name__": "__main__"})


def test_the_printers_table_is_shown_as_it_is():
    page = (ROOT / "docs/how-to/find-a-fault.md").read_text("utf-8")
    assert (ROOT / "examples/printer.csv").read_text("utf-8") in page
