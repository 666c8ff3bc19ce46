// A set's work, saved as it is typed. Text that is replaced in one go is kept in `earlier`.
import { data } from "./dom.js";

const start = `set/${data.name}/`;
const seen = new Map(); // what this tab last read or wrote, which also serves if nothing is stored
const unsaved = new Set();
const listeners = [];

export const onChange = (listener) => listeners.push(listener);
export const isUnsaved = () => unsaved.size > 0;

export function get(key) {
  if (!seen.has(key)) {
    const stored = Saved.get(start + key);
    seen.set(key, typeof stored?.text === "string" ? stored : null);
  }
  return seen.get(key);
}

export function keys() {
  const all = new Set([...Saved.keys(start).map((key) => key.slice(start.length)), ...seen.keys()]);
  return [...all].filter(get).sort((a, b) => (get(a).order ?? 0) - (get(b).order ?? 0));
}

const withEarlier = (value, ...texts) => [...new Set([...(value?.earlier ?? []), ...texts])].filter((text) => text?.trim());

function write(key, value, elsewhere) {
  seen.set(key, value);
  if (Saved.set(start + key, value)) unsaved.delete(key);
  else unsaved.add(key);
  for (const listener of listeners) listener(key, elsewhere);
}

// `elsewhere` says that the change did not come from the key's own box, which must then show it.
export function update(key, changes, elsewhere = false) {
  const before = get(key), stored = Saved.get(start + key);
  const value = { ...before, ...changes };
  if (value.text !== before?.text && !changes.points) delete value.points;
  // A sleeping tab can miss what another has typed.
  if (stored && stored.text !== before?.text && !unsaved.has(key)) {
    value.earlier = withEarlier(value, ...(stored.earlier ?? []), stored.text);
  }
  write(key, value, elsewhere);
}

export function replace(key, text, starter, more = {}) {
  const before = get(key);
  const earlier = withEarlier(before, before?.text).filter((each) => each !== text && each !== starter);
  update(key, { ...more, text, earlier }, true);
}

export const remove = (key) => write(key, null, true);

export function add(value) {
  const key = `own/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  update(key, { order: Math.max(0, ...keys().map((each) => get(each).order ?? 0)) + 1, ...value }, true);
  return key;
}

function reread(key) {
  if (unsaved.has(key)) return;
  seen.delete(key);
  for (const listener of listeners) listener(key, true);
}

Saved.watch((key) => key.startsWith(start) && reread(key.slice(start.length)));
addEventListener("pageshow", (event) => event.persisted && keys().forEach(reread));
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
