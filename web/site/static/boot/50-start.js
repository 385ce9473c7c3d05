// Runs the page's Go, and tells guard.js if it cannot start or dies.

// go-app lists localStorage as it starts, which throws where site data is blocked.
function mrjoinStandInForStorage() {
  try {
    void localStorage.length;
  } catch {
    Object.defineProperty(window, "localStorage", { value: { length: 0 } });
  }
}

/** @returns {Go} a runtime that reports its death */
function mrjoinWatchedGo() {
  const go = new Go();
  go.exit = (status) => mrjoinStop("crash", `exit status ${status}; the browser's console has more`);
  // A trap, or an exception that passes through Go's stack, ends Go without an exit.
  const resume = go._resume.bind(go);
  go._resume = () => {
    try {
      resume();
    } catch (error) {
      go.exited = true;
      mrjoinStop("crash", String(error));
      throw error;
    }
  };
  return go;
}

async function mrjoinStart() {
  const loaded = Promise.all([mrjoinModule("mrjoin.wasm"), mrjoinLoadWorkerScript()]);
  // Plain http and blocked site data allow no service worker; the page works without.
  if (!mrjoinIsOneFile) mrjoinKeepOffline(loaded).catch(() => {});
  /** @type {Trouble} */
  let trouble = mrjoinMissingPart;
  try {
    const [module] = await loaded;
    trouble = "compile";
    mrjoinStandInForStorage();
    const go = mrjoinWatchedGo();
    const instance = await WebAssembly.instantiate(module, go.importObject);
    trouble = "crash";
    await go.run(instance);
  } catch (error) {
    mrjoinStop(error instanceof WebAssembly.CompileError ? "compile" : trouble, String(error));
  }
}
