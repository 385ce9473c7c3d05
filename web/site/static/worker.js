// Starts one Go worker and lends it the browser's files. Blobs and buffers stay
// on this side, as Go would keep them alive until its own collector next ran.
"use strict";
importScripts("wasm_exec.js");

const reader = new FileReaderSync();
const readable = new Map(); // name -> Blob, for the current task
const writing = new Map(); // name -> {file, handle} in OPFS, or {pieces} in memory
let finished = new Map(); // name -> {blob, file}
let memory, folder, label, files = 0, lastBeat = 0;

const view = (address, size) => new Uint8Array(memory.buffer, address, size);

function beat() {
  if (performance.now() - lastBeat < 2000) return;
  lastBeat = performance.now();
  postMessage({ beat: true });
}

// read and write return "" or why they failed.
self.mrjoin = {
  size: (name) => readable.get(name)?.size ?? -1,
  read(name, offset, address, size) {
    beat();
    try {
      const bytes = reader.readAsArrayBuffer(readable.get(name).slice(offset, offset + size));
      if (bytes.byteLength !== size) return "a short read";
      view(address, size).set(new Uint8Array(bytes));
      bytes.transfer?.(0);
      return "";
    } catch (error) {
      return String(error);
    }
  },
  async create(name, large) {
    if (!large || !folder) return void writing.set(name, { pieces: [] });
    const file = await folder.getFileHandle(`${label}-${files++}`, { create: true });
    writing.set(name, { file, handle: await file.createSyncAccessHandle() });
  },
  write(name, address, size) {
    beat();
    const { handle, pieces } = writing.get(name);
    try {
      if (pieces) pieces.push(new Blob([view(address, size)]));
      // A full OPFS may return a wrong count instead of throwing.
      else if (handle.write(view(address, size)) !== size) return "a short write";
      return "";
    } catch (error) {
      return String(error);
    }
  },
  async close(name) {
    const { file, handle, pieces } = writing.get(name);
    writing.delete(name);
    finished.set(name, { file: file?.name });
    handle?.close();
    const blob = (finished.get(name).blob = file ? await file.getFile() : new Blob(pieces));
    readable.set(name, blob);
  },
  remove(name) {
    const file = finished.get(name)?.file;
    finished.delete(name);
    readable.delete(name);
    if (file) folder.removeEntry(file).catch(() => {}); // The page sweeps up what is left.
  },
  reply(body) {
    postMessage({ body, finished, memory: memory.buffer.byteLength }, [body.buffer]);
    finished = new Map();
    readable.clear();
  },
};

async function start(message) {
  ({ folder, label } = message);
  // The page waits for this lock, and gets it the moment that this worker dies.
  navigator.locks?.request(message.lock, () => new Promise(() => postMessage({ locked: true })));
  postMessage({ beat: true });
  const go = new Go();
  // After a fatal error go.run resolves as if all were well; only exit tells.
  go.exit = () => postMessage({ died: "it crashed or ran out of memory" });
  const instance = await WebAssembly.instantiate(message.module, go.importObject);
  memory = instance.exports.mem;
  go.run(instance);
}

let started;
self.onmessage = ({ data }) => {
  started ??= start(data);
  started
    .then(() => {
      if (!data.body) return;
      for (const [name, blob] of data.reads) readable.set(name, blob);
      self.mrjoinDo(data.body);
    })
    .catch((error) => postMessage({ died: String(error) }));
};
