// Reloads a page that was left open over an upgrade, keeping whatever was being typed.

const PAUSE_MS = 60000; // old and new servers may both be up, and would pass a page to and fro

export const { edition } = document.documentElement.dataset;

const { reloadedAt = -Infinity, typed = [] } = history.state ?? {};
let reloading = false;
let timer;

for (const [id, value] of typed) Object.assign(document.getElementById(id) ?? {}, { value });
if (typed.length) history.replaceState({ reloadedAt }, "");

export const isReloading = () => reloading;

/** Reload, unless that has just been tried: then play on, and call `askAgain` later. */
export function renew(askAgain) {
  const wait = reloadedAt + PAUSE_MS - Date.now();
  clearTimeout(timer);
  if (wait > 0) {
    timer = setTimeout(askAgain, wait);
  } else if (!reloading) {
    reloading = true;
    const boxes = [...document.querySelectorAll("input[id]:read-write")];
    history.replaceState({ reloadedAt: Date.now(), typed: boxes.map(({ id, value }) => [id, value]) }, "");
    location.reload();
  }
}
