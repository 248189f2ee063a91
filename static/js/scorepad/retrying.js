// Asking the server until it answers.

import { emit, on } from "../news.js";

const SLOW_MS = 1500;
const GIVE_UP_MS = 10000; // a browser opens only six connections, so hung requests must be ended
const RETRY_MS = [1000, 2000, 4000, 8000];

export function formOf(lines, fields) {
  const form = new URLSearchParams(fields);
  for (const line of lines) form.append("line", JSON.stringify(line));
  return form;
}

/** Calls `ask` whenever `isNeeded`, one at a time. It returns a test of whether that is going badly. */
export function persist(isNeeded, ask) {
  let busy = false;
  let failures = 0;
  let slow = false;
  let timer;

  async function run() {
    if (busy || !isNeeded()) return;
    busy = true;
    timer = clearTimeout(timer);
    const slowness = setTimeout(() => ((slow = true), emit("drawn")), SLOW_MS);
    try {
      await ask(AbortSignal.timeout(GIVE_UP_MS));
      failures = 0;
    } catch {
      // The wait is uneven, so that a room full of phones does not come back all at once.
      const wait = (RETRY_MS[failures++] ?? RETRY_MS.at(-1)) * (0.5 + Math.random());
      timer = setTimeout(() => ((timer = undefined), run()), wait);
    }
    clearTimeout(slowness);
    busy = slow = false;
    emit("drawn");
  }

  on("drawn", () => timer || run());
  addEventListener("online", run);
  return () => slow || failures > 0;
}
