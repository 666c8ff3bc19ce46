// What every page needs beyond the theme.
"use strict";

// Paper is white and cannot be unfolded. The reader's theme and folds come back afterwards.
{
  const root = document.documentElement.dataset;
  let screen = null;
  const setPrinting = (printing) => {
    if (printing && !screen) {
      screen = { theme: root.theme, folds: document.querySelectorAll("article details:not([open], .hide)") };
    }
    if (!screen) return;
    root.theme = printing ? "light" : screen.theme;
    for (const fold of screen.folds) fold.open = printing;
    if (!printing) screen = null;
  };
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));
}

document.addEventListener("click", (event) => {
  // The whole bar of a fold is its button. sphinx-togglebutton fails on anything inside the bar.
  const bar = event.target.closest(".toggle > .admonition-title");
  if (bar && bar !== event.target) {
    event.preventDefault();
    event.stopPropagation();
    bar.click();
  }
  // A drawer would otherwise stay over the section that was chosen in it.
  event.target.closest("a[href]")?.closest("dialog")?.close();
}, { capture: true });

// Once the mathematics is typeset, whatever is too wide scrolls, and the keyboard can reach it.
window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const article = document.querySelector(".bd-article");
  if (!article) return;

  // Keep a comma or full stop on the same line as the formula before it.
  for (const formula of article.querySelectorAll("span.math")) {
    const next = formula.nextSibling;
    const [marks] = (next instanceof Text && next.data.match(/^[.,;:?)]+/)) || [];
    if (marks) {
      formula.append(marks);
      next.deleteData(0, marks.length);
    }
  }

  function fit() {
    for (const formula of article.querySelectorAll("span.math")) {
      const width = formula.querySelector("mjx-math")?.offsetWidth ?? 0;
      const line = formula.closest("p, li, dd, figcaption");
      if (line) formula.classList.toggle("too-wide", width > line.clientWidth + 1);
    }
    const boxes = "div.math mjx-container, .too-wide, .text_html, .pst-scrollable-table-container, pre";
    for (const box of article.querySelectorAll(boxes)) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }

  // A search leads to a section. Its first marked word may be folded away, or far down.
  function showFound() {
    const section = document.querySelector(":target");
    const marks = [...(section?.querySelectorAll(".highlighted") ?? [])];
    const mark = marks.find((each) => !each.closest("details.hide"));
    if (!mark) return;
    mark.closest("details")?.setAttribute("open", "");
    mark.closest(".toggle-hidden")?.querySelector(".admonition-title").click();
    const isNear = mark.getBoundingClientRect().bottom - section.getBoundingClientRect().top < 0.75 * innerHeight;
    (isNear ? section : mark).scrollIntoView({ block: isNear ? "start" : "center", behavior: "instant" });
  }

  fit();
  setTimeout(showFound, 20); // Sphinx takes 10 ms before it marks them
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(article);
});
