import shutil

import pytest

from minimax import Game, solve

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "gpu", "quic", "background-networking", "component-update", "sync"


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
    """Open an explorer in Chromium, from disk. It may make no other request, and raise no error."""
    faults, path = [], tmp_path / "s.html"

    def open_page(game, depth=None, drawn=None, **options):
        (solve(game) if isinstance(game, Game) else game).draw(path, depth=depth, **(drawn or {}))
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: faults.append(error))
        own = path.as_uri(), "data:"
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults
