// The server draws every page and keeps every mark. This sends what is typed, and swaps the parts
// of the page that have changed. A control's `data-key` is its key, and `data-do` its action.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const STOPPED = "textbook mark does not answer. Start it again, and open the address that it prints.";
const SECONDS_BETWEEN_POLLS = 5;

// ---- Talking to the server

async function ask(address, sent) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = { signal: address === "renew" ? undefined : AbortSignal.timeout(20_000) };
  if (sent) Object.assign(options, post, { body: JSON.stringify(sent) });
  const response = await fetch(address, options).catch(() => null);
  if (!response || response.status === 403) throw new Error(STOPPED);
  const isJson = response.headers.get("Content-Type") === "application/json";
  const body = await (isJson ? response.json() : response.text());
  if (response.ok) return body;
  throw new Error(body.said ?? (response.status === 409 ? body : "See the terminal for the cause."));
}

async function send(action, sent, failure = "Not saved.") {
  const outcome = await ask(action, sent).catch((error) => {
    throw new Error(`${failure} ${error.message}`);
  });
  one("#said").textContent = outcome.said;
  return outcome;
}

const drawn = new Map(all("[data-part]").map((part) => [part.dataset.part, part.outerHTML]));

function swap(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("[data-part]")) {
    const name = part.dataset.part;
    if (name !== "work" && drawn.get(name) === part.outerHTML) continue;
    drawn.set(name, part.outerHTML);
    one(`[data-part="${name}"]`).replaceWith(part);
  }
}

const form = () => one("#marking, #student");
const place = () => ({ question: form()?.dataset.question, row: form()?.dataset.row, find: form()?.dataset.find });
const here = () =>
  form() ? `?${new URLSearchParams(Object.entries(place()).filter(([, value]) => value))}` : location.search;

async function go(address) {
  swap(await ask(`./${address}`));
  history.replaceState(null, "", `./${address}`);
  arrive();
  scrollTo(0, 0);
}

function arrive() {
  history.replaceState(null, "", `./${here()}`);
  one("#work").focus({ preventScroll: true });
  showWorth();
}

// ---- What has been typed and not yet saved

const isTick = (field) => field.type === "checkbox";
const isChanged = (field) =>
  isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
const changed = () => all("#work input, #work textarea").filter(isChanged);
const ticked = () => all("#marking :checked");
const shownMarks = () => form().dataset.over.split(" ").filter(Boolean);

async function redraw() {
  const draft = changed();
  await go(here());
  for (const old of draft) {
    const field = old.name ? form().elements[old.name] : one("#work textarea");
    if (field) Object.assign(field, isTick(field) ? { checked: old.checked } : { value: old.value });
  }
  showWorth();
}

function showWorth() {
  if (!one("#marking")) return;
  const outOf = Number(form().dataset.outOf);
  const typed = form().elements.points.value.trim().replace(",", ".");
  const remarks = ticked().map((box) => Number(box.dataset.points));
  const start = typed ? Number(typed) : remarks.some((points) => points > 0) ? 0 : outOf;
  const sum = remarks.reduce((total, points) => total + points, start);
  const worth = Number(Math.min(Math.max(sum, 0), outOf).toFixed(2));
  const valid = (typed || remarks.length) && start >= 0 && start <= outOf;
  one("#worth").textContent = `${valid && remarks.length ? `→ ${worth} ` : ""}of ${outOf}`;
  form().elements.points.placeholder = remarks.length ? start : "";
}

function save(reasons = []) {
  const comments = changed().filter((field) => field.matches("textarea"));
  if (one("#marking")) {
    const [points, remarks] = [form().elements.points.value, ticked().map((box) => box.name)];
    return send("mark", { ...place(), points, remarks, comment: comments[0]?.value, over: shownMarks() });
  }
  const numbers = changed().filter((field) => field.matches("input"));
  return send("change", {
    row: place().row,
    numbers: Object.fromEntries(numbers.map((field) => [field.name, field.value])),
    comments: Object.fromEntries(comments.map((field) => [field.dataset.comment, field.value])),
    over: shownMarks(),
    reasons,
  });
}

const follow = (outcome) => go(outcome.go || here());

async function leaveFor(address) {
  if (changed().length) await save();
  await go(address);
}

// ---- Actions

const wording = () => ({ ...place(), ...Object.fromEntries(new FormData(one("#wording form"))) });

function open(dialog) {
  one(`${dialog} form`)?.reset();
  one(dialog).showModal();
}

function close() {
  one("dialog[open]")?.close();
  one("#work").focus({ preventScroll: true });
}

