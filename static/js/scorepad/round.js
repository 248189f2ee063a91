// The clock of a tournament's round. It is kept in this phone's own time, so it runs on with no
// connection. The server is asked again now and then, since an organiser may stop it.

import { emit } from "../news.js";
import { isFree } from "./pads.js";
import { kept } from "./storage.js";

const AGAIN_MS = 15000;

const stored = kept("round", null);

/** Undefined if there is no such clock. While it is stopped, `runsFrom` lies ahead. */
export function roundLeft() {
  const round = stored.get();
  return round ? Math.max(round.endsAt - Math.max(Date.now(), round.runsFrom), 0) : undefined;
}

async function ask() {
  if (isFree || document.hidden) return;
  try {
    const { clock } = await (await fetch("?clock", { signal: AbortSignal.timeout(AGAIN_MS) })).json();
    const after = (seconds) => Date.now() + seconds * 1000;
    stored.set(clock && { endsAt: after(clock.ends_in), runsFrom: after(clock.stopped_for) });
  } catch {} // The last answer stands.
  emit("drawn");
}

ask();
setInterval(ask, AGAIN_MS);
for (const type of ["online", "visibilitychange"]) addEventListener(type, ask);
