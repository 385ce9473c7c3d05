// Stands in for worker.js under Node.js. It takes a task on each line, and answers on one. Bytes are in base64.
// usage: node -e SCRIPT WASM_EXEC_JS PROGRAM_WASM_GZ
"use strict";
const [runtime, program] = process.argv.slice(1);
globalThis.crypto ??= require("node:crypto");
require(runtime);

/** @type {Map<string, Buffer>} */
const blobs = new Map();
/** @type {Record<string, string>} */
let finished = {};
/** @type {WebAssembly.Memory} */
let memory;

/** @type {(address: number, size: number) => Uint8Array} */
const view = (address, size) => new Uint8Array(memory.buffer, address, size);

globalThis.mrjoin = {
  size: (name) => blobs.get(name)?.length ?? -1,
  read: (name, offset, address, size) => (view(address, size).set(blobs.get(name).subarray(offset, offset + size)), ""),
  create: async (name) => void blobs.set(name, Buffer.alloc(0)),
  write: (name, address, size) => (blobs.set(name, Buffer.concat([blobs.get(name), view(address, size)])), ""),
  close: async (name) => void (finished[name] = blobs.get(name).toString("base64")),
  remove: (name) => void delete finished[name],
  reply(body) {
    console.log(JSON.stringify({ Body: Buffer.from(body).toString("base64"), Blobs: finished }));
    finished = {};
  },
};

async function serve() {
  const go = new Go();
  go.exit = () => process.exit(1);
  const code = require("node:zlib").gunzipSync(require("node:fs").readFileSync(program));
  const { instance } = await WebAssembly.instantiate(code, go.importObject);
  memory = instance.exports.mem;
  go.run(instance);
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    const task = JSON.parse(line);
    for (const [name, bytes] of Object.entries(task.Blobs)) blobs.set(name, Buffer.from(bytes ?? "", "base64"));
    mrjoinDo(new Uint8Array(Buffer.from(task.Body, "base64")));
  }
  process.exit(0);
}
serve();
