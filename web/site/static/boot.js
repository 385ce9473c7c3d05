// Starts the page's wasm, and holds the glue that Go cannot be.
"use strict";

const mrjoinAssets = new URL(".", document.currentScript.src);
const mrjoinModules = new Map();

// Compiles a wasm file once, whatever type the host gives it. A failure is not remembered.
function mrjoinModule(name) {
  if (!mrjoinModules.has(name)) {
    const module = fetch(new URL(name, mrjoinAssets)).then(async (response) => {
      if (!response.ok) throw new Error(`${name}: status ${response.status}`);
      if (response.headers.get("content-type") === "application/wasm") return WebAssembly.compileStreaming(response);
      return WebAssembly.compile(await response.arrayBuffer());
    });
    module.catch(() => mrjoinModules.delete(name));
    mrjoinModules.set(name, module);
  }
  return mrjoinModules.get(name);
}

const mrjoinJoin = (names) => new Blob(names.map((name) => mrjoin.blobs.get(name).blob), { type: "application/octet-stream" });

// The page's handles on blobs: name -> {blob, file}, where file is its name in OPFS, if it is there.
// Go would keep them alive until its own collector ran.
window.mrjoin = {
  blobs: new Map(),
  spawn: () => new Worker(new URL("worker.js", mrjoinAssets)),
  send: (worker, body, names) => worker.postMessage({ body, reads: names.map((name) => [name, mrjoin.blobs.get(name)]) }, [body.buffer]),
  compose: (name, names) => void mrjoin.blobs.set(name, { blob: mrjoinJoin(names) }),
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

// Finishes a redraw: see ui.Style, ui.Value and ui.Checked.
function mrjoinSettle() {
  for (const element of document.querySelectorAll("[data-style]")) {
    if (element.mrjoinStyle !== element.dataset.style) element.style.cssText = element.mrjoinStyle = element.dataset.style;
  }
  for (const element of document.querySelectorAll("[style]:not([data-style])")) {
    if (element.mrjoinStyle) element.style.cssText = element.mrjoinStyle = "";
  }
  // An overdue frame can run inside the user's event, before its handler has read what was entered.
  if (["click", "input", "change"].includes(window.event?.type)) return void setTimeout(mrjoinSettle);
  for (const control of document.querySelectorAll("[data-value]")) {
    const wanted = control.dataset.value.slice(1, -1);
    const typing = control === document.activeElement && control.mrjoinValue === wanted && control.tagName !== "SELECT";
    if (!typing && control.value !== wanted) control.value = wanted;
    control.mrjoinValue = wanted;
  }
  for (const box of document.querySelectorAll("[data-checked]")) box.checked = box.dataset.checked === "true";
}

// Where the browser offers an update or an installation, the page shows a button for it.
function mrjoinOffer(name, accept) {
  mrjoin[name] = accept;
  dispatchEvent(new Event("mrjoinoffer"));
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  mrjoinOffer("install", () => (mrjoinOffer("install", null), event.prompt()));
});

async function mrjoinKeepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("sw.js");
  const offer = () => {
    if (!registration.waiting || !workers.controller) return;
    mrjoinOffer("update", () => {
      workers.addEventListener("controllerchange", () => location.reload());
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  watch();
  offer();
}

(async () => {
  try {
    const page = mrjoinModule("mrjoin.wasm");
    mrjoinKeepOffline().catch(() => {}); // Plain http has no service worker; the page works without.
    const go = new Go();
    go.run(await WebAssembly.instantiate(await page, go.importObject));
  } catch (error) {
    document.querySelector("#loading").textContent = `mrjoin could not start (${error}). Reload the page. It needs a current browser with WebAssembly.`;
  }
})();
