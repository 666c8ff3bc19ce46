import re
import shutil
import threading

import pytest

from tests.book.built import built_site
from textbook_lib.site import open_server

pytest.register_assert_rewrite("tests.browser.page_checks")


@pytest.fixture(scope="module")
def browser():
    """One for each file: while it is open, Playwright holds the process's event loop."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def site():
    """The real book's folder. A file of tests that builds a course of its own replaces this."""
    return built_site()


@pytest.fixture(scope="module")
def address(site, tmp_path_factory):
    """The site's address, under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    (root / "courses").mkdir()
    (root / "courses" / "text").symlink_to(site)
    with open_server(root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/courses/text/"
        server.shutdown()


@pytest.fixture
def visit(browser, address):
    """Open a page. The test fails on a script error, a missing file or an outside request."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(name, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 844}, **options))
        contexts[-1].route(re.compile(f"^(?!{re.escape(address)})"), refuse)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.on("console", lambda m: m.type == "error" and problems.append(f"console: {m.text}"))
        page.on("response", lambda r: r.status >= 400 and problems.append(f"missing: {r.url}"))
        page.goto(address + name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
