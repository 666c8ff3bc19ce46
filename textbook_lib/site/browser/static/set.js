// Turns a set's page into a place to solve it.
import { SCRATCH, answerCell, givenControls, ownCell, printed, writtenCell } from "./cells.js";
import { button, counted, data, make, root, row, sum } from "./dom.js";
import * as notebook from "./notebook.js";
import * as work from "./work.js";

const tools = document.querySelector(".set-tools");
const places = new Map([["top", make("div")], ["end", make("div")]]); // for the student's own cells
const answers = [], own = new Map();
const warning = make("div", { class: "set-warning", role: "alert" });

function fileTools(words, withOpening) {
  const message = make("p", { role: "status" });
  async function download() {
    try {
      const file = new Blob([await notebook.written(printed)], { type: "application/x-ipynb+json" });
      make("a", { href: URL.createObjectURL(file), download: `${data.name}.ipynb` }).click();
      message.textContent = "";
    } catch (error) {
      message.textContent = `The notebook could not be made (${error.message}). Try again, or reload the page.`;
    }
  }
  const chooser = make("input", { type: "file", hidden: "" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    try {
      const { answers, others } = await notebook.open(file);
      message.textContent = `Opened ${file.name}: ${counted(answers, "answer")} and ${counted(others, "other cell")}. `
        + "Nothing has run. Text that was replaced is under its box, in “Earlier versions”.";
    } catch (error) {
      message.textContent = `${file.name} was not opened: ${error.message}.`;
    }
    chooser.value = "";
  });
  const opening = withOpening ? [button("Open a notebook", () => chooser.click()), chooser] : [];
  return make("div", {}, row(button(words, download), ...opening), message);
}

function scoreCell() {
  const list = make("ul", { class: "set-score" }), total = make("p", { role: "status" });
  function draw() {
    const rows = answers.flatMap(({ slot }) => slot.questions.map((each) => ({ ...each, key: slot.key, earned: work.get(slot.key)?.points?.[each.name] })));
    list.replaceChildren(...rows.map(({ key, name, points, earned }) => make("li", {},
      `${earned >= points ? "✓" : earned === undefined ? "○" : "✗"} `, make("a", { href: `#${key.replace("/", "-")}` }, name),
      earned === undefined ? ": not checked" : `: ${earned} of ${points}`)));
    const words = `${sum(rows.map((each) => each.earned ?? 0))} of ${counted(sum(rows.map((each) => each.points)), "point")}, apart from the written answers.`;
    if (total.textContent !== words) total.textContent = words;
  }
  async function checkAll() {
    all.textContent = "Adding up…";
    for (const { check } of answers) if (!(await check())) break;
    all.textContent = "Add up my points";
  }
  const all = button("Add up my points", checkAll, "set-main");
  work.onChange(draw);
  draw();
  const onward = data.progress && make("p", {}, make("a", { href: new URL("book/progress.html", root) }, "Your progress through the course"));
  return make("div", { class: "set-cell" }, ...(data.exam ? [] : [list, total, row(all)]), fileTools("Save a copy to hand in"), onward, places.get("end"));
}

function showOwnCells() {
  const cells = notebook.ownCells();
  if (!work.get(SCRATCH)) cells.unshift({ key: SCRATCH, kind: "code", text: "", after: "end" });
  for (const [key, element] of own) {
    if (!cells.some((cell) => cell.key === key)) element.remove(), own.delete(key);
  }
  for (const cell of cells.filter(({ key }) => !own.has(key))) {
    own.set(cell.key, places.get(cell.after).appendChild(ownCell(cell)));
  }
}

function showWarning(refused) {
  if (refused === warning.hasChildNodes()) return;
  warning.replaceChildren(...(refused ? ["This browser is not saving your work: its storage is full or switched off. Use “Download my notebook”, at the top, before you leave."] : []));
}

for (const slot of data.slots) {
  const cell = document.querySelector(`.tag_slot-${slot.index}`);
  if (slot.role === "given") cell.after(givenControls(slot));
  if (slot.role === "score") cell.replaceWith(scoreCell());
  if (slot.role === "answer") answers.push({ slot, ...answerCell(slot) });
  if (slot.role === "answer" || slot.role === "written") {
    places.set(slot.key, make("div"));
    cell.replaceWith(slot.role === "answer" ? answers.at(-1).element : writtenCell(slot), places.get(slot.key));
  }
}
tools.replaceChildren(
  data.exam ? make("p", {}, "This is an exam. Check tells you only whether an answer runs and has the right form, and not whether it is right.") : "",
  make("p", { id: "set-keys" }, "Shift+Enter runs a box, and Tab indents. To leave a box, press Escape and then Tab."),
  make("p", {}, "Your work is saved in this browser as you type. Download it to hand it in, or to take it to another device."),
  fileTools("Download my notebook", true),
);
tools.closest(".book-card").after(places.get("top"));
document.querySelector("article").append(warning);
work.onChange(() => (showOwnCells(), showWarning(work.isUnsaved())));
showOwnCells();
showWarning(!Saved.set("last", data.name));
document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
