// Answers from the stored copy of the page, which offline.ts keeps, when the network will not.

declare const self: ServiceWorkerGlobalScope;

/** The network gets this long to bring a new version. */
const PATIENCE_MILLISECONDS = 1500;

async function whole(request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.status >= 400) {
    throw new Error(`the server answered ${response.status}`);
  }
  // A network may also hang half way through a file.
  await response.clone().blob();
  return response;
}

async function answer(request: Request): Promise<Response> {
  const stored = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  if (!stored) {
    return fetch(request);
  }
  // These have their content's hash in their name, so they never change.
  if (request.url.startsWith(`${self.registration.scope}assets/`)) {
    return stored;
  }
  const late = new Promise<Response>((give) => setTimeout(give, PATIENCE_MILLISECONDS, stored));
  return Promise.race([whole(request).catch(() => stored), late]);
}

self.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
});

export {};
