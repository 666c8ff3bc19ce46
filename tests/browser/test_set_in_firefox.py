"""One whole journey in Firefox, which Playwright cannot drive: this speaks WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time

import pytest
from websocket import create_connection

from tests.browser.solving import HEAD, RIGHT, SET, WRONG, graded

CONTROL, SHIFT, ENTER = "\ue009", "\ue008", "\ue007"
EDITOR = "[aria-label=smooth_counts]"


def wait_for(find):
    deadline = time.monotonic() + 180
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, expression):
        options = {"target": {"context": self.context}, "awaitPromise": True}
        reply = self.send("script.evaluate", expression=expression, userActivation=True, **options)
        assert reply["type"] == "success", reply
        return reply["result"]

    def keys(self, *chords):
        actions = [
            {"type": kind, "value": key}
            for chord in chords
            for kind in ("keyDown", "keyUp")
            for key in chord
        ]
        source = {"type": "key", "id": "keyboard", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def write(self, selector, text):
        self.run(f"document.querySelector({selector!r}).focus()")
        self.keys(CONTROL + "a", *text.replace("\n    ", ENTER))  # the editor indents

    def press(self, words):
        buttons = "[...document.querySelectorAll('button')]"
        self.run(f"{buttons}.find((each) => each.textContent === {words!r}).click()")

    def text(self):
        """Return what the page says, once Python has answered."""
        wait_for(lambda: self.run("!document.querySelector('article [aria-busy]')")["value"])
        return self.run("document.querySelector('article').innerText")["value"]


@pytest.fixture
def tab(tmp_path):
    program = shutil.which("firefox-esr") or pytest.skip("needs firefox-esr on PATH")
    settings = {
        "browser.download.dir": str(tmp_path),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # so it reaches loopback alone
    }
    profile, log = tmp_path / "profile", tmp_path / "log"
    profile.mkdir()
    lines = [f"user_pref({json.dumps(list(pair))[1:-1]});" for pair in settings.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as firefox:
        try:
            url = wait_for(lambda: re.search(r"ws://[\d.:]+", log.read_text()))[0]
            yield Tab(create_connection(f"{url}/session", timeout=180, suppress_origin=True))
        finally:
            firefox.terminate()


def test_a_journey(tab, address, tmp_path):
    tab.go(address + SET)
    for code, verdict in [
        (WRONG, "αV is missing from the denominator"),
        (HEAD + "while True: pass", "Did not finish"),
        (RIGHT, "4 of 4 points"),
    ]:
        tab.write(EDITOR, code)
        tab.keys(SHIFT + ENTER)
        assert verdict in tab.text()
    tab.write("[aria-label='Cell for trying things out']", "print(len(train), 'loaded')")
    tab.keys(SHIFT + ENTER)
    assert "6824 loaded" in tab.text()
    tab.write("textarea", "It is $a = 0$.")
    wait_for(lambda: tab.run("!!document.querySelector('.set-preview mjx-container')")["value"])

    tab.go(address + "book/progress.html")
    assert "4 of 20" in tab.text()
    tab.go(address + SET)
    assert "✓ Solved" in tab.text()
    tab.press("Download my notebook")
    file = tmp_path / "07_smoothing.ipynb"
    judgement = graded(wait_for(lambda: file.is_file() and file.read_bytes()))
    assert (judgement.points, judgement.written["why_held_out"]) == (4, "It is $a = 0$.")
