// Drives DuckDB-Wasm, and measures the bare reading and writing. Each function returns milliseconds.
import * as duckdb from "/node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser.mjs";

const dist = "/node_modules/@duckdb/duckdb-wasm/dist/";
/** @returns {File[]} */
const tables = () => [...document.getElementById("tables").files];
const root = await navigator.storage.getDirectory();

window.duckJoin = async (query) => {
  const db = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), new Worker(dist + "duckdb-browser-eh.worker.js"));
  await db.instantiate(new URL(dist + "duckdb-eh.wasm", location).href);
  const connection = await db.connect();
  await connection.query("SET autoinstall_known_extensions=false; SET autoload_known_extensions=false; SET preserve_insertion_order=false");
  for (const table of tables()) await db.registerFileHandle(table.name, table, duckdb.DuckDBDataProtocol.BROWSER_FILEREADER, true);
  await root.removeEntry("out.csv").catch(() => {});
  await db.registerFileHandle("out.csv", await root.getFileHandle("out.csv", { create: true }), duckdb.DuckDBDataProtocol.BROWSER_FSACCESS, true);
  await new Promise((done) => setTimeout(done, 500));
  const began = performance.now();
  await connection.query(query);
  const took = performance.now() - began;
  await db.dropFile("out.csv");
  await db.terminate();
  return took;
};

window.saveDuckResult = async () => {
  const file = await (await root.getFileHandle("out.csv")).getFile();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "out.csv" }).click();
};

window.onlyReadAndWrite = async (outputSize) => {
  const workers = Array.from({ length: navigator.hardwareConcurrency }, () => new Worker("copy.js"));
  await new Promise((done) => setTimeout(done, 500));
  const began = performance.now();
  await Promise.all(workers.map((worker, share) => new Promise((done) => {
    worker.onmessage = done;
    worker.postMessage({ files: tables(), outputSize, share, shares: workers.length });
  })));
  const took = performance.now() - began;
  for (const [share] of workers.entries()) await root.removeEntry("copy" + share);
  return took;
};
