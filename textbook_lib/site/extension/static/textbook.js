// Once the mathematics is typeset, whatever is too wide scrolls, and the keyboard can reach it.
"use strict";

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

  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(article);
});
