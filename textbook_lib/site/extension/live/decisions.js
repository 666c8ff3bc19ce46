// The mode against the decision with the least expected loss, on ordered levels.
"use strict";

Live.start("decisions", (form, part) => {
  const { element, number, sum } = Live;
  const initial = Live.data.decisions.probabilities;
  const levels = initial.map((_, k) => k + 1);
  const TILTS = [0.1, 0.2, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5, 10];
  const PRESETS = {
    "All errors equal": [0, 1], "Distance": [1, 1], "Squared distance": [2, 1], "Overrating is costly": [1, 4],
  };

  // As in textbook_lib.decisions, values that differ only by rounding tie, and the first wins.
  function highest(values) {
    const best = Math.max(...values);
    return levels.filter((_, k) => Math.abs(values[k] - best) <= 1e-13 * Math.abs(best));
  }

  function drawBars(box, values, chosen, name) {
    const tallest = Math.max(...values) || 1;
    box.replaceChildren(...values.map((value, k) =>
      element("div", { class: chosen.includes(levels[k]) ? "live-chosen" : "", "data-value": value },
        element("strong", {}, chosen.includes(levels[k]) ? name : ""),
        element("span", {}, number(value)),
        element("div", { style: `height: ${(6.5 * value) / tallest}rem` }),
        element("span", {}, String(levels[k])))));
  }

  function drawLosses(loss, best) {
    const cell = (cost, d) =>
      element("td", { class: levels[d] === best ? "live-chosen" : "" }, String(Number(cost.toPrecision(3))));
    part("losses").replaceChildren(
      element("tr", {}, element("td"), ...levels.map((d) => element("th", { scope: "col" }, String(d)))),
      ...loss.map((row, k) =>
        element("tr", {}, element("th", { scope: "row" }, String(levels[k])), ...row.map(cell))));
  }

  const listed = (values) => new Intl.ListFormat("en-GB").format(values.map(String));

  function verdict(modes, [best, ...tied]) {
    const tie = tied.length ? ` It ties with ${listed(tied)}, and a tie goes to the first.` : "";
    if (modes.length === levels.length) return `All levels are equally likely. The best decision is level ${best}.${tie}`;
    if (modes.length > 1) return `Levels ${listed(modes)} are equally the most likely. The best decision is level ${best}.${tie}`;
    if (best === modes[0]) return `The best decision is the mode, level ${best}.${tie}`;
    return `The best decision is level ${best}, although the mode is level ${modes[0]}.${tie.replace("It", `Level ${best}`)}`;
  }

  const weights = initial.map((value, k) =>
    element("input", { name: `weight${levels[k]}`, type: "range", min: 0, max: 1, step: 0.01, value }));
  part("weights").append(
    ...weights.map((slider, k) =>
      element("label", {}, element("span", {}, `P(level ${levels[k]}) = `, element("b")), slider)),
    element("div", { class: "live-buttons" }, Live.button("Reset the probabilities", form, () =>
      weights.forEach((slider, k) => (slider.value = initial[k])))));
  form.tilt.max = TILTS.length - 1;
  form.tilt.value = TILTS.indexOf(1);
  part("presets").append(...Object.entries(PRESETS).map(([name, [power, tilt]]) =>
    Live.button(name, form, () => {
      form.power.value = power;
      form.tilt.value = TILTS.indexOf(tilt);
    })));

  return () => {
    const [power, tilt] = [Number(form.power.value), TILTS[form.tilt.value]];
    const raw = weights.map((slider) => Number(slider.value));
    const p = raw.map((weight) => (sum(raw) ? weight / sum(raw) : 1 / raw.length));
    const cost = (k, d) => (k === d ? 0 : Math.abs(k - d) ** power * (d > k ? tilt : 1));
    const loss = levels.map((k) => levels.map((d) => cost(k, d)));
    const risks = levels.map((_, d) => sum(p.map((share, k) => share * loss[k][d])));
    const modes = highest(p), best = highest(risks.map((risk) => -risk));

    Live.label(form.power, String(power));
    Live.label(form.tilt, String(tilt));
    weights.forEach((slider, k) => Live.label(slider, number(p[k])));
    drawBars(part("probabilities"), p, modes.length < levels.length ? modes : [], "mode");
    drawBars(part("risks"), risks, best, "best");
    drawLosses(loss, best[0]);
    part("verdict").dataset.value = best[0];
    part("verdict").textContent = verdict(modes, best);
  };
});
