// Times a claim from when its card was painted, so that the server can allow for a slow page.

import { afterPaint, frame, onFrame } from "./frame.js";

let token;
let paintedAt;

onFrame(() => {
  const offered = frame().token;
  if (offered === token) return;
  [token, paintedAt] = [offered, undefined];
  if (offered) afterPaint(() => offered === token && (paintedAt = performance.now()));
});

/** In milliseconds, or undefined if the card had not been seen by then. */
export function reactionAt(timeStamp) {
  return timeStamp >= paintedAt ? Math.round(timeStamp - paintedAt) : undefined;
}
