// Gives the gzipped assets to the page. inflate.js and this folder's files, in order, make boot.js.

/**
 * Reads an asset whole, inflated.
 * @param {string} name is without ".gz"
 * @returns {Promise<Response>}
 */
async function mrjoinAsset(name) {
  const bytes = await mrjoinLoad(name, (stream) => new Response(stream).arrayBuffer());
  return new Response(bytes);
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const mrjoinModules = new Map();

/**
 * Compiles a wasm file once, while it arrives. A failure is not remembered.
 * @param {string} name
 * @returns {Promise<WebAssembly.Module>}
 */
function mrjoinModule(name) {
  if (!mrjoinModules.has(name)) {
    const headers = { "content-type": "application/wasm" };
    const module = mrjoinLoad(name, (stream) => WebAssembly.compileStreaming(new Response(stream, { headers })));
    module.catch(() => mrjoinModules.delete(name));
    mrjoinModules.set(name, module);
  }
  return mrjoinModules.get(name);
}

/**
 * @template T
 * @param {string} name
 * @param {(inflated: ReadableStream<Uint8Array>) => Promise<T>} use reads to the end, and fails on a damaged file
 * @returns {Promise<T>}
 */
async function mrjoinLoad(name, use) {
  /** @param {ReadableStream<Uint8Array>} stream */
  const read = async (stream) => use(await mrjoinInflate(stream));
  const file = name + ".gz";
  return mrjoinIsOneFile ? read(mrjoinEmbeddedStream(file)) : mrjoinDownload(file, read);
}
