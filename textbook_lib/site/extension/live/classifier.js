// Multinomial naive Bayes on the library's word counts, with unknown words ignored.
"use strict";

Live.start("classifier", (form, part) => {
  const { element, number, sum, tokenize } = Live;
  const { words, counts, prior, sentences, examples } = Live.data.classifier;
  const ALPHAS = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, 300, 1000];
  const MOST_ROWS = 200;
  const columns = new Map(words.map((word, column) => [word, column]));
  const totals = counts.map(sum);

  function weigh(tokens, alpha) {
    const repeats = new Map();
    for (const token of tokens) repeats.set(token, (repeats.get(token) ?? 0) + 1);
    return [...repeats].map(([word, times]) => {
      if (!columns.has(word)) return { word, times, value: 0 };
      const seen = counts.map((row) => row[columns.get(word)]);
      const logs = seen.map((n, k) => Math.log((n + alpha) / (totals[k] + alpha * words.length)));
      return { word, times, seen, value: times * (logs[1] - logs[0]) };
    });
  }

  // Every bar starts in the middle, and goes right for positive.
  function bar(value, scale) {
    const width = 50 * Math.min(1, Math.abs(value) / scale) || 0;
    return element("div", {
      class: value > 0 ? "live-positive" : "live-negative",
      style: `width: ${width}%; margin-left: ${value > 0 ? 50 : 50 - width}%`,
    });
  }

  function row(name, seen, value, scale) {
    return element("tr", { "data-value": value },
      element("th", { scope: "row" }, ...name),
      element("td", {}, seen),
      element("td", { class: "live-axis" }, bar(value, scale)),
      element("td", {}, (value >= 0.005 ? "+" : "") + number(value)));
  }

  function verdict(logOdds) {
    if (Number.isNaN(logOdds)) return "No posterior: each class has a word that it never saw. Raise α.";
    const p = Live.sigmoid(logOdds);
    let share = `= ${(100 * p).toFixed(1)}%`;
    if (Number.isFinite(logOdds) && p > 0.999) share = "> 99.9%";
    if (Number.isFinite(logOdds) && p < 0.001) share = "< 0.1%";
    const name = logOdds > 0 ? "Positive" : logOdds < 0 ? "Negative" : "A tie";
    return `${name}: P(positive | review) ${share}`;
  }

  form.review.value = examples[0];
  form.alpha.max = ALPHAS.length - 1;
  form.alpha.value = ALPHAS.indexOf(1);
  form.prior.value = prior;
  const pick = (text) => Live.button(text, form, () => (form.review.value = text));
  part("examples").append(...examples.slice(1).map(pick));
  part("note").textContent =
    `Naive Bayes, trained on ${sentences.toLocaleString("en")} sentences from film reviews. ` +
    "“Seen” counts a word in the negative and the positive ones. Unknown words are ignored.";

  return () => {
    const alpha = ALPHAS[form.alpha.value];
    const positive = Number(form.prior.value);
    Live.label(form.alpha, String(alpha));
    Live.label(form.prior, number(positive));

    const parts = weigh(tokenize(form.review.value), alpha);
    const bias = Math.log(positive / (1 - positive));
    const values = parts.map(({ value }) => value);
    const logOdds = bias + sum(values);
    // The scale only grows past 4, so that bars are seen to shrink as α rises.
    const sizes = [...values, bias, logOdds].map(Math.abs).filter(Number.isFinite);
    const scale = sizes.reduce((a, b) => Math.max(a, b), 4);

    const rows = parts.slice(0, MOST_ROWS).map(({ word, times, seen, value }) => {
      const name = [element("bdi", {}, word), times > 1 ? ` ×${times}` : ""];
      return row(name, seen ? seen.join(" : ") : "unknown", value, scale);
    });
    const rest = values.slice(MOST_ROWS);
    if (rest.length) rows.push(row([`(${rest.length} more)`], "", sum(rest), scale));
    part("words").replaceChildren(...rows);
    part("totals").replaceChildren(row(["Prior"], "", bias, scale), row(["Total"], "", logOdds, scale));
    part("verdict").textContent = verdict(logOdds);
    part("verdict").dataset.value = Live.sigmoid(logOdds);
    part("posterior").replaceChildren(bar(Live.sigmoid(logOdds) - 0.5, 0.5));
  };
});
