// The service worker. A new version waits until the old one's tabs have closed, and assets are
// named by their content, so an open page can always fetch the files that it was built with.
declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const FILES: string[];

const PREFIX = `stepcheck ${self.registration.scope} `;
/** How long a lecture hall's Wi-Fi gets to deliver a newer page. */
const PATIENCE_MILLISECONDS = 2000;

async function store(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" })));
}

async function dropOldVersions(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const stored = (file: RequestInfo): Promise<Response | undefined> => caches.match(file, { cacheName: PREFIX + VERSION, ignoreVary: true });
  if (request.mode !== "navigate") return (await stored(request)) ?? fetch(request);
  try {
    return await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  } catch {
    return (await stored("./")) ?? Response.error();
  }
}

self.addEventListener("install", (event) => { event.waitUntil(store()); });
self.addEventListener("activate", (event) => { event.waitUntil(dropOldVersions()); });
self.addEventListener("fetch", (event) => {
  // Other files may share this folder of the host, and `assets/` too; they are not ours to answer for.
  const { url, mode } = event.request;
  const ours = mode === "navigate" ? ["./", "index.html"] : FILES;
  const address = url.replace(/[?#].*/, "");
  if (ours.some((file) => new URL(file, self.registration.scope).href === address)) event.respondWith(respond(event.request));
});

export {};
