// The network comes first, so that a new version shows at once. offline.ts fills the cache.

declare const self: ServiceWorkerGlobalScope;

async function stored(request: Request): Promise<Response> {
  const response = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  return response ?? Response.error();
}

self.addEventListener("fetch", (event) => {
  event.respondWith(fetch(event.request).catch(() => stored(event.request)));
});

export {};
