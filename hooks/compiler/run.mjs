// node run.mjs PYODIDE_PACKAGE WORK_FOLDER stdlib|engine|library: runs bytecode.py inside Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodidePackage, work, what] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodidePackage, "pyodide.mjs")).href);
// A fixed hash seed keeps the bytes the same, so readers never fetch an unchanged file again.
const python = await loadPyodide({
  indexURL: pyodidePackage, // its own guess goes wrong in a folder with parentheses in its name
  stdLibURL: join(work, "stdlib.zip"),
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }, // tracebacks need no columns
});
python.FS.writeFile("/source.zip", readFileSync(join(work, "source.zip")));
try {
  python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
  python.runPython(`compile_${what}()`);
  writeFileSync(join(work, "compiled.zip"), python.FS.readFile("/compiled.zip"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
