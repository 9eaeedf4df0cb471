// Starts Python, then answers requests. It keeps no state, so it can be replaced at any moment.
import { obtain, StartFailure } from "./download.js";
import { assets } from "./site.js";

/** @param {Blob} content @param {string} type */
const addressOf = (content, type) => URL.createObjectURL(new Blob([content], { type }));

async function fetchRuntime() {
  /** @type {{info: object, files: Record<string, import("./download.js").RuntimeFile>}} */
  const { info, files } = await fetch(new URL("runtime.json", assets))
    .then((response) => response.json())
    .catch(() => Promise.reject(new StartFailure("download")));
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  /** @type {Record<string, number>} */
  const arrived = {};
  const contents = Object.entries(files).map(async ([role, file]) => {
    const content = await obtain(file, (bytes) => {
      arrived[role] = bytes;
      postMessage({ progress: Object.values(arrived).reduce((a, b) => a + b) / total });
    });
    return [role, content];
  });
  /** @type {Record<string, Blob>} */
  const blobs = Object.fromEntries(await Promise.all(contents));
  return { info, blobs };
}

async function start() {
  if (typeof WebAssembly === "undefined") throw new StartFailure("unsupported");
  const { info, blobs } = await fetchRuntime();
  const addresses = [
    addressOf(blobs.loader, "text/javascript"),
    addressOf(blobs.glue, "text/javascript"),
    addressOf(blobs.wasm, "application/wasm"),
    addressOf(blobs.stdlib, "application/zip"),
  ];
  const [loader, glue, wasm, stdlib] = addresses;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(loader),
    import(glue),
  ]);
  const python = await loadPyodide({
    // Pyodide appends the wasm file's name to this; after a # it still fetches the verified bytes.
    indexURL: `${wasm}#`,
    stdLibURL: stdlib,
    lockFileContents: { info, packages: {} },
    createPyodideModule,
  });
  for (const address of addresses) URL.revokeObjectURL(address);
  python.FS.writeFile("/engine.zip", new Uint8Array(await blobs.engine.arrayBuffer()));
  python.pyimport("sys").path.insert(0, "/engine.zip");
  python.pyimport("rulebook.view.tools").tools(); // now, rather than at the first tap
  return python.pyimport("rulebook.api").handle;
}

start().then(
  (handle) => {
    addEventListener("message", ({ data }) => {
      try {
        postMessage({ reply: handle(data) });
      } catch (error) {
        console.error(error);
        postMessage({ failure: "crashed" });
      }
    });
    postMessage({ ready: true });
  },
  (error) => {
    if (!(error instanceof StartFailure)) console.error(error);
    postMessage({ failure: error instanceof StartFailure ? error.message : "crashed" });
  },
);
