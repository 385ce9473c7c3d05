// Downloads and compiles the wasm files. This folder's files, in order, make boot.js.
"use strict";

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const mrjoinModules = new Map();

/**
 * Compiles a wasm file once. A failure is not remembered.
 * @param {string} name
 * @returns {Promise<WebAssembly.Module>}
 */
function mrjoinModule(name) {
  if (!mrjoinModules.has(name)) {
    const module = mrjoinCompile(name, "default").catch((error) => {
      if (error.name === "TimeoutError") throw error;
      return mrjoinCompile(name, "reload"); // The HTTP cache may have kept a wrong answer.
    });
    module.catch(() => mrjoinModules.delete(name));
    mrjoinModules.set(name, module);
  }
  return mrjoinModules.get(name);
}

/**
 * @param {string} name
 * @param {RequestCache} cache
 * @returns {Promise<WebAssembly.Module>}
 */
async function mrjoinCompile(name, cache) {
  const download = new AbortController();
  let stall;
  const expectMore = () => {
    clearTimeout(stall);
    stall = setTimeout(() => download.abort(new DOMException(`${name} stopped arriving`, "TimeoutError")), mrjoinPatience);
  };
  try {
    expectMore();
    const response = await fetch(new URL(name, mrjoinAssets), { cache, signal: download.signal });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    const type = response.headers.get("content-type") ?? "";
    const reader = response.clone().body.getReader();
    const arrival = async () => {
      while (!(await reader.read()).done) expectMore();
      clearTimeout(stall);
    };
    // Streaming is faster, but takes only the right type, which not every host gives.
    const compiled = type === "application/wasm" ? WebAssembly.compileStreaming(response) : response.arrayBuffer().then(WebAssembly.compile);
    const [module] = await Promise.all([compiled, arrival()]).catch((error) => {
      throw type.startsWith("text/html") ? new Error(`${name}: the host sent a web page instead`) : error;
    });
    return module;
  } catch (error) {
    throw download.signal.reason ?? error;
  } finally {
    clearTimeout(stall);
  }
}
