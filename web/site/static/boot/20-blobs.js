// The blobs and workers that web/pool handles.

/** @param {string[]} names */
const mrjoinJoin = (names) => new Blob(names.map((name) => mrjoin.blobs.get(name).blob), { type: "application/octet-stream" });

/** The address of a blob, so that workers need no host and are under the page's content security policy. */
let mrjoinWorkerScript = "";

async function mrjoinLoadWorkerScript() {
  const script = await mrjoinAsset("worker.js");
  mrjoinWorkerScript = URL.createObjectURL(new Blob([await script.text()], { type: "text/javascript" }));
}

// The page's handles on blobs: name -> {blob, file}, where file is its name in OPFS, if it is there.
// Go would keep them alive until its own collector ran.
window.mrjoin = {
  blobs: new Map(),
  spawn: () => new Worker(mrjoinWorkerScript),
  send: (worker, body, names) => worker.postMessage({ body, reads: names.map((name) => [name, mrjoin.blobs.get(name)]) }, [body.buffer]),
  // Takes over a reply's blobs, and lists them as [name, OPFS file, size].
  adopt(finished) {
    const list = [...finished].map(([name, { blob, file }]) => (mrjoin.blobs.set(name, { blob, file }), [name, file ?? "", blob?.size ?? 0]));
    finished.clear();
    return list;
  },
  download(fileName, names) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(mrjoinJoin(names)), download: fileName });
    link.click();
    return link.href;
  },
};
