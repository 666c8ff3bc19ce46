"""What must hold of every page. Two files of tests share the pages, so that two cores can."""

from importlib.util import find_spec
from pathlib import Path

import pytest

UNFOLD = """async () => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  document.querySelectorAll(".toggle-hidden").forEach((n) => n.classList.remove("toggle-hidden"));
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
}"""
RAW_TEX = r"""() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("pre, code, mjx-container, .cell_output").forEach((n) => n.remove());
  return article.textContent.match(/.{0,30}(\$\$|\\[a-zA-Z(\[]|\$[^\s\d$][^$\n]*\$).{0,30}/g) ?? [];
}"""
# The theme clips the article, so something too wide can be cut off without the page scrolling.
TOO_WIDE = """() => [...document.querySelectorAll("article :is(p,img,table,pre,mjx-math,form)")]
  .filter((node) => {
    for (let box = node.parentElement; box.tagName !== "ARTICLE"; box = box.parentElement) {
      if (getComputedStyle(box).overflowX === "auto") return false;
    }
    return node.getBoundingClientRect().right > innerWidth + 1;
  }).map((node) => node.parentElement.textContent.slice(0, 80))"""
# Contrast is most of axe's work, so it gets one text for each look: a colour, a size and what is
# behind it. It is spared the letters of formulas, which screen readers skip.
AXE = r"""async (part) => {
  const formulas = [...document.querySelectorAll("mjx-math")], looks = new Map();
  const widths = formulas.map((each) => each.offsetWidth);
  formulas.forEach((each, n) => (each.replaceChildren(), each.style.width = `${widths[n]}px`));
  for (const node of document.querySelectorAll(`${part} :not(mjx-container *)`)) {
    const texts = [...node.childNodes].filter((each) => each instanceof Text);
    if (!texts.some((each) => /\w/.test(each.data)) || !node.checkVisibility()) continue;
    const look = [getComputedStyle(node).color, getComputedStyle(node).fontSize];
    for (let box = node; box; box = box.parentElement) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(box);
      look.push(backgroundColor, backgroundImage, opacity);
    }
    looks.set([...new Set(look)].join(), node);
  }
  for (const node of looks.values()) node.dataset.look = "";
  axe.configure({rules: [{id: "color-contrast", selector: "[data-look]"}]});
  return (await axe.run(part, {resultTypes: ["violations"], preload: false})).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id} (${found.nodes.length}): ${found.nodes[0].html.slice(0, 200)} `
      + found.nodes[0].failureSummary);
}"""


def accessibility_findings(page, part="article"):
    spec = find_spec("axe_playwright_python")
    if spec is None:
        pytest.skip("all but the last check passed; that needs: pip install axe-playwright-python")
    page.add_style_tag(content="* { transition: none !important }")
    page.add_script_tag(path=Path(spec.origin).with_name("axe.min.js"))
    return page.evaluate(AXE, part)


def live_figure_shows(page):
    """Say whether the figure's controls are seen, and whether its picture is."""
    return [page.locator(part).is_visible() for part in (".live form", ".live-picture img")]


def check_on_a_phone(visit, name):
    """The page is typeset, fits the screen, prints its live figure's picture and is accessible."""
    page = visit(f"{name}.html", width=390)
    page.evaluate(UNFOLD)
    assert page.locator("article .math:not(:has(mjx-container))").all_text_contents() == []
    assert page.locator("mjx-merror").all_text_contents() == []
    assert page.evaluate(RAW_TEX) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(TOO_WIDE) == []
    is_live = bool(page.locator(".live").count())
    assert bool(page.locator("script[src*='/live/']").count()) == is_live
    if is_live:
        assert live_figure_shows(page) == [True, False]
        page.emulate_media(media="print")
        assert live_figure_shows(page) == [False, True]
        page.emulate_media(media="null")
    assert accessibility_findings(page) == []
