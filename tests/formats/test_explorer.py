"""The explorer in headless Chromium, which is found on the PATH."""

import json
import re
import shutil

import pytest

import games
from minimax import solve
from minimax.views import explorer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "gpu", "quic", "background-networking", "component-update", "sync"
SELECTED = "[role=treeitem][aria-selected=true]"
LABELS = [
    "</script><script>ran=1</script>",
    "<img src=x onerror=ran=1>",
    "{{script}}",
    "<!--",
    "版",
]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("Chromium is absent")
    with api.sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def explore(browser, tmp_path):
    """Open a game's explorer from disk. It may make no other request, and raise no error."""
    faults, path = [], tmp_path / "s.html"

    def open_page(game, **options):
        solve(game).draw(path)
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


def heading(page):
    return page.inner_text(".standing strong")


def test_the_file_holds_a_tree_that_finds_every_secret(tmp_path):
    solution = solve(games.guess(60))
    solution.draw(tmp_path / "s.html")
    text = (tmp_path / "s.html").read_text("utf-8")
    data = json.loads(re.search('application/json">(.*?)</script>', text)[1])
    parents = {node[0] for node in data["nodes"]}
    leaves = [node for number, node in enumerate(data["nodes"]) if number not in parents]
    paid = [(int(data["texts"][node[8]]), node[-1]) for node in leaves]
    assert paid == [(k, sum(step.cost for step in solution.play(k))) for k in range(1, 61)]
    assert not re.search("https?:", text)


@pytest.mark.heavy
class TestInABrowser:
    def test_a_secret_lights_its_path(self, explore):
        page, solution = explore(games.guess(30)), solve(games.guess(30))
        for secret in range(1, 31):
            page.fill("input", str(secret))
            moves = [str(step.move) for step in solution.play(secret)]
            assert sorted(page.locator(".lit .heading").all_text_contents()) == sorted(
                [*moves, str(secret)]
            )
        page.fill("input", "31")
        assert page.inner_text("output") == "Not in this tree"

    def test_playing_and_the_other_moves(self, explore):
        page = explore(games.guess(10))
        options = solve(games.guess(10)).options().items()
        assert page.locator("td").all_text_contents() == [str(x) for pair in options for x in pair]
        before = page.locator("canvas").screenshot()
        page.click(".answers >> text=higher")
        page.click(".answers >> text=lower")
        assert (heading(page), page.inner_text(".standing span")) == ("8", "paid 16")
        assert page.locator("canvas").screenshot() != before
        page.click("[data-do=back]")
        assert heading(page) == "9"

    def test_the_keyboard(self, explore):
        page, seen = explore(games.guess(10)), []
        for key in "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowUp", "Home":
            page.keyboard.press(key)
            seen.append(heading(page))
        assert seen == ["9", "7", "3", "1", "3", "7"]
        page.keyboard.press("Enter")
        assert page.locator("[role=treeitem]").count() == 1
        page.keyboard.type("/4\n")
        assert heading(page) == "4"
        page.click("[data-do=restart]")
        page.click(".answers button")
        page.keyboard.press("ArrowUp")
        assert heading(page) == "7"

    def test_the_mouse_folds_pans_and_zooms(self, explore):
        page = explore(games.guess(10))
        box = page.locator(f"{SELECTED} rect")
        box.click(position={"x": 5, "y": 5})
        assert page.locator("[role=treeitem]").count() == 1
        start = box.bounding_box()
        page.mouse.move(100, 300)
        page.mouse.down()
        page.mouse.move(160, 300)
        page.mouse.up()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert box.bounding_box()["x"] == pytest.approx(start["x"] + 60, abs=1)
        page.mouse.wheel(0, 300)
        width = f"document.querySelector('{SELECTED} rect').getBoundingClientRect().width"
        page.wait_for_function(f"{width} < {0.8 * start['width']}")

    def test_labels_stay_text(self, explore):
        page = explore(games.guess(labels=LABELS))
        for label in LABELS:
            page.fill("input", label)
            assert heading(page) == label
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]

    def test_a_phone_in_the_dark(self, explore):
        phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
        page = explore(games.stones([1, 5, 233, 7]), color_scheme="dark", **phone)
        page.tap(".answers button")
        assert heading(page) == "rival moves"
        assert page.is_hidden("canvas")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        paper = page.evaluate("getComputedStyle(document.body.firstElementChild).backgroundColor")
        assert max(map(int, re.findall(r"\d+", paper))) < 60

    def test_two_in_another_page_as_in_a_notebook(self, explore, tmp_path):
        page = explore(games.guess(10))
        page.set_content(f"<div>{(tmp_path / 's.html').read_text('utf-8')}</div>" * 2)
        page.locator("input").last.fill("4")
        assert page.locator(".standing strong").all_text_contents() == ["7", "4"]

    def test_10000_positions(self, explore, tmp_path):
        page = explore(games.guess(10_000))
        assert (tmp_path / "s.html").stat().st_size < 5_000_000
        assert page.is_hidden(".cut-notice")
        page.fill("input", "7,777")
        page.click("text=Open all")
        page.click("text=Fit")
        assert heading(page) == "7777"
        assert page.locator("[role=treeitem]").count() < 1_000

    def test_a_larger_tree_is_cut_visibly(self, explore, monkeypatch):
        monkeypatch.setattr(explorer, "MOST_NODES", 100)
        page = explore(games.bisect(2**63))
        assert "cut at depth 5" in page.inner_text(".cut-notice")
        page.fill("input", str(2**63))
        assert page.inner_text("output") == "The file is cut after 5 moves"
