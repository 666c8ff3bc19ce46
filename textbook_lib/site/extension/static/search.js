// The search page. Each result is a section, and its link has the page mark the words found.
import * as pagefind from "./pagefind/pagefind.js";

const AT_ONCE = 15;
const box = document.querySelector(".bd-search-container input");
const [status, list, more] = ["status", "results", "more"].map((name) => document.getElementById(`search-${name}`));
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const bare = (text) => text.toLowerCase().normalize("NFD").replace(/[\p{M}_]/gu, "");
// Where a word is missing, pagefind settles for its first letters, even for a lone x.
const alike = (a, b) => bare(a).startsWith(bare(b).slice(0, 3));

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function result({ meta, excerpt }, asked) {
  const text = element("p");
  text.innerHTML = `… ${excerpt} …`; // pagefind has escaped all but its own marks
  const marked = [...text.querySelectorAll("mark")].map((mark) => mark.textContent);
  const found = wordsOf([meta.title, ...marked].join(" ")).filter((word) => asked.some((each) => alike(word, each)));
  const long = found.filter((word) => word.length > 2); // or "a" is marked inside every word
  const link = element("a", meta.title), address = new URL(meta.address, location);
  address.searchParams.set("highlight", [...new Set(long.length ? long : found)].join(" "));
  link.href = address;
  return element("li", link, element("small", meta.page === meta.title ? "" : meta.page), text);
}

async function search() {
  const query = box.value, asked = wordsOf(query), isStale = () => box.value !== query;
  const { results } = asked.length ? await pagefind.search(query) : { results: [] };
  const holdsAll = ({ meta, content }) =>
    asked.every((word) => bare(`${meta.title} ${meta.page} ${content}`).includes(bare(word).slice(0, 3)));

  async function show(start) {
    const next = await Promise.all(results.slice(start, start + AT_ONCE).map((each) => each.data()));
    if (isStale()) return;
    if (!start) list.replaceChildren();
    list.append(...next.filter(holdsAll).map((each) => result(each, asked)));
    const count = list.children.length;
    more.hidden = !count || start + AT_ONCE >= results.length;
    more.onclick = () => show(start + AT_ONCE).catch(failed);
    const sections = count === 1 ? "1 section" : `${count || "No"} sections`;
    status.textContent = asked.length ? `${more.hidden ? "" : "The best "}${sections} for “${query}”.` : "";
  }
  await show(0);
}

function failed() {
  status.textContent = "The search index could not be loaded. Check your connection, and reload the page.";
}

let pause;
function onInput(event) {
  event.preventDefault();
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`); // for the Back button
  clearTimeout(pause);
  pause = setTimeout(() => search().catch(failed), 150);
}

box.form.addEventListener("submit", onInput);
box.addEventListener("input", onInput);
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.focus();
status.textContent = "Searching…";
search().catch(failed);
