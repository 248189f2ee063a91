// Keeps a blank copy of this page and its files, which the service worker shows if a reload finds no
// connection. Browsers allow that only over HTTPS.

import { $ } from "./page.js";

const PREFIX = "pad-";

async function keep() {
  const { lang, dataset } = document.documentElement;
  const name = `${PREFIX}${dataset.edition}-${lang}`;
  const address = $("pad").dataset.spare;
  if (await caches.match(address, { cacheName: name, ignoreVary: true })) return;
  const response = await fetch(address, { redirect: "error" });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.clone().text(), "text/html");
  const files = [...page.querySelectorAll("link[href], script[src]")].map((each) => each.href ?? each.src);
  const cache = await caches.open(name);
  await cache.addAll([...new Set(files)]);
  await cache.put(address, response); // last, so that a copy is never there without its files
  for (const old of await caches.keys()) if (old.startsWith(PREFIX) && old !== name) await caches.delete(old);
}

const tryToKeep = () => keep().catch(() => {}); // the pad works without it
tryToKeep();
addEventListener("online", tryToKeep);
