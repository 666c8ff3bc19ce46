// Run by Deno. Python serves the judge from a second thread, so that the first can always end it.
import { cpuUsage } from "node:process";
import { pathToFileURL } from "node:url";
import { addAlarm } from "../../_runtime/alarm.js";

const SLOW = 128 + 26, CRASHED = 128 + 11; // as if by SIGVTALRM and SIGSEGV
const worked = () => (cpuUsage().user + cpuUsage().system) / 1e6; // seconds
const giveUpReading = () => Deno.permissions.revokeSync({ name: "read" });

function supervise() {
  const python = new Worker(import.meta.url, { type: "module", name: "python" }), judge = Deno.ppid;
  let due = Infinity;
  python.onmessage = ({ data: { seconds, status } }) => {
    giveUpReading();
    if (status !== undefined) Deno.exit(status);
    due = seconds ? worked() + seconds : Infinity;
  };
  python.postMessage(JSON.parse(Deno.args[0]));
  setInterval(() => (worked() > due || Deno.ppid !== judge) && Deno.exit(SLOW), 250);
}

async function serve({ home, quick, packed }) {
  const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
  const pyodide = await loadPyodide({
    indexURL: `${home}/`, packageCacheDir: home, stdLibURL: `${quick}/stdlib.zip`,
    env: { HOME: "/tmp", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [`${quick}/numpy.zip`, `${packed}/library.zip`]) {
    pyodide.unpackArchive(Deno.readFileSync(archive), "zip", { extractDir });
  }
  pyodide.FS.writeFile("/ipython.zip", Deno.readFileSync(`${packed}/ipython.zip`), { canOwn: true });
  giveUpReading();

  addAlarm(pyodide);
  pyodide.registerJsModule("_supervisor", { worked, end_after: (seconds) => postMessage({ seconds }) });
  pyodide.setStdin({ read: (buffer) => Deno.stdin.readSync(buffer) ?? 0 });
  pyodide.setStdout({ write: (buffer) => Deno.stdout.writeSync(buffer) });
  const end = (error) => {
    const exited = error.name === "Exit" || error.name === "ExitStatus";
    if (!exited) console.error(String(error.message ?? error).slice(-2000));
    postMessage({ status: exited ? 0 : CRASHED });
  };
  self.onerror = self.onunhandledrejection = (event) => {
    event.preventDefault();
    end(event.error ?? event.reason);
  };
  postMessage({});
  // Only an asynchronous start lets a cell use `await`.
  await pyodide.runPythonAsync("from textbook_lib.grading.judge._webassembly_worker import main; main()").catch(end);
}

if (self.name === "python") self.onmessage = ({ data }) => serve(data);
else supervise();
