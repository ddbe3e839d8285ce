// Keeps a copy of the page's files, from which the service worker opens it with no network.

export async function keepForOffline(engineAddress: string): Promise<void> {
  const { scope } = await navigator.serviceWorker.register("offline.js");
  const files = new Set([
    scope,
    new URL(location.pathname, scope).href,
    new URL(engineAddress, scope).href,
    ...Array.from(document.scripts, (script) => script.src),
    ...Array.from(document.querySelectorAll("link"), (link) => link.href),
  ]);
  const cache = await caches.open(`durer ${scope}`);
  await cache.addAll([...files]);
  for (const request of await cache.keys()) {
    if (!files.has(request.url)) {
      await cache.delete(request);
    }
  }
}
