// A box for words, with a preview of their Markdown and mathematics.
import { make } from "./dom.js";
import { markdownIt } from "./libraries.js";

const markdown = markdownIt({ html: false }), escape = markdown.utils.escapeHtml;
const MATH = /^(?:\$\$([^]+?)\$\$|\$([^$\n]+?)\$|\\\[([^]+?)\\\]|\\\(([^]+?)\\\))/;

markdown.inline.ruler.before("escape", "math", (state, silent) => {
  const found = "$\\".includes(state.src[state.pos]) && MATH.exec(state.src.slice(state.pos));
  if (!found) return false;
  if (!silent) state.push("math", "", 0).content = found[1] ?? found[3] ? `\\[${found[1] ?? found[3]}\\]` : `\\(${found[2] ?? found[4]}\\)`;
  state.pos += found[0].length;
  return true;
});
markdown.renderer.rules.math = (tokens, i) => `<span class="math">${escape(tokens[i].content)}</span>`;
// Only a picture that came inside a notebook is shown, so the page asks no other host for anything.
markdown.renderer.rules.image = (tokens, i, _, { attachments }) => {
  const name = markdown.utils.lib.mdurl.decode(tokens[i].attrGet("src").replace("attachment:", ""));
  const [type, body] = Object.entries(attachments?.[name] ?? {})[0] ?? [], words = escape(tokens[i].content);
  return type ? `<img alt="${words}" src="${escape(`data:${type};base64,${[body].flat().join("")}`)}">` : `[${words}]`;
};

let typesetting = new Promise((resolve) => (document.readyState === "complete" ? resolve() : addEventListener("load", resolve)))
  .then(() => MathJax.startup.promise);

export function proseEditor({ label, text, typed, attachments }) {
  const box = make("textarea", { "aria-label": label, rows: 5, placeholder: "Put mathematics between dollar signs, as in $P(x \\mid y)$." });
  const preview = make("div", { class: "set-preview", role: "group", "aria-label": "Preview" });
  let timer;

  function draw() {
    typesetting = typesetting.then(async () => {
      MathJax.typesetClear([preview]);
      preview.innerHTML = markdown.render(box.value, { attachments: attachments() });
      await MathJax.typesetPromise([...preview.querySelectorAll(".math")]);
      for (const link of preview.querySelectorAll(".math [href]")) link.removeAttribute("href");
    }).catch(() => (preview.textContent = "The preview could not be drawn. Your text is unharmed."));
  }

  function show(words) {
    if (words === box.value) return;
    box.value = words;
    draw();
  }

  box.addEventListener("input", () => {
    typed(box.value);
    clearTimeout(timer);
    timer = setTimeout(draw, 250);
  });
  show(text);
  return { element: make("div", {}, box, preview), focus: () => box.focus(), show };
}
