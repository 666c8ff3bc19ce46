// A chapter's problems. Their draws load when the reader comes near, and call `start`.
"use strict";

window.Practise = (() => {
  const box = document.querySelector(".practise");
  const key = `practice/${box.dataset.chapter}`;
  const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
  const NUMBER = new RegExp(`^([-+]?) ?(?:(\\d+) (?=\\d+ ?/))?(${DECIMAL})(?: ?/ ?(-?${DECIMAL}))? ?(%?)$`, "i");

  // Returns NaN for what cannot be read. Only in a whole number does 1,250 have thousands.
  function read(typed, whole) {
    let text = typed.replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[¼-¾⅐-⅞！-～]/g, (c) => c.normalize("NFKC"))
      .replace(/[−–]/g, "-").replace(/[⁄÷]/g, "/").replace(/\s+/g, " ").replace(/^ ?[=≈]/, "").trim();
    if (whole && /^[-+]?[1-9]\d{0,2}([, ]\d{3})+$/.test(text)) text = text.replace(/[, ]/g, "");
    const [, sign, units = 0, top, bottom = 1, percent] = text.replaceAll(",", ".").match(NUMBER) ?? [];
    const value = (sign === "-" ? -1 : 1) * (Number(units) + top / bottom) / (percent ? 100 : 1);
    return Number.isFinite(value) ? value : NaN;
  }

  // Returns the kind of verdict, and its words as HTML.
  function judge(typed, part, { hints, otherwise }) {
    if (!typed.trim()) return ["unread", part.options.length ? "Choose an option." : "Type an answer."];
    const value = read(typed, part.whole);
    if (Number.isNaN(value)) return ["unread", "That cannot be read as one number. Write it like 3/8, 0.375 or −2."];
    const near = (answer) => Math.abs(value - answer.value) <= answer.within + 1e-12;
    if (near(part.right)) return ["right", "✓ Right."];
    const known = part.wrong.find(near);
    if (known) return ["wrong", `✗ ${hints[known.hint]}`];
    const rounded = !part.whole && !typed.includes("/") && Math.abs(part.right.value.toPrecision(2) - value) < 1e-12;
    return rounded ? ["unread", "Close. Give 3 significant figures, or a fraction."] : ["wrong", `✗ ${hints[otherwise]}`];
  }

  async function fill(element, html) {
    window.MathJax?.typesetClear?.([element]);
    element.innerHTML = html;
    await window.MathJax?.startup?.promise;
    await window.MathJax?.typesetPromise?.([element]);
    for (const wide of element.querySelectorAll("table, mjx-container[display]")) {
      if (wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0; // so that keys can scroll it
    }
  }

  const field = (part, n) => (part.options.length
    ? `<fieldset><legend>${part.label}</legend>${part.options.map((option, value) =>
      `<label><input type="radio" name="part${n}" value="${value}"> ${option}</label>`).join("")}</fieldset>`
    : `<label for="practise-${n}">${part.label} <small>(${part.form})</small></label>
       <input id="practise-${n}" name="part${n}" type="text" autocomplete="off" autocapitalize="off" spellcheck="false">`
  ) + '<p class="practise-verdict" role="status"></p>';

  function start(problems) {
    box.innerHTML = `<div class="practise-list" role="group" aria-label="Problems"></div>
      <form><div class="practise-question" tabindex="-1"></div>
        <p class="practise-buttons"><button>Check</button>
          <button type="button" name="show">Show the solution</button>
          <button type="button" name="next">New numbers</button></p>
        <p class="practise-note" role="status"></p>
        <div class="practise-solution" tabindex="-1"></div></form>`;
    const form = box.querySelector("form");
    const [list, question, note, solution] = ["list", "question", "note", "solution"]
      .map((name) => box.querySelector(`.practise-${name}`));
    // For each problem, the draw that the reader is at, and whether its solution was shown.
    const places = Saved.get(`${key}/places`) ?? {};
    const solved = () => (Saved.get(key)?.solved ?? []).filter((id) => problems.some((each) => each.id === id));
    let problem;
    const place = () => places[problem.id] ?? { draw: 0, shown: false };
    const draw = () => problem.draws[place().draw % problem.draws.length];

    function move(to) {
      places[problem.id] = to;
      Saved.set(`${key}/places`, { ...Saved.get(`${key}/places`), [problem.id]: to });
    }

    function label() {
      problems.forEach((each, n) => {
        list.children[n].textContent = each.title + (solved().includes(each.id) ? " ✓" : "");
        list.children[n].setAttribute("aria-pressed", each === problem);
      });
    }

    function ask(chosen) {
      problem = chosen;
      label();
      note.textContent = "";
      fill(solution, "");
      fill(question, draw().statement + draw().parts.map(field).join(""));
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const kinds = draw().parts.map((part, n) => {
        const [kind, words] = judge(form.elements[`part${n}`].value, part, problem);
        const verdict = question.querySelectorAll(".practise-verdict")[n];
        verdict.dataset.kind = kind;
        fill(verdict, words);
        return kind;
      });
      if (kinds.some((kind) => kind !== "right")) note.textContent = "";
      else if (place().shown) note.textContent = "You have seen this solution. Solve it with new numbers to make it count.";
      else if (Saved.set(key, { solved: [...new Set([...solved(), problem.id])], total: problems.length })) {
        note.textContent = `Solved: ${solved().length} of this chapter's ${problems.length}.`;
      } else note.textContent = "Solved, but this browser does not let the page save your progress.";
      label();
    });
    form.elements.show.addEventListener("click", () => {
      move({ ...place(), shown: true });
      const answers = draw().parts.map((part) => `<li>${part.label}: ${part.shown}</li>`);
      fill(solution, `${draw().solution}<ul>${answers.join("")}</ul>`);
      solution.focus();
    });
    form.elements.next.addEventListener("click", () => {
      move({ draw: place().draw + 1, shown: false });
      ask(problem);
      question.focus();
    });
    for (const each of problems) {
      list.appendChild(document.createElement("button")).addEventListener("click", () => ask(each));
    }
    Saved.watch(label);
    ask(problems.find((each) => !solved().includes(each.id)) ?? problems[0]);
  }

  const draws = document.createElement("script");
  draws.src = new URL(`practise/${encodeURIComponent(box.dataset.chapter)}.js`, document.currentScript.src);
  draws.onerror = () => { box.textContent = "The problems could not be loaded. Reload the page to try again."; };
  new IntersectionObserver((entries) => {
    if (!draws.isConnected && entries.some((entry) => entry.isIntersecting)) document.head.append(draws);
  }, { rootMargin: "600px" }).observe(box);

  return { start, read };
})();
