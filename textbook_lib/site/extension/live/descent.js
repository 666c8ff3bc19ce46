// Gradient descent on logistic regression with two weights: summed NLL + l2/2 |weights|².
"use strict";

Live.start("descent", (form, part) => {
  const { element, number, sum } = Live;
  const { words, rows, l2, start, steps, tolerance, stepSizes, box, minimum, contours } = Live.data.descent;
  const ETAS = [
    0.0005, 0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.025, 0.03, 0.035, 0.04, 0.05,
    0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1,
  ];
  const [LEFT, RIGHT, TOP, BOTTOM] = [52, 330, 10, 246];
  const starts = [form.start0, form.start1];

  // A row is the two counts, the label, and how many sentences have them.
  const margin = ([a, b, label], w) => (2 * label - 1) * (a * w[0] + b * w[1]);
  const nll = (m) => Math.max(-m, 0) + Math.log1p(Math.exp(-Math.abs(m)));
  const objective = (w) =>
    sum(rows.map((row) => row[3] * nll(margin(row, w)))) + (l2 / 2) * (w[0] ** 2 + w[1] ** 2);
  const gradient = (w) => w.map((weight, j) => l2 * weight -
    sum(rows.map((row) => row[3] * row[j] * (2 * row[2] - 1) * Live.sigmoid(-margin(row, w)))));
  const isFlat = (w) => gradient(w).every((slope) => Math.abs(slope) <= tolerance);

  function descend(from, eta) {
    const path = [from];
    while (path.length <= steps && !isFlat(path.at(-1))) {
      const slope = gradient(path.at(-1));
      path.push(path.at(-1).map((weight, j) => weight - eta * slope[j]));
    }
    return path;
  }

  function verdict(path, eta) {
    const value = number(objective(path.at(-1)));
    if (isFlat(path.at(-1))) return `Converges: after ${path.length - 1} steps it is at the minimum, J = ${value}.`;
    const end = `After ${steps} steps J = ${value}, and the minimum is ${number(minimum.value)}.`;
    // Far away the penalty rules, and each step multiplies the weights by 1 − ηλ.
    if (eta * l2 > 2) return `Diverges: the overshoots keep growing. ${end}`;
    const [a, b, c] = path.slice(-3);
    const turnsBack = sum([0, 1].map((j) => (b[j] - a[j]) * (c[j] - b[j]))) < 0;
    const gap = objective(c) - minimum.value;
    if (turnsBack && gap >= 0.005) return `Oscillates: each step jumps across the valley. ${end}`;
    // So near, the map shows the path's end on the cross.
    if (gap < 0.1) return `Nearly there: it has all but reached the minimum. ${end}`;
    return `Crawls: it is still going downhill. ${end}`;
  }

  // Draw labelled axes. Return where to plot, and the function from values to pixels.
  function chart(svg, [x0, x1, y0, y1], xTicks, yTicks, xLabel, yLabel) {
    const place = ([x, y]) => [
      LEFT + ((x - x0) / (x1 - x0)) * (RIGHT - LEFT), BOTTOM - ((y - y0) / (y1 - y0)) * (BOTTOM - TOP),
    ];
    const text = (words, attributes) => element("svg:text", { "text-anchor": "middle", ...attributes }, words);
    const frame = { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP };
    const area = element("svg:svg", { ...frame, viewBox: Object.values(frame).join(" ") });
    svg.replaceChildren(
      element("svg:rect", { ...frame, class: "live-frame" }), area,
      ...xTicks.map(([x, name]) => text(name, { x: place([x, 0])[0], y: BOTTOM + 17 })),
      ...yTicks.map(([y, name]) => text(name, { x: LEFT - 5, y: place([0, y])[1] + 4, "text-anchor": "end" })),
      text(xLabel, { x: (LEFT + RIGHT) / 2, y: BOTTOM + 37 }),
      text(yLabel, { transform: `translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)` }));
    return [area, place];
  }

  const line = (points, name) => element("svg:polyline", { points: points.join(" "), class: name });
  const dot = ([cx, cy], r, name) => element("svg:circle", { cx, cy, r, class: name });
  const ticks = (values) => values.map((value) => [value, number(value, 0)]);

  function drawMap(path) {
    const [area, place] = chart(part("map"), box, ticks([-4, -2, 0, 2]), ticks([-2, 0, 2]),
      `Weight of “${words[0]}”`, `Weight of “${words[1]}”`);
    // SVG misdraws huge coordinates, and such points are far off the map anyway.
    const points = path.filter((w) => Math.hypot(...w) < 1e4).map(place);
    const [x, y] = place(minimum.point);
    area.append(
      ...contours.map((contour) => line(contour.map(place), "live-contour")),
      line(points, "live-path"), ...points.map((point) => dot(point, 2.2, "live-step")),
      dot(points[0], 6, "live-start"),
      element("svg:path", { d: `M${x - 5},${y - 5}l10,10m0,-10l-10,10`, class: "live-minimum" }));
  }

  function drawCurve(path) {
    const powers = [[-6, "10⁻⁶"], [-3, "10⁻³"], [0, "1"], [3, "10³"], [6, "10⁶"]];
    const [area, place] = chart(part("curve"), [-1, steps + 1, -7, 7], ticks([0, steps / 2, steps]),
      powers, "Step", "J above its minimum");
    const height = (w) => Math.log10(Math.max(objective(w) - minimum.value, 1e-7));
    const points = path.map((w, step) => place([step, height(w)]));
    area.append(line(points, "live-path"), ...points.map((point) => dot(point, 2.2, "live-step")));
  }

  function moveStart(event) {
    const toMap = part("map").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    form.start0.value = box[0] + ((x - LEFT) / (RIGHT - LEFT)) * (box[1] - box[0]);
    form.start1.value = box[2] + ((BOTTOM - y) / (BOTTOM - TOP)) * (box[3] - box[2]);
    form.dispatchEvent(new Event("input"));
  }

  // A finger taps, so that a swipe still scrolls the page. A mouse may also drag.
  part("map").addEventListener("click", moveStart);
  part("map").addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) moveStart(event);
  });
  starts.forEach((slider, j) => {
    [slider.min, slider.max] = box.slice(2 * j, 2 * j + 2);
    slider.value = start[j];
    part(`word${j}`).textContent = words[j];
  });
  form.eta.max = ETAS.length - 1;
  form.eta.value = ETAS.indexOf(stepSizes.Converge);
  part("presets").append(...Object.entries(stepSizes).map(([name, eta]) =>
    Live.button(name, form, () => (form.eta.value = ETAS.indexOf(eta)))));
  part("note").textContent =
    "Click or tap the map to move the start (the ring). The cross is the minimum. J is the summed NLL of " +
    `the ${sum(rows.map((row) => row[3]))} review sentences that hold “${words[0]}” or “${words[1]}”, ` +
    `plus an L2 penalty with λ = ${l2}. The features are those two counts, and there is no bias.`;

  return () => {
    const eta = ETAS[form.eta.value];
    const path = descend(starts.map((slider) => Number(slider.value)), eta);
    Live.label(form.eta, String(eta));
    starts.forEach((slider, j) => Live.label(slider, number(path[0][j], 1)));
    drawMap(path);
    drawCurve(path);
    part("verdict").textContent = verdict(path, eta);
    part("verdict").dataset.value = JSON.stringify(path.map((w) => [...w, objective(w)]));
  };
});
