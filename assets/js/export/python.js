// Starts Python in a worker, from the files that app/features/export/bundle.py packs.

import { split } from "../wire.js";

/** @typedef {any} Pyodide The runtime and its file system come without types. */

const [LIBRARY, ABI] = ["/lib/python3.14", "2026_0"]; // of the Pyodide that app/features/export/runtime.py pins
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const LEAD_BYTES = 300_000; // what arrives at 10 Mbit/s while the next request is on its way

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { cache: "force-cache" }); // the address changes with the content
  if (!response.ok) throw new Error(`${url} is missing (${response.status})`);
  return response;
}

/** Unlike an import by address, it does not ask the host whether the cached copy is still good. @param {Promise<Response>} file */
const imported = async (file) => import(URL.createObjectURL(new Blob([await (await file).blob()], { type: "text/javascript" })));

/**
 * A function that downloads and decompresses a file. Each is asked for as the one before comes to its end, so that
 * what is needed first has the link to itself.
 * @param {string} folder
 */
function downloadsInTurn(folder) {
  const xz = imported(download(`${folder}xz.js`));
  let turn = Promise.resolve();
  return async (/** @type {string} */ name, type = "application/octet-stream") => {
    const before = turn;
    let passOn = () => {};
    turn = new Promise((resolve) => (passOn = resolve));
    const response = await before.then(() => download(folder + name));
    let left = Number(response.headers.get("Content-Length"));
    /** @type {TransformerTransformCallback<BufferSource, BufferSource>} */
    const count = (chunk, stream) => {
      postMessage({ received: chunk.byteLength });
      if ((left -= chunk.byteLength) < LEAD_BYTES) passOn();
      stream.enqueue(chunk);
    };
    const body = response.body?.pipeThrough(new TransformStream({ transform: count, flush: passOn }, {}, { highWaterMark: Infinity }));
    return new Response(new (await xz).default.XzReadableStream(body), { headers: { "Content-Type": type } });
  };
}

/**
 * Python cannot wait for a promise in the middle of its work. Returns null on any failure.
 * @param {string} url
 */
export function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

/** @param {Pyodide} FS @param {ArrayBuffer} buffer */
function writeLibrary(FS, buffer) {
  const { names, parts } = split(new Uint8Array(buffer));
  for (const [i, content] of parts.entries()) {
    const path = `${LIBRARY}/${names[i]}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content, { canOwn: true });
  }
}

/**
 * Each step runs while the files for the next are on their way.
 * @param {string} runtime
 * @returns {Promise<Pyodide>}
 */
async function loadRuntime(runtime) {
  const next = downloadsInTurn(runtime);
  const compiled = WebAssembly.compileStreaming(next("python.bin", "application/wasm"));
  const scripts = [download(`${runtime}pyodide.js`), next("pyodide.bin")].map(imported);
  const [standard, numpy, labs] = ["standard.bin", "numpy.bin", "start.bin"].map(async (name) => (await next(name)).arrayBuffer());
  const [module, library, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([compiled, standard, ...scripts]);
  // Pyodide's loader would fetch Python and its library itself, uncompressed. It is pointed at empty files instead.
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module, instance: await WebAssembly.instantiate(module, imports) });
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "data:,",
    stdLibURL: EMPTY_ZIP,
    lockFileContents: { info: { abi_version: ABI }, packages: {} },
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (/** @type {Pyodide} */ FS) => writeLibrary(FS, library),
  });
  writeLibrary(pyodide.FS, await numpy);
  pyodide.runPython("import gc; gc.disable(); import numpy.random, contourpy"); // imports leave little to collect
  writeLibrary(pyodide.FS, await labs);
  return pyodide;
}

/**
 * Posts `{received}` with the bytes of each chunk that arrives. Resolves with the module that is named.
 * @param {string} runtime
 * @param {string} moduleName
 * @returns {Promise<Pyodide>}
 */
export async function startPython(runtime, moduleName) {
  const pyodide = await loadRuntime(runtime);
  pyodide.pyimport("boundarylab.app.features.export.spare_modules").install((/** @type {string} */ name) => {
    const path = `/tmp/${name}`;
    if (pyodide.FS.analyzePath(path).exists) return path;
    const content = downloadNow(runtime + name);
    if (!content) throw new Error(`${runtime}${name} could not be fetched`);
    pyodide.FS.writeFile(path, content);
    return path;
  });
  pyodide.setStdin({ error: true });
  const module = pyodide.pyimport(moduleName);
  pyodide.runPython("gc.freeze(); gc.enable()");
  return module;
}
