"""The explorer in headless Firefox, driven through its built-in Marionette protocol.

Playwright needs commands that Firefox's long-term release lacks, so the few calls are made here.
"""

import json
import shutil
import socket
import subprocess
import time

import pytest

import games
from examples.flaky_test import flaky
from minimax import solve

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
TAB, ENTER, DOWN, ESCAPE = "\ue004", "\ue007", "\ue015", "\ue00c"

pytestmark = [pytest.mark.heavy, pytest.mark.skipif(not FIREFOX, reason="Firefox is absent")]


class Firefox:
    """A message is its length, a colon and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self.call("NewSession")

    def call(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error
        return result.get("value")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.call("ExecuteScript", script=script, args=[selector])

    def standing(self):
        return self.texts(".standing :is(strong, .paid span)")

    def click(self, selector, times=1):
        target = self.call("FindElement", using="css selector", value=selector)
        move = {"type": "pointerMove", "origin": target, "x": 0, "y": 0}
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [move, *press * times])

    def type(self, keys):
        self._act("key", [{"type": t, "value": key} for key in keys for t in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.call("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
        self.call("ReleaseActions")  # so that the next click is not counted as a second one

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, give_up = profile / "MarionetteActivePort", time.monotonic() + 300
            while not (port.exists() and port.read_text()):
                if process.poll() is not None or time.monotonic() > give_up:
                    pytest.fail("Firefox did not start.")
                time.sleep(0.1)
            address = "127.0.0.1", int(port.read_text())
            with socket.create_connection(address, 300) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()


@pytest.fixture
def explore(firefox, tmp_path):
    def open_page(game):
        solve(game).draw(tmp_path / "s.html")
        firefox.call("Navigate", url=(tmp_path / "s.html").as_uri())
        return firefox

    return open_page


def test_a_play_by_mouse_outlasts_a_search_and_a_reload(explore):
    page = explore(games.guess(100))
    page.click(".answers button", times=2)
    assert page.standing() == ["69", "85"]
    page.click(".find input")
    page.type("77x")
    assert (page.texts(".find output"), page.standing()) == (["Not in this tree"], ["69", "85"])
    page.call("Refresh")
    assert page.standing() == ["69", "85"]


def test_a_play_by_keyboard_with_a_retry(explore):
    page = explore(flaky(4))
    page.type(f"a{TAB}{ENTER}")
    assert page.standing() == ["2", "1"]
    page.type(f"{ENTER}/4{ENTER}")
    assert page.standing()[0] == "4"
    page.type(f"{ESCAPE}a{ENTER}")
    assert page.standing() == ["1", "3"]
    page.click("[data-do=restart]")
    page.type(DOWN)
    assert page.standing() == ["1", "1"]


def test_a_box_selects_and_only_its_sign_folds(explore):
    page = explore(games.guess(10))
    page.click("[aria-level='2'][aria-posinset='3'] rect")
    assert page.standing() == ["9", "7"]
    page.click("[aria-level='1'] rect")
    assert len(page.texts("[role=treeitem]")) > 1
    page.click("[aria-level='1'] circle")
    assert len(page.texts("[role=treeitem]")) == 1
