// Python, in a worker that starts on first use and can be ended at any time. One request at once.
import { data, root } from "./dom.js";
import { packedSuite } from "./notebook.js";

const PATIENCE = 45_000; // ms for an answer. Python stops a loop sooner, unless the loop is inside C
const AGAIN = "Your work is unharmed.";
let worker, queue = Promise.resolve();

export class NotLoaded extends Error {}

function converse(message, { print, progress, signal }, patience) {
  return new Promise((resolve, reject) => {
    let timer;
    const wait = () => {
      clearTimeout(timer);
      if (patience) timer = setTimeout(() => fail(new Error(`Stopped after ${patience / 1000} seconds. Look for a loop that never ends. ${AGAIN}`)), patience);
    };
    const stop = () => fail(signal.reason);
    function finish(keep) {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      if (!keep) worker = void worker?.terminate();
    }
    function fail(error) {
      finish(false);
      reject(error);
    }
    worker.onerror = (event) => (event.preventDefault(), fail(new NotLoaded(event.message ?? "its script is missing")));
    worker.onmessage = ({ data: { kind, value } }) => {
      if (kind === "print") print(value);
      else if (kind === "fetching") value ? clearTimeout(timer) : wait(), progress(value);
      else if (kind === "not loaded") fail(new NotLoaded(value));
      else if (kind === "crash") fail(new Error(`Python had to stop (${value}). Look for very deep recursion, or a huge list or array. ${AGAIN}`));
      else finish(!value?.spent), resolve(value);
    };
    signal.addEventListener("abort", stop);
    wait();
    worker.postMessage(message);
  });
}

async function start(listener) {
  listener.progress({ words: "Loading Python…", share: 0 });
  const packed = await packedSuite().catch((error) => Promise.reject(new NotLoaded(error.message)));
  listener.signal.throwIfAborted();
  const absolute = (paths, base) => Object.fromEntries(Object.entries(paths).map(([key, path]) => [key, new URL(base + path, root).href]));
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  await converse({ start: { packed, folders: absolute(data.folders, "_static/"), links: absolute(data.links, "") } }, listener);
}

// `listener` has print(text), progress({words, share} or null), and a `signal` that stops the work.
export function ask(request, listener) {
  const reply = queue.then(async () => {
    listener.signal.throwIfAborted();
    if (!worker) await start(listener);
    listener.progress(null);
    return converse({ request }, listener, request.action === "run" ? 0 : PATIENCE);
  });
  queue = reply.catch(() => {});
  const { signal } = listener; // a request that still waits its turn can be stopped too
  return Promise.race([reply, new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)))]);
}
