// Keeps the site for offline use. Each version has its own cache and its own
// folder of assets, so an open page never gets another version's files.

const scope = self.registration.scope;
const family = `mrjoin ${scope} `;
const assets = "{{assets}}";
// The page adds to this cache the gzipped assets that it has fetched itself.
const current = family + assets;
const files = "{{files}}".split(" ");
// The files that the first join can do without. The page asks for them when it is idle.
const extras = "{{extras}}".split(" ").filter(Boolean);
// The page is kept under "./" but fetched by its name, as a bucket answers "./" with a listing.
const page = scope + "index.html";

self.addEventListener("install", (event) => event.waitUntil(install()));

async function install() {
  const others = files.map((file) => scope + file).filter((address) => address !== page);
  await Promise.all(others.map(keepIfMissing));
  await publish(await download(page));
}

/**
 * Gives the page to the earlier versions too, so that the next load shows it whichever of them answers.
 * A reload does not make this version the active one; only closing all tabs does.
 * @param {Response} response
 */
async function publish(response) {
  // Many hosts redirect index.html, and a browser will not show a response that is marked as redirected.
  const body = await response.blob();
  for (const name of await familyCaches()) {
    const cache = await caches.open(name);
    await cache.put(scope, new Response(body, response));
  }
}

const familyCaches = async () => (await caches.keys()).filter((name) => name.startsWith(family));

/**
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  // Hashed assets cannot be stale, so the HTTP cache may give them, unless it has kept a wrong answer.
  for (const cache of isAsset(address) ? ["default", "reload"] : ["reload"]) {
    const response = await fetch(address, { cache });
    if (await isGenuine(address, response.clone())) return response;
  }
  throw new Error(`the host's answer is not ${address}`);
}

/** @param {string} address */
const isAsset = (address) => address.startsWith(scope + "assets-");

/**
 * A host may answer a missing file with a web page and status 200, or have another version's page.
 * @param {string} address
 * @param {Response} response
 * @returns {Promise<boolean>}
 */
async function isGenuine(address, response) {
  if (response.status !== 200) return false;
  if (address.endsWith(".gz")) return isSound(address, response).catch(() => false);
  const text = await response.text();
  if (address === page) return text.includes(`${assets}/boot.js`) && /<script/i.test(text);
  return !mrjoinIsWebPage(text);
}

/**
 * @param {string} address
 * @param {Response} response
 * @returns {Promise<boolean>} or fails, on a web page or a damaged gzip
 */
async function isSound(address, response) {
  const inflated = await new Response(await mrjoinInflate(response.body)).arrayBuffer();
  return address.endsWith(".wasm.gz") ? WebAssembly.validate(inflated) : inflated.byteLength > 0;
}

self.addEventListener("message", (event) => {
  if (event.data === "keep extras") event.waitUntil(keepExtras());
  else if (event.data === "claim") event.waitUntil(self.clients.claim());
  else self.skipWaiting(); // An open page of an earlier version asks this when its user takes the update.
});

// One at a time, to leave the line free. One that fails is tried again when the page next asks.
async function keepExtras() {
  for (const file of extras) await keepIfMissing(scope + file).catch(() => {});
}

/** @param {string} address */
async function keepIfMissing(address) {
  if (await caches.match(address, { cacheName: current, ignoreVary: true })) return;
  const response = await download(address);
  const cache = await caches.open(current);
  await cache.put(address, response);
}

self.addEventListener("activate", (event) => event.waitUntil(activate()));

async function activate() {
  await self.clients.claim();
  if ((await self.clients.matchAll()).length > 1) return; // Another tab may still run an old version.
  const old = (await familyCaches()).filter((name) => name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
}

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method === "GET" && address.startsWith(scope)) event.respondWith(answer(event.request, address === page ? scope : address));
});

/**
 * @param {Request} request
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function answer(request, address) {
  const where = isAsset(address) ? {} : { cacheName: current };
  // Storage that fails must not take the page from those who are online.
  const kept = await caches.match(address, { ...where, ignoreVary: true }).catch(() => undefined);
  return kept ?? fetch(request);
}
