// Starts Python, then answers requests. It keeps no state, so it can be replaced at any moment.
import { keyOf } from "./cache.js";
import { obtain, StartFailure } from "./download.js";
import { assets } from "./site.js";

async function fetchRuntime() {
  /** @type {{info: object, files: Record<string, import("./download.js").RuntimeFile>}} */
  const { info, files } = await fetch(new URL("runtime.json", assets))
    .then((response) => response.json())
    .catch(() => Promise.reject(new StartFailure("download")));
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  /** @type {Record<string, number>} */
  const arrived = {};
  const contents = Object.entries(files).map(async ([role, file]) => {
    const obtained = await obtain(file, (bytes) => {
      arrived[role] = bytes;
      postMessage({ progress: Object.values(arrived).reduce((a, b) => a + b) / total });
    });
    return [role, { ...file, ...obtained }];
  });
  /** @type {Record<string, {hash: string, type: string, content: Blob, wasCached: boolean}>} */
  const verified = Object.fromEntries(await Promise.all(contents));
  return { info, verified };
}

async function start() {
  if (typeof WebAssembly === "undefined") throw new StartFailure("unsupported");
  const { info, verified } = await fetchRuntime();
  const addresses = [verified.loader, verified.glue, verified.wasm, verified.stdlib].map(
    ({ content, type }) => URL.createObjectURL(content.slice(0, content.size, type)),
  );
  const [loader, glue, wasmBlob, stdlib] = addresses;
  // A browser keeps its compiled code only for a file that comes straight from a cache.
  const isServed = verified.wasm.wasCached && self.name === "behind-service-worker";
  const wasm = isServed ? keyOf(verified.wasm.hash) : wasmBlob;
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
  python.FS.writeFile("/engine.zip", new Uint8Array(await verified.engine.content.arrayBuffer()));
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
