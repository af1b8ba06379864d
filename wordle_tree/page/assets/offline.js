// The app's service worker. It keeps a copy of the app's files, and answers from that copy.

// Export fills these in. The digest changes with the files, which makes a browser fetch a new export.
const FILES = "$files".split(" ");
const DIGEST = "$digest";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const PREFIX = `wordle-tree ${SCOPE} `;
const CACHE = PREFIX + DIGEST;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "reload" })));
}

async function dropOldFiles() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const name = event.request.url.replace(/[?#].*/, "").replace(SCOPE, "") || "index.html";
  if (!FILES.includes(name)) return fetch(event.request);
  const kept = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a redirected response cannot open a page.
  if (kept) return new Response(kept.body, kept);
  // A browser that is short of room drops the copy and leaves the worker installed.
  event.waitUntil(keepFiles());
  return fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event)));
