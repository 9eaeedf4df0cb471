// Starts Python, then answers requests. It keeps no state, so it can be replaced at any moment.

import { assets } from "../site.js";
import { keyOf } from "./cache.js";
import { obtain, StartFailure } from "./download.js";

/** @typedef {import("./download.js").RuntimeFile} RuntimeFile */
/** @typedef {RuntimeFile & {content: Blob, wasCached: boolean}} Verified */

const FAILED = JSON.stringify({ failed: true });

/** @param {Blob} content */
const unpacked = (content) =>
  new Response(content.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

/** @param {Verified} file */
const addressOf = ({ content, type }) => URL.createObjectURL(content.slice(0, content.size, type));

/** A browser keeps compiled code only for a file that comes straight from a cache. @param {Verified} wasm */
const wasmAddress = (wasm) =>
  wasm.wasCached && self.name === "behind-service-worker" ? keyOf(wasm.hash) : addressOf(wasm);

/**
 * @param {Record<string, RuntimeFile>} files
 * @param {(progress: number) => void} report the progress of them all
 * @returns {(role: string) => Promise<Verified>}
 */
function fetcher(files, report = (progress) => postMessage({ progress })) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  /** @type {Record<string, number>} */
  const arrived = {};
  return async (role) => {
    const obtained = await obtain(files[role], (bytes) => {
      arrived[role] = bytes;
      report(Object.values(arrived).reduce((a, b) => a + b) / total);
    });
    const content = files[role].packed ? await unpacked(obtained.content) : obtained.content;
    return { ...files[role], ...obtained, content };
  };
}

/**
 * The first message. `tools` are to be imported before the first tap.
 * @type {Promise<{tools: string, maxTouchPoints: number}>}
 */
const fromPage = new Promise((resolve) => {
  addEventListener("message", ({ data }) => resolve(data), { once: true });
});

async function start() {
  const { info, files } = await fetch(new URL("runtime.json", assets))
    .then((response) => response.json())
    .catch(() => Promise.reject(new StartFailure("download")));
  const { tools, maxTouchPoints } = await fromPage;
  // Pyodide avoids code that crashes an iPad, which it tells from a Mac by this. Workers lack it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const atStart = Object.entries(files).filter(([, file]) => !file.onDemand);
  const get = fetcher(Object.fromEntries(atStart));
  const [wasm, { default: createPyodideModule }, { loadPyodide }, stdLibURL, engine] =
    await Promise.all([
      get("wasm").then(wasmAddress),
      get("glue").then((file) => import(addressOf(file))),
      get("loader").then((file) => import(addressOf(file))),
      get("stdlib").then(addressOf),
      get("engine").then(({ content }) => content.arrayBuffer()),
    ]);
  const python = await loadPyodide({
    // Pyodide appends the wasm file's name to this; after a # it still fetches the verified bytes.
    indexURL: `${wasm}#`,
    stdLibURL,
    lockFileContents: { info, packages: {} },
    createPyodideModule,
  });
  for (const address of [wasm, stdLibURL]) URL.revokeObjectURL(address);
  install(python, "engine", engine);
  python.pyimport("rulebook.api").prepare(tools);
  return withLibraries(answerer(python), python, files);
}

/** @param {any} python @param {string} name @param {ArrayBuffer} zip */
function install(python, name, zip) {
  python.FS.writeFile(`/${name}.zip`, new Uint8Array(zip));
  python.pyimport("sys").path.insert(0, `/${name}.zip`);
}

/**
 * A library that can't be fetched costs one request.
 * @param {(request: string) => string} handle
 * @param {any} python
 * @param {Record<string, RuntimeFile>} files
 */
function withLibraries(handle, python, files) {
  return async (/** @type {string} */ request) => {
    let reply = handle(request);
    while (reply.startsWith('{"fetch"')) {
      const { fetch: name } = JSON.parse(reply);
      postMessage({ progress: 1 }); // a download earns more patience than an answer
      const get = fetcher({ [name]: files[name] }, () => postMessage({ progress: 1 }));
      const library = await get(name).catch(() => null);
      if (!library) return FAILED;
      install(python, name, await library.content.arrayBuffer());
      reply = handle(request);
    }
    return reply;
  };
}

/** A Python exception costs one request. Anything else has broken Pyodide. @param {any} python */
function answerer(python) {
  const { handle } = python.pyimport("rulebook.api");
  return (/** @type {string} */ request) => {
    try {
      return handle(request);
    } catch (error) {
      if (!(error instanceof python.ffi.PythonError)) throw error;
      console.error(error);
      return FAILED;
    }
  };
}

start().then(
  (handle) => {
    addEventListener("message", async ({ data }) => {
      try {
        postMessage({ reply: await handle(data) });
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
