"""Solving a set on its page: the editor, the verdicts, and whatever goes wrong in Python."""

from playwright.sync_api import expect

from tests.browser.page_checks import accessibility_findings
from tests.browser.solving import HEAD, RIGHT, SET, WRONG, Box

SCRATCH = "Cell for trying things out"


def test_from_a_slip_to_full_points_by_keyboard(visit, address):
    page = visit(SET, width=390, color_scheme="dark")
    box = Box(page)
    assert page.workers == []  # Python waits for its first use
    box.editor.press("Control+a")
    page.keyboard.type("def smooth_counts(counts, alpha):\nprint('α is', alpha)\n")
    page.keyboard.type("return (counts + alpha) / counts.sum(axis=1, keepdims=True)")
    assert box.text().endswith("\n    " + WRONG.removeprefix(HEAD))
    page.keyboard.press("Shift+Enter")
    assert "αV is missing from the denominator" in box.said() and "α is 0.5" in box.said()
    link = box.cell.get_by_role("link").get_attribute("href")
    assert link == f"{address}book/07_smoothing.html#add-alpha"

    for key in ("Escape", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    one_hint = box.said()
    expect(box.button("Next hint")).to_be_focused()
    assert len(box.press("Next hint")) > len(one_hint)
    assert "Work this case by hand" in box.press("Trace")

    box.write(HEAD + "table = counts + alpha\n    return table / tabel.sum(1)[:, None]").press()
    assert box.marked() == ["return table / tabel.sum(1)[:, None]"]
    loop = "rows = []\n    for row in counts + alpha:\n        rows.append(row / row.sum())"
    assert "Look at" in box.write(f"import math\n{HEAD}{loop}\n        return rows").press()
    assert box.marked() == ["return rows"]
    assert accessibility_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert "SyntaxError" in box.write(HEAD + "x = 1\n    return x +").press()
    assert box.marked() == ["return x +"]
    assert "must define smooth_counts" in box.write("def smooth(counts): pass").press()
    assert "4 of 4 points" in box.write(RIGHT).press() and box.marked() == []

    scratch = Box(page, SCRATCH).write("smooth_counts(np.array([[1, 3]]), 0)")
    assert scratch.press("Run") == "array([[0.25, 0.75]])"
    written = Box(page, "Your answer (why_held_out)").write("It is $a_1 < b_1$ <b>and</b> *so*.")
    expect(written.cell.locator(".set-preview mjx-container")).to_have_count(1)
    assert written.cell.locator(".set-preview em").all_inner_texts() == ["so"]
    assert "<b>and</b>" in written.cell.locator(".set-preview").inner_text()
    assert written.press("What a good answer says")

    box.press("Reset")
    assert "raise NotImplementedError" in box.text()
    box.editor.press("Control+z")
    assert box.text() == RIGHT


def test_the_student_is_not_blamed_for_what_the_browser_lacks(visit):
    box = Box(visit(SET))
    for line in ("import pandas", "from scipy.special import softmax", "%pip install x"):
        said = box.write(f"{line}\n{RIGHT}").press()
        assert "Not checked here" in said and "0 of 4" not in said
    said = box.write(RIGHT.replace("return", "import sklearn\n    return")).press()
    assert "but not sklearn" in said and "0 of 4" not in said
    for one in ("np.prod([10**5] * 3) / 1e15", "(np.ones(1, dtype=int) * 10**12)[0] / 1e12"):
        assert "4 of 4" in box.write(f"{RIGHT} * ({one})").press()
    scratch = Box(box.page, SCRATCH).write("load_corpus('movie_reviews')")
    assert "but not movie_reviews" in scratch.press("Run")


def test_no_loop_or_hog_freezes_the_page(visit):
    box = Box(visit(SET))
    assert "Did not finish" in box.write(HEAD + "while True: pass").press()
    assert "never ends" in box.write("while True: print('and again')").press()
    assert len(box.said()) < 21_000
    hog = HEAD + "kept = []\n    while True: kept.append(np.empty(10**7))"
    assert "memory" in box.write(hog).press().lower()

    in_c = HEAD + "return sum(iter(int, 1))"
    box.write(in_c).button("Check").click()
    expect(box.cell.get_by_text("Running…")).to_be_visible(timeout=60_000)
    other = Box(box.page, "make_folds").write("# typed meanwhile")
    assert "Stopped" in box.press("Stop")
    assert (box.text(), other.text()) == (in_c, "# typed meanwhile")
    assert "4 of 4" in box.write(RIGHT).press()


def test_a_failed_load_says_so_and_can_be_tried_again(browser, address):
    with browser.new_context() as context:
        context.route("**/*.bin", lambda route: route.abort())
        page = context.new_page()
        page.goto(address + SET, timeout=60_000)
        box = Box(page).write(RIGHT)
        assert "could not be loaded" in box.press()
        context.unroute("**/*.bin")
        assert "4 of 4" in box.press("Try again")

        context.route("**/movie_sentences.bin", lambda route: route.fulfill(status=503))
        scratch = Box(page, SCRATCH).write("len(train)")
        assert "could not be loaded (the server answered 503)" in scratch.press("Run")


def test_a_press_while_python_loads_is_not_lost(visit):
    page, held = visit(SET), []
    page.context.route("**/about.json", lambda route: held.append(route))
    box = Box(page).write(WRONG)
    with page.context.expect_event("request", lambda request: "about.json" in request.url):
        box.button("Check").click()
    box.write(RIGHT).button("Check").click()
    held[0].continue_()
    assert "4 of 4" in box.said()
