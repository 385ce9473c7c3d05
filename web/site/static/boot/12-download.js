// Takes assets from the host, and keeps them for the service worker, which would otherwise fetch them again.

/** @type {Promise<unknown>} settles once all that has arrived so far is kept */
let mrjoinHandedOver = Promise.resolve();

/**
 * @template T
 * @param {string} file
 * @param {(stream: ReadableStream<Uint8Array>) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function mrjoinDownload(file, read) {
  try {
    return await mrjoinDownloadOnce(file, read, "default");
  } catch (error) {
    if (error.name === "TimeoutError") throw error;
    return mrjoinDownloadOnce(file, read, "reload"); // The HTTP cache may have kept a wrong answer.
  }
}

/**
 * @template T
 * @param {string} file
 * @param {(stream: ReadableStream<Uint8Array>) => Promise<T>} read
 * @param {RequestCache} cache
 * @returns {Promise<T>}
 */
async function mrjoinDownloadOnce(file, read, cache) {
  const address = new URL(file, mrjoinAssets);
  const download = new AbortController();
  let stall;
  const expectMore = () => {
    clearTimeout(stall);
    stall = setTimeout(() => download.abort(new DOMException(`${file} stopped arriving`, "TimeoutError")), mrjoinPatience);
  };
  const watch = new TransformStream({
    transform(chunk, next) {
      expectMore();
      next.enqueue(chunk);
    },
    flush: () => clearTimeout(stall),
  });
  try {
    expectMore();
    const response = await fetch(address, { cache, signal: download.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const result = await read(response.clone().body.pipeThrough(watch));
    // Where nothing can be kept, the page works without.
    mrjoinHandedOver = Promise.allSettled([mrjoinHandedOver, mrjoinHandOver(address, response)]);
    return result;
  } catch (error) {
    if (download.signal.aborted) throw download.signal.reason;
    throw error instanceof WebAssembly.CompileError ? error : new Error(`${file}: ${error.message}`);
  } finally {
    clearTimeout(stall);
  }
}

/**
 * Puts a file that has proved sound into this version's cache, which sw.js names in the same way.
 * @param {URL} address
 * @param {Response} response
 */
async function mrjoinHandOver(address, response) {
  const cache = await caches.open(`${mrjoinPrefix} ${mrjoinAssetsFolder()}`);
  if (!(await cache.match(address, { ignoreVary: true }))) await cache.put(address, response);
}

const mrjoinAssetsFolder = () => mrjoinAssets.split("/").at(-2);
