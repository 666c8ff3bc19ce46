// The table of progress through the course, from what this browser has stored.
import { data, make, root, sum } from "./dom.js";

const link = (page, words, attributes) => make("a", { href: new URL(page, root), ...attributes }, words);

function standing(set) {
  const slots = set.slots.map((slot) => {
    const { text, points } = Saved.get(`set/${set.name}/${slot.key}`) ?? {};
    const earned = sum(slot.questions.map((each) => Math.min(each.points, points?.[each.name] ?? 0)));
    const worth = sum(slot.questions.map((each) => each.points)), begun = Boolean(text?.trim());
    return { ...slot, earned, worth, begun, done: slot.questions.length && !set.exam ? earned >= worth : begun };
  });
  const practice = Saved.get(`practice/${set.name}`);
  return {
    ...set, practice, next: slots.find((slot) => !slot.done), begun: slots.some((slot) => slot.begun),
    earned: set.exam ? 0 : sum(slots.map((slot) => slot.earned)), worth: set.exam ? 0 : sum(slots.map((slot) => slot.worth)),
    written: slots.filter((slot) => !slot.questions.length),
  };
}

// The set that was last open, if it is unfinished, and otherwise the first unfinished one after it.
function onward(sets) {
  const last = Math.max(0, sets.findIndex((set) => set.name === Saved.get("last") && set.begun));
  const set = [...sets.slice(last), ...sets].find((each) => each.next);
  if (!set) return make("p", {}, sets.length ? "You have finished every set." : "This edition has no exercise sets.");
  const [page, words] = set.begun ? [`${set.page}.html#${set.next.key.replace("/", "-")}`, `Go on with the exercises: ${set.title}`]
    : [`${set.chapter ?? set.page}.html`, `${sets.some((each) => each.begun) ? "Go on to" : "Start with"}: ${set.title}`];
  return make("p", {}, link(page, words, { class: "book-button" }));
}

function tableRow(set) {
  const { chapter, practice, written } = set, solved = practice?.solved?.length;
  return make("tr", {},
    make("th", { scope: "row" }, link(`${chapter ?? set.page}.html`, set.title), !set.next && " ✓"),
    make("td", {}, link(`${set.page}.html`, set.exam ? "Exam" : `${set.earned} of ${set.worth}`),
      make("progress", { max: set.worth || 1, value: set.earned, "aria-hidden": "true" })),
    make("td", {}, written.length ? `${written.filter((slot) => slot.done).length} of ${written.length}` : "none"),
    make("td", {}, chapter ? link(`${chapter}.html#practise`, solved ? `${solved} of ${practice.total}` : "Try") : "none"));
}

function draw() {
  const sets = data.sets.map(standing), heads = ["Chapter", "Points", "Written", "Practice"];
  document.querySelector(".course-progress").replaceChildren(
    onward(sets),
    make("p", {}, `You have ${sum(sets.map((set) => set.earned))} of ${sum(sets.map((set) => set.worth))} points, and have finished ${sets.filter((set) => !set.next).length} of ${sets.length} sets.`),
    make("table", { class: "table" },
      make("thead", {}, make("tr", {}, ...heads.map((words) => make("th", { scope: "col" }, words)))),
      make("tbody", {}, ...sets.map(tableRow))));
}

draw();
Saved.watch(draw);
addEventListener("pageshow", draw);
