// A box for Python, with its faulty lines marked.
import * as lib from "./libraries.js";

const { tags, Decoration, EditorView } = lib;
const colours = lib.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "set-keyword" },
  { tag: tags.string, class: "set-string" },
  { tag: tags.number, class: "set-number" },
  { tag: tags.comment, class: "set-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "set-name" },
]);
const marking = lib.StateEffect.define();
const fault = Decoration.line({ class: "set-fault" });
const marks = lib.StateField.define({
  create: () => Decoration.none,
  update(marked, { effects, docChanged, state: { doc } }) {
    const lines = effects.find((effect) => effect.is(marking))?.value;
    if (!lines) return docChanged ? Decoration.none : marked;
    return Decoration.set(lines.filter((n) => n >= 1 && n <= doc.lines).map((n) => fault.range(doc.line(n).from)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function codeEditor({ label, text, typed, submit }) {
  let quiet = false;
  const run = () => (submit(), true);
  const view = new EditorView({
    doc: text,
    extensions: [
      lib.keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, lib.indentWithTab, ...lib.defaultKeymap, ...lib.historyKeymap]),
      lib.pythonLanguage, lib.syntaxHighlighting(colours), lib.indentUnit.of("    "), lib.indentOnInput(),
      lib.history(), lib.lineNumbers(), lib.bracketMatching(), EditorView.lineWrapping, marks,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "set-keys" }),
      EditorView.updateListener.of((change) => change.docChanged && !quiet && typed(change.state.doc.toString())),
    ],
  });
  // Otherwise Sphinx takes "/" for its search box.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    element: view.dom,
    focus: () => view.focus(),
    mark: (lines) => view.dispatch({ effects: marking.of(lines) }),
    show(insert) {
      if (insert === view.state.doc.toString()) return;
      quiet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: lib.isolateHistory.of("full") });
      quiet = false;
    },
  };
}
