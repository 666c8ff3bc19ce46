"""From a set's link to its first verdict, beside a bare page that starts Pyodide and imports numpy.

    make book && python benchmarks/first_verdict.py

Prints a Markdown table, and exits with 1 if the set needs over 13 MB or 1.5 times as long. Each
visit has an empty cache, and the two take turns. The server is on loopback and compresses nothing.
The set's figures cover the whole page, with its theme and mathematics, and a wrong answer.
"""

import argparse
import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from textbook_lib._runtime import pyodide

MOST_BYTES, MOST_RATIO = 13_000_000, 1.5
ANSWER = """\
def smooth_counts(counts, alpha):
    return (counts + alpha) / counts.sum(axis=1, keepdims=True)"""
BARE = """\
<script type="module">
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("wheels/%s").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
document.body.textContent = pyodide.runPython("import numpy; 'Ready'");
</script>"""
sent: list[int] = []


class Counting(SimpleHTTPRequestHandler):
    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            sent.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def bare(page: Page, address: str) -> None:
    page.goto(f"{address}/bare/index.html", wait_until="commit")
    page.get_by_text("Ready", exact=True).wait_for()


def first_verdict(page: Page, address: str) -> None:
    page.goto(f"{address}/site/book/exercises/07_smoothing.html", wait_until="commit")
    editor = page.get_by_role("textbox", name="smooth_counts")
    editor.fill(ANSWER)
    editor.press("Shift+Enter")
    page.get_by_text("αV is missing").wait_for()


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--site", type=Path, default=Path(__file__).parents[1] / "_build/html")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    seconds: dict[Any, list[float]] = {bare: [], first_verdict: []}
    sizes = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "site").symlink_to(options.site.resolve())
        home = shutil.copytree(pyodide(), Path(folder, "bare"))
        (home / "index.html").write_text(BARE % next(home.glob("wheels/numpy-*")).name)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for visit in [*seconds] * options.rounds:
            with browser.new_context() as context:
                page = context.new_page()
                page.set_default_timeout(300_000)
                sent.clear()
                start = time.perf_counter()
                visit(page, f"http://127.0.0.1:{server.server_port}")
                seconds[visit].append(time.perf_counter() - start)
                sizes[visit] = sum(sent)

    print("| Page | Sent | Median time |\n|---|--:|--:|")
    for visit, name in [(bare, "Bare Pyodide, to `import numpy`"), (first_verdict, "Set 7")]:
        print(f"| {name} | {sizes[visit] / 1e6:.1f} MB | {median(seconds[visit]):.1f} s |")
    ratio = median(seconds[first_verdict]) / median(seconds[bare])
    print(f"\nThe first verdict takes {ratio:.2f} times as long.")
    return int(ratio > MOST_RATIO or sizes[first_verdict] > MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
