// node in_pyodide.mjs SITE CODE [NAME=FOLDER...]: run Python on the runtime files that a site ships.
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [site, code, ...mounts] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "runtime-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
symlinkSync(join(process.cwd(), "node_modules"), join(folder, "node_modules"));
for (const name of readdirSync(join(site, "runtime"))) {
  const content = readFileSync(join(site, "runtime", name));
  const plainName = name.replace(/^\w{12}\.|\.packed$/g, "");
  writeFileSync(join(folder, plainName), name.endsWith(".packed") ? gunzipSync(content) : content);
}
const python = await loadPyodide({
  indexURL: folder,
  stdLibURL: join(folder, "stdlib.zip"),
  lockFileURL: "node_modules/pyodide/pyodide-lock.json",
});
for (const name of readdirSync(folder).filter((name) => /(?<!stdlib)\.zip$/.test(name))) {
  python.FS.writeFile(`/${name}`, readFileSync(join(folder, name)));
  python.pyimport("sys").path.insert(0, `/${name}`);
}
for (const [name, root] of mounts.map((mount) => mount.split("="))) {
  python.FS.mkdirTree(`/${name}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, `/${name}`);
}
python.runPython("import sys; sys.dont_write_bytecode = True");
try {
  process.exitCode = python.runPython(code) ?? 0;
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
