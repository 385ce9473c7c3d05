// Replaces the service worker that earlier versions of `mrjoin serve` left at
// the root, and then removes itself. A 404 would leave that one in place.
"use strict";

const scope = self.registration.scope;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => event.waitUntil(retireUnlessInUse()));

// An earlier version's open page still needs its files, so it has them until the next visit to the port.
self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(retire());
  else if (event.request.url.startsWith(scope + "assets-")) event.respondWith(keptOrFetched(event.request));
});

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function keptOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function retireUnlessInUse() {
  const paths = (await self.clients.matchAll()).map((client) => new URL(client.url).pathname);
  if (!paths.includes("/") && !paths.includes("/index.html")) await retire();
}

async function retire() {
  await self.registration.unregister();
  const kept = (await caches.keys()).filter((name) => name.startsWith(`mrjoin ${scope} `));
  await Promise.all(kept.map((name) => caches.delete(name)));
}
