// What the live figures share.
"use strict";

const Live = {
  data: {},

  // Start each figure of this name. `setUp(form, part)` returns the function that redraws it.
  start(name, setUp) {
    for (const figure of document.querySelectorAll(`.live-${name}`)) {
      const form = figure.querySelector("form");
      const draw = setUp(form, (key) => form.querySelector(`[data-part="${key}"]`));
      form.addEventListener("input", draw);
      form.addEventListener("submit", (event) => event.preventDefault());
      draw();
      figure.classList.add("live-started");
    }
  },

  // Strings among the children become text, never markup.
  element(tag, attributes = {}, ...children) {
    const node = tag.startsWith("svg:")
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
      : document.createElement(tag);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    node.append(...children);
    return node;
  },

  button(text, form, act) {
    const button = Live.element("button", { type: "button" }, text);
    button.addEventListener("click", () => {
      act();
      form.dispatchEvent(new Event("input"));
    });
    return button;
  },

  // Show a slider's value beside it, and to screen readers.
  label(slider, text) {
    slider.closest("label").querySelector("b").textContent = text;
    slider.setAttribute("aria-valuetext", text);
  },

  number(value, digits = 2) {
    if (Number.isNaN(value)) return "undefined";
    if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
    const text = Math.abs(value) < 1e6 ? value.toFixed(digits) : value.toExponential(1);
    return Number(text) === 0 ? text.replace("-", "") : text.replace("-", "−");
  },

  // The same words as textbook_lib.tokenize, by the same steps.
  tokenize(text) {
    const invisible = /[\p{Cf}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\u{e0100}-\u{e01ef}]/gu;
    const spaced = text
      .replace(/[^\p{L}\p{Mn}\p{Mc}\p{Nd}\p{Nl}\p{Cf}_]|[\u200bℹ]/gu, " ")
      .replace(invisible, (character) => (character === "\u200c" ? character : ""))
      .replace(/(?<![\u0620-\u06ff])\u200c|\u200c(?![\u0620-\u06ff])/g, "")
      .normalize("NFD").toLowerCase()
      .replace(/i\p{M}+/gu, (marked) => marked.replaceAll("\u0307", ""));
    return spaced.normalize("NFC").match(/[\p{L}\p{N}_][^ ]*/gu) ?? [];
  },

  sigmoid(z) {
    const small = Math.exp(-Math.abs(z));
    return (z >= 0 ? 1 : small) / (1 + small);
  },

  sum: (values) => values.reduce((total, value) => total + value, 0),
};
