// The kinds of cell on a set's page: an answer, a written answer, a given cell, and one's own.
import { button, data, make, row } from "./dom.js";
import { codeEditor } from "./editor.js";
import { ownCells } from "./notebook.js";
import { Output } from "./output.js";
import { proseEditor } from "./prose.js";
import * as work from "./work.js";

export const printed = new Map(); // by key
const textOf = (slot) => work.get(slot.key)?.text ?? (slot.role === "written" ? "" : slot.source);

function request(action, key, more) {
  const sets = data.slots.filter(({ role }) => role === "given" || role === "answer").map((slot) => ({ ...slot, source: textOf(slot) }));
  const own = ownCells().filter(({ kind }) => kind === "code").map((cell) => ({ ...cell, role: "own", source: cell.text }));
  const cells = [...sets, ...own].sort((a, b) => a.index - b.index).map(({ key, role, source }) => ({ key, role, source }));
  return { action, key, cells, ...more };
}

// Keeps an editor in step with the store, and returns the list of its earlier versions.
function follow(key, editor, text, starter) {
  const list = make("details", { class: "set-earlier" });
  let shown = "";
  function draw() {
    const earlier = work.get(key)?.earlier ?? [];
    if (shown === JSON.stringify(earlier)) return;
    shown = JSON.stringify(earlier);
    list.hidden = !earlier.length;
    list.replaceChildren(make("summary", {}, `Earlier versions (${earlier.length})`), ...earlier.toReversed().flatMap((each) => [
      make("pre", {}, each), button("Put this back", () => (work.replace(key, each, starter), editor.focus())),
    ]));
  }
  work.onChange((changed, elsewhere) => {
    if (changed !== key) return;
    if (elsewhere) editor.show(text());
    draw();
  });
  draw();
  return list;
}

export function answerCell(slot) {
  const { key, source, questions } = slot;
  const editor = codeEditor({
    label: questions.map((each) => each.name).join(", "), text: textOf(slot),
    typed: (text) => work.update(key, { text }), submit: () => check(),
  });
  const parts = questions.map((question) => ({ ...question, verdict: new Output(), help: new Output(), hints: 0 }));
  let wanted; // the text at the last press, which may come while Python is loading or busy

  async function check() {
    wanted = textOf(slot);
    for (const { name, verdict } of parts) {
      const text = textOf(slot), reply = await verdict.show(request("check", key, { name }), check);
      if (!reply) return false;
      if (text !== wanted) return check();
      if (text !== textOf(slot)) continue; // the verdict is on what was there before
      editor.mark(reply.lines ?? []);
      const points = reply.unchecked ? undefined : reply.points ?? 0;
      if (work.get(key)) work.update(key, { points: { ...work.get(key).points, [name]: points } });
    }
    return true;
  }

  function helpers(part) {
    const { name, help } = part, which = parts.length > 1 ? ` for ${name}` : "";
    async function hint() {
      const reply = await help.show(request("hint", key, { name, count: part.hints + 1 }), hint);
      if (reply && !reply.last) part.hints += 1;
      if (reply) next.textContent = (reply.last ? "All hints" : "Next hint") + which;
    }
    const trace = () => help.show(request("trace", key, { name }), trace);
    const next = button(`Hint${which}`, hint);
    return data.exam ? [] : [next, part.traces && button(`Trace${which}`, trace)];
  }

  function reset() {
    work.replace(key, source, source);
    for (const part of parts) part.verdict.clear();
  }

  const status = make("span", { class: "set-note" });
  function showStatus() {
    const points = work.get(key)?.points;
    const done = !data.exam && points && questions.every((each) => points[each.name] >= each.points);
    status.textContent = done ? "✓ Solved" : "";
  }
  work.onChange(showStatus);
  showStatus();
  const element = make("div", { class: "set-cell", id: key.replace("/", "-") },
    editor.element,
    row(button("Check", check, "set-main"), ...parts.flatMap(helpers), button("Reset", reset), tryButton(key), status),
    ...parts.flatMap((part) => [part.verdict.element, part.help.element]),
    follow(key, editor, () => textOf(slot), source));
  return { element, check };
}

export function writtenCell(slot) {
  const { key, name } = slot, output = new Output();
  const editor = proseEditor({
    label: `Your answer (${name})`, text: textOf(slot),
    typed: (text) => work.update(key, { text }), attachments: () => work.get(key)?.attachments,
  });
  const compare = () => output.show({ action: "written", key, name, cells: [] }, compare);
  return make("div", { class: "set-cell", id: key.replace("/", "-") },
    editor.element, slot.good && row(button("What a good answer says", compare)), output.element,
    follow(key, editor, () => textOf(slot)));
}

export function givenControls({ key }) {
  const output = new Output();
  async function run() {
    await output.show(request("run", key), run);
    printed.set(key, output.printed);
  }
  return make("div", { class: "set-cell set-given" }, row(button("Run", run)), output.element);
}

const editors = new Map();

function tryButton(after) {
  return button("Try things out", () => {
    const empty = ownCells().find((cell) => cell.after === after && cell.kind === "code" && !cell.text.trim());
    editors.get(empty?.key ?? work.add({ kind: "code", text: "", after })).focus();
  });
}

export function ownCell({ key, kind, text, after }) {
  const output = new Output(), current = () => work.get(key)?.text ?? "";
  const typed = (text) => work.update(key, { kind, text, outputs: undefined });
  async function run() {
    if (!work.get(key)) return;
    editor.mark((await output.show(request("run", key), run))?.lines ?? []);
    printed.set(key, output.printed);
  }
  function remove() {
    if (current().trim() && !confirm("Delete this cell and its text?")) return;
    document.getElementById(after.replace("/", "-"))?.querySelector("button, textarea")?.focus();
    work.remove(key);
  }
  const editor = kind === "code"
    ? codeEditor({ label: "Cell for trying things out", text, typed, submit: run })
    : proseEditor({ label: "Your note", text, typed, attachments: () => work.get(key)?.attachments });
  editors.set(key, editor);
  const words = !key.startsWith("own/") ? `Your answer to ${key.split("/")[1]}, a question that this edition no longer has`
    : kind === "code" ? "Your own cell. It can use your functions, and anything else on this page." : "Your note";
  return make("div", { class: "set-cell set-own" },
    make("p", { class: "set-note" }, words), editor.element,
    row(kind === "code" && button("Run", run), key !== SCRATCH && button("Delete", remove)), output.element,
    follow(key, editor, current));
}

export const SCRATCH = "own/scratch"; // the one that every page has, at its end
