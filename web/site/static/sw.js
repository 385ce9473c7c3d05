// Keeps the site for offline use. Each version has its own cache and its own
// folder of assets, and waits until the user takes the update, so an open page
// never gets another version's files.
"use strict";

const family = `mrjoin ${self.registration.scope} `;
const current = family + "{{version}}";
const files = "{{files}}".split(" ");

self.addEventListener("install", (event) => {
  // Hashed assets cannot be stale; the rest must not come from the HTTP cache.
  const requests = files.map((file) => new Request(file, { cache: file.startsWith("assets-") ? "default" : "reload" }));
  event.waitUntil(caches.open(current).then((cache) => cache.addAll(requests)));
});

self.addEventListener("message", () => self.skipWaiting());

self.addEventListener("activate", (event) => event.waitUntil(activate()));

async function activate() {
  await self.clients.claim();
  if ((await self.clients.matchAll()).length > 1) return; // Another tab may still run an old version.
  const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
}

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && address.startsWith(self.registration.scope)) event.respondWith(answer(event, address));
});

async function answer(event, address) {
  const cache = await caches.open(current);
  const isAsset = address.startsWith(self.registration.scope + "assets-");
  const kept = await (isAsset ? caches : cache).match(address, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(event.request);
  // The xlsx code is kept from its first use on.
  if (isAsset && response.ok) event.waitUntil(cache.put(address, response.clone()));
  return response;
}
