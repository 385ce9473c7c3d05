// Offline use, and the updates and the installation that come with it.

/**
 * Makes the page show a button, or with null take it away.
 * @param {"install" | "update"} name
 * @param {(() => void) | null} accept
 */
function mrjoinOffer(name, accept) {
  mrjoin[name] = accept;
  dispatchEvent(new Event("mrjoinoffer"));
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  mrjoinOffer("install", () => (mrjoinOffer("install", null), event.prompt()));
});

/**
 * An update that a reload finds arrives after the page, which then reloads once more.
 * @returns {() => boolean} whether the user reloaded the page and has done nothing on it since
 */
function mrjoinWatchReload() {
  const byUpdate = history.state?.updated;
  if (byUpdate) history.replaceState({ work: history.state.work }, "");
  let fresh = !byUpdate && performance.getEntriesByType("navigation")[0]?.type === "reload";
  for (const use of ["click", "input", "change", "drop", "paste"]) addEventListener(use, () => (fresh = false), true);
  return () => fresh;
}

function mrjoinReloadUpdated() {
  // The mark ends the loop that a host with two versions would start.
  history.replaceState({ work: history.state?.work, updated: true }, "");
  location.reload();
}

/**
 * @param {string} scope
 * @returns {Promise<boolean>} whether a reload would give this version again
 */
async function mrjoinIsNewest(scope) {
  const page = await caches.match(scope, { ignoreVary: true });
  return (await page?.text())?.includes(mrjoinAssetsFolder()) ?? false;
}

// A page that was on its way while the service worker took over is missed by it, and would fail offline.
async function mrjoinAskToBeServed() {
  const { active } = await navigator.serviceWorker.ready;
  if (!navigator.serviceWorker.controller) active.postMessage("claim");
}

/** @param {Promise<unknown>} loaded settles when the page has the assets that it starts with */
async function mrjoinKeepOffline(loaded) {
  const freshlyReloaded = mrjoinWatchReload();
  // A new service worker fetches whatever the page has not kept for it.
  await Promise.allSettled([loaded]);
  await mrjoinHandedOver;
  const registration = await navigator.serviceWorker.register("sw.js");
  const offer = () => {
    // The first version also waits for a moment, with none before it.
    if (!registration.waiting || !registration.active) return;
    mrjoinOffer("update", () => location.reload());
    if (freshlyReloaded()) mrjoinReloadUpdated();
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  const lookForUpdate = () => registration.update().catch(() => {}); // It fails offline.
  registration.addEventListener("updatefound", watch);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  watch();
  mrjoinAskToBeServed();
  mrjoinKeepExtras(registration);
  // A waiting worker of this very version is left to take over once all tabs are closed.
  // Asking it now can stall the scripts of the Web Workers that are starting.
  if (!registration.waiting || !(await mrjoinIsNewest(registration.scope))) offer();
  if (freshlyReloaded()) lookForUpdate();
}
