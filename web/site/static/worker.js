// Starts one Go worker and lends it the browser's files. Blobs and buffers stay
// on this side, as Go would keep them alive until its own collector next ran.
// The site has this file joined to the end of wasm_exec.js.

// Chromium lets many workers read one OPFS file at once, ten times as fast as its Blob.
const sharedHandles = "mode" in (self.FileSystemSyncAccessHandle?.prototype ?? {});
const readable = new Map(); // name -> {blob, file, handle, cursor}, for the current task
const writing = new Map(); // name -> {file, handle} in OPFS, or {pieces} in memory
let finished = new Map(); // name -> {blob, file}
let memory, folder, label, files = 0, lastBeat = 0;

const view = (address, size) => new Uint8Array(memory.buffer, address, size);

function beat() {
  if (performance.now() - lastBeat < 2000) return;
  lastBeat = performance.now();
  postMessage({ beat: true });
}

function readBlob(blob, offset, address, size) {
  const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + size)));
  if (bytes.length !== size) throw new Error("a short read");
  view(address, size).set(bytes);
  bytes.buffer.transfer?.(0); // Free it now, not at the next collection.
}

// A reader that fills one buffer again and again leaves no garbage. Safari has none.
function readerOf(stream) {
  try {
    return stream.getReader({ mode: "byob" });
  } catch {
    return stream.getReader();
  }
}

// A stream reads ahead while Go works, and costs half of what readBlob does.
// If it stalls or fails, readBlob has the last word.
async function readStream(source, offset, address, size) {
  if (source.cursor?.offset !== offset) {
    release(source);
    source.cursor = { offset, reader: readerOf(source.blob.slice(offset).stream()), rest: new Uint8Array() };
  }
  const { cursor } = source;
  const stall = setTimeout(release, 2000, source);
  let done = 0;
  while (done < size) {
    if (cursor.rest.length === 0) {
      const room = cursor.rest.buffer.byteLength ? new Uint8Array(cursor.rest.buffer) : new Uint8Array(512 << 10);
      cursor.rest = (await cursor.reader.read(room).catch(() => ({}))).value;
      if (!cursor.rest?.length) break;
    }
    const piece = cursor.rest.subarray(0, size - done);
    view(address + done, piece.length).set(piece);
    cursor.rest = cursor.rest.subarray(piece.length);
    done += piece.length;
  }
  clearTimeout(stall);
  cursor.offset = done === size ? offset + size : -1;
  if (done < size) readBlob(source.blob, offset + done, address + done, size - done);
}

function readHandle(handle, offset, address, size) {
  if (handle.read(view(address, size), { at: offset }) !== size) throw new Error("a short read");
}

// Chromium never answers if a file's handle is collected while it opens, so the handle is held until then.
const opening = new Set();

/**
 * @param {FileSystemFileHandle} file
 * @param {{mode: string}} [options]
 * @returns {Promise<FileSystemSyncAccessHandle>}
 */
function openSync(file, options) {
  opening.add(file);
  return file.createSyncAccessHandle(options).finally(() => opening.delete(file));
}

async function openHandle(source) {
  source.handle = await openSync(await folder.getFileHandle(source.file), { mode: "read-only" });
}

// Opening is mostly waiting, so the first read opens all of the task's files at once.
async function openHandles(wanted) {
  const closed = [...readable.values()].filter((source) => source.file && !source.handle);
  const outcomes = await Promise.allSettled(closed.map(openHandle));
  if (!wanted.handle) throw outcomes[closed.indexOf(wanted)].reason;
}

function release(source) {
  source?.handle?.close();
  source?.cursor?.reader.cancel().catch(() => {});
}

// read and write return "" or why they failed. read may return a promise instead.
self.mrjoin = {
  size: (name) => readable.get(name)?.blob.size ?? -1,
  read(name, offset, address, size) {
    beat();
    const source = readable.get(name);
    try {
      if (source.handle) readHandle(source.handle, offset, address, size);
      else if (source.file && folder && sharedHandles) return openHandles(source).then(() => readHandle(source.handle, offset, address, size));
      else if (source.cursor?.offset === offset || (size >= 128 << 10 && !source.file)) return readStream(source, offset, address, size);
      else readBlob(source.blob, offset, address, size);
      return "";
    } catch (error) {
      return String(error);
    }
  },
  async create(name, large) {
    if (!large || !folder) return void writing.set(name, { pieces: [] });
    const file = await folder.getFileHandle(`${label}-${files++}`, { create: true });
    writing.set(name, { file, handle: await openSync(file) });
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
    finished.get(name).blob = file ? await file.getFile() : new Blob(pieces);
    readable.set(name, { ...finished.get(name) });
  },
  remove(name) {
    const file = finished.get(name)?.file;
    finished.delete(name);
    release(readable.get(name));
    readable.delete(name);
    if (file) folder.removeEntry(file).catch(() => {}); // The page sweeps up what is left.
  },
  reply(body) {
    readable.forEach(release);
    readable.clear();
    postMessage({ body, finished, memory: memory.buffer.byteLength }, [body.buffer]);
    finished = new Map();
  },
};

/**
 * Opens the tab's OPFS folder, if files can be written there. Only a worker can tell.
 * @param {string[]} path names, as WebKit cannot post a handle; none where the page has no folder
 * @returns {Promise<FileSystemDirectoryHandle | undefined>}
 */
async function openFolder(path) {
  if (path.length === 0) return undefined;
  const trial = `${label}-trial`;
  let opened;
  try {
    opened = await navigator.storage.getDirectory();
    for (const name of path) opened = await opened.getDirectoryHandle(name);
    const file = await opened.getFileHandle(trial, { create: true });
    const handle = await openSync(file);
    handle.close();
    return opened;
  } catch {
    return undefined;
  } finally {
    opened?.removeEntry(trial).catch(() => {}); // The page sweeps up what is left.
  }
}

/**
 * The page waits for this lock, and gets it the moment that this worker dies.
 * @param {string} name
 */
async function holdLock(name) {
  await navigator.locks.request(name, () => new Promise(() => postMessage({ locked: true })));
}

/** @param {{module: WebAssembly.Module, folder: string[], label: string, lock: string}} message */
async function start(message) {
  label = message.label;
  holdLock(message.lock).catch(() => {}); // Without locks, the page notices a death by the silence.
  postMessage({ beat: true });
  const go = new Go();
  // After a fatal error go.run resolves as if all were well; only exit tells.
  go.exit = () => postMessage({ died: "it crashed or ran out of memory" });
  const [instance, opened] = await Promise.all([WebAssembly.instantiate(message.module, go.importObject), openFolder(message.folder)]);
  memory = instance.exports.mem;
  folder = opened;
  go.run(instance).catch(die);
  postMessage({ started: true, onDisk: Boolean(folder) });
}

/** @param {unknown} error */
function die(error) {
  postMessage({ died: String(error) });
}

// The page sends no task before it has heard that the worker started.
self.onmessage = ({ data }) => {
  if (!data.body) return void start(data).catch(die);
  for (const [name, source] of data.reads) if (source) readable.set(name, source);
  try {
    self.mrjoinDo(data.body);
  } catch (error) {
    die(error);
  }
};
