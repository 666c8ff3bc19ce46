// Starts Pyodide from the site's own files, and passes the page's requests to `python/_page.py`.
import { addAlarm } from "./alarm.js";

const MOST_MEMORY = 2 ** 30, PAGE = 2 ** 16; // bytes
const send = (kind, value) => postMessage({ kind, value });
let page, missing, spent;

// Past the limit Python gets a MemoryError, where the browser might have ended the whole tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE <= MOST_MEMORY) return grow.call(this, pages);
  spent ||= this.buffer.byteLength > MOST_MEMORY / 2; // only a new worker gives memory back
  throw new RangeError("over the page's limit");
};

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

async function start({ packed, folders, links }) {
  const home = `${folders.python}/`, { lock, sizes } = await (await get(`${home}about.json`)).json();
  const names = ["wasm.bin", "loader.bin", "stdlib.bin", "numpy.bin"];
  const total = names.reduce((bytes, name) => bytes + sizes[name], 0);
  let arrived = 0;

  async function unpacked(url, type) {
    const counter = new TransformStream({
      transform(chunk, stream) {
        const share = Math.min(1, (arrived += chunk.length) / total);
        send("fetching", { words: share < 1 ? `Loading Python (${Math.round(total / 1e6)} MB)…` : "Starting Python…", share });
        stream.enqueue(chunk);
      },
    });
    const body = (await get(url)).body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } }).blob();
  }

  const types = ["application/wasm", "text/javascript", "application/zip", "application/zip"];
  const [{ loadPyodide }, library, wasm, loader, stdlib, numpy] = await Promise.all([
    import(`${home}pyodide.js`),
    unpacked(`${folders.library}/library.bin`, "application/zip"),
    ...names.map((name, i) => unpacked(home + name, types[i])),
  ]);
  const fromServer = fetch; // Pyodide has no setting for its WebAssembly, so it is handed over here
  self.fetch = async (url, ...rest) => (String(url).endsWith("pyodide.asm.wasm") ? new Response(wasm) : fromServer(url, ...rest));
  const pyodide = await loadPyodide({
    indexURL: home, packageBaseUrl: home, cdnUrl: home, lockFileContents: lock,
    stdLibURL: URL.createObjectURL(stdlib),
    createPyodideModule: (await import(URL.createObjectURL(loader))).default,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  addAlarm(pyodide);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, library]) pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });

  function fetchNow(group, name) { // Python cannot wait, and a worker may block
    send("fetching", { words: `Loading ${group === "corpora" ? "the corpus" : "more of numpy"}…` });
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", `${folders[group]}/${name}`, false);
    try {
      request.send();
      if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
    } catch (error) {
      missing = error.message;
      throw error;
    }
    send("fetching", null);
    return pyodide.toPy(new Uint8Array(request.response));
  }

  const { Page } = pyodide.pyimport("textbook_lib.site.browser.python._page");
  page = Page(packed, JSON.stringify(links), fetchNow, (text) => send("print", text));
}

onmessage = async ({ data }) => {
  try {
    const reply = data.start ? await start(data.start) : JSON.parse(page.handle(JSON.stringify(data.request)));
    if (missing) send("not loaded", missing);
    else send("reply", { ...reply, spent });
  } catch (error) {
    send(data.start || missing ? "not loaded" : "crash", missing ?? String(error.message).trim().split("\n").at(-1));
  }
};