const actions = {
  close,
  help: () => open("#help"),
  find: () => open("#find"),
  async names(button) {
    await send("choose", { names: button.ariaPressed !== "true" }, "");
    await redraw();
  },
  async undo() {
    if (changed().length) return dropDraft();
    await follow(await send("undo", {}, "Not undone."));
  },
  async renew() {
    if (changed().length) await follow(await save());
    one("#said").textContent = "Renewing…";
    await follow(await send("renew", {}, "Not renewed."));
  },
  withdraw: async () => follow(await send("withdraw", { ...place(), over: shownMarks() })),
  settle: async () => follow(await save(all("[data-reason]").map((li) => JSON.parse(li.dataset.reason)))),
  word(button) {
    open("#wording");
    const box = form().elements[button.dataset.remark];
    const fields = one("#wording form").elements;
    fields.remark.value = box?.name ?? "";
    fields.text.value = box?.dataset.text ?? "";
    fields.points.value = box ? Number(box.dataset.points) : "";
    one('[data-do="retire"]').hidden = !box;
  },
  async retire() {
    await send("retire", wording());
    close();
    await redraw();
  },
};

function dropDraft() {
  form().reset();
  showWorth();
  one("#said").textContent = "Dropped what was not saved.";
}

async function submit(submitted) {
  if (submitted.closest("#wording")) {
    const { remark } = await send("word", wording());
    close();
    await redraw();
    if (remark) form().elements[remark].checked = true;
    showWorth();
  } else if (submitted.closest("#find")) {
    close();
    await leaveFor(`?${new URLSearchParams(new FormData(submitted))}`);
  } else if (submitted.dataset.onward && !changed().length) {
    await go(submitted.dataset.onward);
  } else {
    await follow(await save());
  }
}

// ---- One thing at a time. Keys that are pressed meanwhile wait their turn, unless it fails.

let busy = false;
const waiting = [];

async function perform(task) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  for (const line of all("#failed, .failure")) line.textContent = "";
  try {
    const work = task();
    if (work) await work;
  } catch (error) {
    waiting.length = 0;
    one("#said").textContent = "";
    (one("dialog[open] .failure") ?? one("#failed")).textContent = error.message;
    if (document.activeElement.matches("#work input")) document.activeElement.select();
  }
  busy = false;
  while (waiting.length && !busy) replay(waiting.shift());
  document.body.ariaBusy = String(busy);
}

const isWriting = () => document.activeElement.matches("textarea, dialog input");

function replay(key) {
  const field = document.activeElement;
  if (press(key)) return;
  if (key.length === 1) document.execCommand("insertText", false, key);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Enter") field.form?.requestSubmit();
}

// Returns whether the key was a command. If not, it is the browser's.
function press(key) {
  const focused = document.activeElement;
  if (one("dialog[open]")) return false;
  if (key === "Escape") {
    if (focused.matches("input, textarea")) one("#work").focus({ preventScroll: true });
    else if (changed().length) dropDraft();
    return true;
  }
  if (isWriting() ? key !== "Enter" : focused.matches("select")) return false;
  if (key === "Enter" && focused.matches("a, button, summary")) return false;
  if (/^[\d.,+-]$/.test(key)) {
    const field = one('#marking [name="points"], [data-wanted]');
    if (field && !focused.matches("#work input:not([type])")) {
      field.focus();
      field.select();
    }
    return false;
  }
  if (key === "[" || key === "]") {
    const tabs = all("nav a");
    tabs.at((tabs.indexOf(one("nav [aria-current]")) + (key === "]" ? 1 : -1)) % tabs.length).click();
    return true;
  }
  if (key.startsWith("Arrow") && focused.matches("[data-number], .markdown")) return false;
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (control?.matches("textarea")) {
    control.focus();
    control.selectionStart = control.value.length;
  } else control?.click();
  return Boolean(control);
}

addEventListener("keydown", (event) => {
  const undo = (event.ctrlKey || event.metaKey) && event.key === "z" && !isWriting();
  const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  const isHistory = event.altKey && event.key.startsWith("Arrow");
  if ((shortcut && !undo) || isHistory || event.isComposing) return;
  if (event.key === "Enter" && event.shiftKey) return;
  const key = undo ? "u" : event.key;
  if (busy) {
    if (!event.repeat) waiting.push(key);
    event.preventDefault();
  } else if ((event.repeat && key === "Enter") || press(key)) event.preventDefault();
});

addEventListener("click", (event) => {
  const control = event.target.closest("[data-do], a[href]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const action = actions[control.dataset.do];
  perform(() => (action ? action(control) : leaveFor(control.getAttribute("href"))));
});

addEventListener("submit", (event) => {
  event.preventDefault();
  perform(() => submit(event.target));
});

addEventListener("input", ({ target }) => {
  if (target.closest("#marking")) one("#worth").scrollIntoView({ block: "nearest" });
  if (target.id !== "share") return showWorth();
  perform(async () => {
    if (changed().length) await save();
    await follow(await send("choose", { share: target.value }, ""));
    one("#share").focus();
  });
});

addEventListener("beforeunload", (event) => changed().length && event.preventDefault());

setInterval(async () => {
  if (busy || document.hidden) return;
  const address = location.search;
  const question = new URLSearchParams(address).get("question") ?? "";
  try {
    const html = await ask(`progress?${new URLSearchParams({ question })}`);
    if (!busy && address === location.search && !one("nav:focus-within")) swap(html);
    one("#offline").textContent = "";
  } catch (error) {
    one("#offline").textContent = error.message;
  }
}, SECONDS_BETWEEN_POLLS * 1000);

arrive();
