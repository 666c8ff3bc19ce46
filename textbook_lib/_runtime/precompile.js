// Run by Deno, since only this Python can write its own bytecode: precompile.js PYODIDE WHEEL OUT
import { pathToFileURL } from "node:url";

const [home, wheel, out] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: `${home}/`, packageCacheDir: "." });
pyodide.unpackArchive(Deno.readFileSync(wheel), "zip", { extractDir: "/wheel" });
pyodide.runPython(String.raw`
import py_compile, re, sys, zipfile
from pathlib import Path

sys.path.append("/wheel")
import ast, base64, copy, csv, dataclasses, difflib, hashlib, html, inspect, json, numpy, signal
import symtable, textwrap, threading, traceback, unicodedata

loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
unused = re.compile(r"/(tests|f2py|include|_pyinstaller|_examples|__pycache__)/|_tests\.|\.(pyi|pxd|a)$")

def pack(target, home, files):
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files):
            if name.endswith(".py") and f"{home}/{name}" in loaded:
                Path("/tmp/source.py").write_bytes(content)
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile("/tmp/source.py", "/tmp/code", name, True, invalidation_mode=mode)
                name, content = name + "c", Path("/tmp/code").read_bytes()
            archive.writestr(zipfile.ZipInfo(name), content)

library = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
pack("/tmp/stdlib.zip", library.filename, [(name, library.read(name)) for name in library.namelist()])
files = [path for path in Path("/wheel").rglob("*") if path.is_file() and not unused.search(str(path))]
pack("/tmp/numpy.zip", "/wheel", [(str(path.relative_to("/wheel")), path.read_bytes()) for path in files])
`);
for (const name of ["stdlib.zip", "numpy.zip"]) {
  Deno.writeFileSync(`${out}/${name}`, pyodide.FS.readFile(`/tmp/${name}`));
}
