// What is under a cell: progress, Stop, prints, and Python's reply.
import { button, make, row } from "./dom.js";
import { NotLoaded, ask } from "./python.js";

export class Output {
  element = make("div", { class: "set-output mathjax_ignore tex2jax_ignore", "aria-live": "polite" });
  printed = "";
  #stopper;

  clear() {
    if (!this.#stopper) this.element.replaceChildren();
  }

  // Returns the reply, or nothing if there was none. `again` is for the button after a failed load.
  async show(request, again) {
    if (this.#stopper) return;
    const stopper = (this.#stopper = new AbortController()), origin = document.activeElement;
    const words = make("span", {}, "Running…"), bar = make("progress", { "aria-label": "Progress", hidden: "" });
    const busy = row(bar, words, button("Stop", () => stopper.abort(new Error("Stopped. Your work is unharmed."))));
    const prints = make("pre", { class: "set-prints" });
    this.printed = "";
    this.element.replaceChildren(busy, prints);
    this.element.setAttribute("aria-busy", "true");
    try {
      const reply = await ask(request, {
        signal: stopper.signal,
        print: (text) => ((this.printed += text), prints.append(text)),
        progress(now) {
          words.textContent = now?.words ?? "Running…";
          bar.value = now?.share ?? 0;
          bar.hidden = now?.share === undefined;
        },
      });
      if (reply.html) prints.insertAdjacentHTML("beforebegin", reply.html); // escaped by the library
      if (reply.error) this.element.append(make("pre", { class: "set-error" }, reply.error));
      if (!reply.html && !reply.error && !this.printed) this.element.append(make("p", { class: "set-note" }, "Done. It printed nothing."));
      return reply;
    } catch (error) {
      const failed = error instanceof NotLoaded;
      const advice = `Python could not be loaded (${error.message}). That is no fault of your code. Check your connection and try again, or reload the page.`;
      this.element.append(make("div", { class: "set-error", role: "alert" }, make("p", {}, failed ? advice : error.message), failed && button("Try again", again)));
    } finally {
      if (busy.contains(document.activeElement)) origin.focus();
      busy.remove();
      prints.normalize();
      if (this.element.scrollWidth > this.element.clientWidth) this.element.tabIndex = 0; // to scroll it
      this.element.removeAttribute("aria-busy");
      this.#stopper = null;
    }
  }
}
