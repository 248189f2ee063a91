// What this address keeps in the browser, for all of its tabs.

import { emit } from "../news.js";
import { $ } from "./page.js";

const PREFIX = "frenetic:pad:";
const TABLES_KEPT_MS = 30 * 24 * 3600 * 1000;

function attempt(action) {
  try {
    return action();
  } catch {} // Storage may be full or refused.
}

/** If storage fails, the tab's history holds the value instead, which still survives a reload. */
export function kept(name, value) {
  const key = `${PREFIX}${location.pathname}:${name}`;
  let held = history.state?.[key] ?? { at: 0, value };
  let seen;

  function get() {
    const text = attempt(() => localStorage.getItem(key));
    const found = text !== seen && attempt(() => JSON.parse(text));
    if (found?.at >= held.at) held = found;
    seen = text;
    return held.value;
  }

  function set(value) {
    held = { at: Math.max(Date.now(), held.at + 1), value };
    try {
      localStorage.setItem(key, JSON.stringify(held));
      return true;
    } catch {
      attempt(() => history.replaceState({ ...history.state, [key]: held }, ""));
      return false;
    }
  }

  return { get, set };
}

// Each table of each round has an address of its own, so they would pile up.
attempt(() => {
  const ofTables = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !key.startsWith(`${PREFIX}${$("pad").dataset.free}:`));
  for (const key of ofTables) if (Date.now() - JSON.parse(localStorage[key]).at > TABLES_KEPT_MS) localStorage.removeItem(key);
});

for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, () => emit("drawn"));
