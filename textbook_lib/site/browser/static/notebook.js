// From the page's work to a notebook file, and back. Reading a file runs nothing.
import { data, root } from "./dom.js";
import * as work from "./work.js";

const LARGEST = 50 * 2 ** 20;
const HEADING = new RegExp(data.heading), SUITE = /load_check\(\s*["']([^"']*)/;
const boxes = data.slots.filter((slot) => ["answer", "written"].includes(slot.role));
const textOf = (cell) => [cell.source ?? cell.input ?? ""].flat().join("").replace(/\r\n?/g, "\n");
const squeezed = (text) => text.trim().split(/\s+/).join(" ");
const headingOf = (slot) => slot.source.replace(data.placeholder, "").trim();

let fetched;
async function blank() {
  if (!fetched) {
    const response = await fetch(new URL(`downloads/${encodeURIComponent(data.name)}.ipynb`, root), { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const notebook = await response.json();
    const same = (slot) => slot.role === "setup" || textOf(notebook.cells[slot.index] ?? {}) === slot.source;
    if (!data.slots.every(same)) throw new Error("the site has changed since this page was opened");
    fetched = notebook;
  }
  return structuredClone(fetched);
}
blank().catch(() => {}); // now, so that a download still works once the network has gone

export const packedSuite = async () => (await blank()).cells.map((cell) => SUITE.exec(textOf(cell))).find(Boolean)[1];

// Cells that the student added, and answers to questions that this edition no longer has.
// On the page each comes `after` a box. It runs, and is downloaded, after the set's cell `index`.
export function ownCells() {
  return work.keys().filter((key) => !boxes.some((slot) => slot.key === key)).map((key) => {
    const value = work.get(key), kind = value.kind ?? (key.startsWith("written/") ? "markdown" : "code");
    const slot = data.slots.find((each) => (each.role === "setup" ? "top" : each.key ?? "") === value.after);
    const place = slot ? slot.index + (slot.questions?.length ?? 0) : data.ids.length - 1;
    const index = data.ids.includes(value.follows) ? data.ids.indexOf(value.follows) : place;
    return { ...value, key, kind, index, after: slot ? value.after : "end" };
  });
}

// `printed` has the output of each cell that has run, by its key.
export async function written(printed) {
  const notebook = await blank(), { cells } = notebook, added = cells.map(() => []);
  const outputs = (key) => (printed.get(key) ? [{ output_type: "stream", name: "stdout", text: printed.get(key) }] : []);
  for (const slot of data.slots) {
    const cell = cells[slot.index], { text, attachments } = (slot.role !== "given" && slot.key && work.get(slot.key)) || {};
    if (slot.role === "given") cell.outputs = outputs(slot.key);
    if (slot.role === "answer" && text !== undefined) cell.source = text;
    if (slot.role === "written" && text?.trim()) Object.assign(cell, { source: `${headingOf(slot)}\n\n${text}` }, attachments && { attachments });
  }
  ownCells().filter((own) => own.text.trim() || own.outputs?.length).forEach((own, n) => {
    const more = own.kind === "code" ? { execution_count: null, outputs: own.outputs ?? outputs(own.key) } : own.attachments && { attachments: own.attachments };
    added[own.index].push({ cell_type: own.kind, id: `own-${n}`, metadata: {}, source: own.text, ...more });
  });
  notebook.cells = cells.flatMap((cell, index) => [cell, ...added[index]]);
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

async function cellsOf(file) {
  if (file.size > LARGEST) throw new Error("it is over the limit of 50 MB. Clear its outputs in Jupyter, and save it again");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const decoded = (encoding, fatal) => new TextDecoder(encoding, { fatal }).decode(bytes);
  let text;
  try {
    text = decoded(bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8", true);
  } catch {
    text = decoded("windows-1252", false);
  }
  try {
    const notebook = JSON.parse(text);
    return (notebook.cells ?? notebook.worksheets.flatMap((sheet) => sheet.cells))
      .map((cell) => ({ ...cell, text: textOf(cell), kind: ["code", "raw"].includes(cell.cell_type) ? cell.cell_type : "markdown" }));
  } catch {
    throw new Error("it is damaged, or is not a Jupyter notebook. Choose an .ipynb file");
  }
}

// A released cell's id starts with the digest of its text, which tells those of other editions.
async function isAsReleased(cell) {
  const digest = await crypto.subtle?.digest("SHA-256", new TextEncoder().encode(squeezed(cell.text)));
  const start = digest && [...new Uint8Array(digest, 0, 6)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return Boolean(start) && String(cell.id).startsWith(`${start}-`);
}

// Find each box's cell: the one that still has its id, or else the last that answers it.
function claims(cells, handout) {
  const found = new Map();
  for (const slot of boxes) {
    const defines = new RegExp(`^(def +(${slot.questions?.map((each) => each.name).join("|")})\\b|${slot.questions?.[0].name} *=)`, "m");
    const fits = cells.filter((cell) => !found.has(cell) && (slot.role === "written"
      ? cell.kind !== "code" && HEADING.exec(cell.text)?.[1] === slot.name
      : cell.kind === "code" && defines.test(cell.text)));
    const tried = fits.filter((cell) => squeezed(cell.text) !== squeezed(slot.source));
    const inPlace = (among) => among.find((cell) => cell.id === handout[slot.index].id);
    const cell = inPlace(tried) ?? tried.at(-1) ?? fits[0] ?? inPlace(cells.filter((each) => !found.has(each)));
    if (cell) found.set(cell, slot);
  }
  return found;
}

// Returns how many answers and other cells were taken. What they replace becomes an earlier version.
export async function open(file) {
  const cells = await cellsOf(file), handout = (await blank()).cells, slots = claims(cells, handout);
  if (!slots.size) throw new Error(`it has none of this set's questions. Open it on its own set's page`);
  const given = new Map(handout.map((cell) => [squeezed(textOf(cell)), cell.id]));
  const present = ownCells(), taken = { answers: 0, others: 0 };
  let after = "top", follows;
  for (const cell of cells) {
    const slot = slots.get(cell), { kind, attachments } = cell;
    if (slot) [after, follows] = [slot.key, handout[slot.index].id];
    if (given.has(squeezed(cell.text))) follows = given.get(squeezed(cell.text));
    else if (await isAsReleased(cell)) continue;
    else if (slot) {
      const bare = cell.text.replace(headingOf(slot), "").replace(HEADING, "").replace(data.placeholder, "").trim();
      work.replace(slot.key, slot.role === "written" ? bare : cell.text, slot.source, { attachments: attachments ?? work.get(slot.key)?.attachments });
      taken.answers += 1;
    } else {
      const isSetUp = kind === "code" && SUITE.test(cell.text);
      const text = isSetUp ? cell.text.replace(/^(# Run this cell first|from .* import load_check|check = load_check).*\n?/gm, "") : cell.text;
      const twin = present.findIndex((own) => own.text === text && own.kind === kind);
      if (twin >= 0) present.splice(twin, 1);
      else if (text.trim()) {
        work.add({ kind, text, after, follows, attachments, outputs: cell.outputs?.length && cell.source ? cell.outputs : undefined });
        taken.others += 1;
      }
    }
  }
  return taken;
}
