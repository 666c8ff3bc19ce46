// Making elements. Children that are strings stay text.
export const data = JSON.parse(document.getElementById("set-data").textContent);
export const root = new URL("../../..", import.meta.url);

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

export function button(words, action, kind = "") {
  const element = make("button", { type: "button", class: `set-button ${kind}` }, words);
  element.addEventListener("click", action);
  return element;
}

export const row = (...children) => make("div", { class: "set-row" }, ...children);
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
export const sum = (numbers) => Number(numbers.reduce((a, b) => a + b, 0).toFixed(2));
