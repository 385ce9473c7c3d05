// Has the extras kept for offline use, at a time when that slows neither the start nor a job.

// Milliseconds of silence from all workers. One that is in a task speaks every two seconds.
const mrjoinIdleAfter = 3000;
// The page is still starting until a worker has spoken.
let mrjoinLastHeard = Infinity;

const mrjoinSpawnUnheard = mrjoin.spawn;
mrjoin.spawn = () => {
  const worker = mrjoinSpawnUnheard();
  worker.addEventListener("message", () => (mrjoinLastHeard = performance.now()));
  return worker;
};

async function mrjoinIdle() {
  while (performance.now() - mrjoinLastHeard < mrjoinIdleAfter) await new Promise((later) => setTimeout(later, 500));
}

/** @param {ServiceWorkerRegistration} registration */
function mrjoinKeepExtras(registration) {
  const ask = async () => {
    await mrjoinIdle();
    // The next load gets the newest version's page, even while that version's service worker waits.
    const newest = registration.waiting ?? registration.active;
    newest?.postMessage("keep extras");
  };
  const askOnceInstalled = () =>
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "installed") ask();
    });
  registration.addEventListener("updatefound", askOnceInstalled);
  addEventListener("online", ask);
  askOnceInstalled();
  ask();
}
