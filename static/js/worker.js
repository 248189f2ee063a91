// The service worker. `/service-worker.js` defines SETUP, then imports this.
// It keeps only the offline page and the sprites, so no hand or name is ever left in a cache.
// The score pad adds a blank copy of itself.

const CACHE = `offline-${SETUP.version}`;
const PAD_PATIENCE_MS = 4000;

addEventListener("install", (event) => {
  const files = [SETUP.offline, ...SETUP.offlineFiles, ...SETUP.sprites];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)).then(skipWaiting));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await registration.navigationPreload?.enable(); // so that no page waits for the worker to wake
  const old = (await caches.keys()).filter((name) => name.startsWith("offline-") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(pathname.startsWith(SETUP.pads) ? padPage(event, pathname) : fromNetwork(event, SETUP.offline));
    event.waitUntil(dismiss(pathname));
  } else if (SETUP.offlineFiles.includes(pathname)) {
    event.respondWith(fromNetwork(event, pathname));
  } else if (SETUP.sprites.includes(pathname)) {
    // Under a worker, WebKit may ask for a sprite again at each new card, which is blank until it
    // comes. In a session with no disk cache, that would be a trip to the server every time.
    event.respondWith(caches.match(pathname).then((kept) => kept ?? fetch(request)));
  } else if (pathname.startsWith(SETUP.static)) {
    // For a request that a worker leaves alone, WebKit passes over its own cache.
    event.respondWith(fromNetwork(event, pathname));
  }
});

async function fromNetwork({ request, preloadResponse }, otherwise) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await caches.match(otherwise, { ignoreVary: true })) ?? Response.error();
  }
}

// A pad works without the server, so it does not wait long for one that is slow or broken.
// A tournament's pad that is opened for the first time needs its names, so that one does wait.
async function padPage(event, pathname) {
  const spare = await caches.match(SETUP.sparePad, { ignoreVary: true });
  if (!spare) return fromNetwork(event, SETUP.offline);
  const mayGoWithout = pathname === SETUP.pads || event.request.cache !== "default"; // as in a reload
  const late = new Promise((resolve) => mayGoWithout && setTimeout(resolve, PAD_PATIENCE_MS));
  const fresh = await Promise.race([fromNetwork(event, SETUP.sparePad), late]);
  return fresh && fresh.type !== "error" && fresh.status < 500 ? fresh : spare;
}

// However the player got to a table, its notification has done its job.
async function dismiss(path) {
  for (const shown of (await registration.getNotifications?.()) ?? []) {
    if (shown.data?.path === path) shown.close();
  }
}

addEventListener("push", (event) => event.waitUntil(show(event.data)));

// Browsers cancel the subscription of a worker that takes a push and shows nothing.
function show(data) {
  let message = {};
  try {
    message = data.json() ?? {};
  } catch {}
  const { title = "Frenetic Village", body, tag = "site", lang, path = "/" } = message;
  const { icon, badge } = SETUP;
  return registration.showNotification(title, { body, tag, lang, icon, badge, renotify: true, data: { path } });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.path));
});

// Another open page is left alone: it may be a live match.
async function visit(path) {
  const { href } = new URL(path, location.origin);
  const open = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = open.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : clients.openWindow(href);
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
// iOS sends no such event, so pages ask too.
addEventListener("message", (event) => event.data === "renew" && event.waitUntil(renew()));

// If the browser or its service has retired the subscription, and this login had push on.
async function renew() {
  const response = await fetch(SETUP.push, { redirect: "manual" });
  if (!response.ok) return;
  const { wanted, endpoint: known, key, token } = await response.json();
  const own = await registration.pushManager.getSubscription();
  if (!wanted || (own && own.endpoint === known)) return;
  if (!known) await own?.unsubscribe(); // or the browser would hand the dead one back
  const made = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token });
  await fetch(SETUP.push, { method: "POST", body });
}
