import { on } from "../news.js";

export const table = document.getElementById("table");

/** What the server last said about the table. */
export function frame() {
  return document.getElementById("frame").dataset;
}

/** Call back after every update of the game. Chat and alerts come without a frame. */
export function onFrame(callback) {
  let last = document.getElementById("frame");
  on("drawn", () => {
    if (last.isConnected) return;
    last = document.getElementById("frame");
    callback();
  });
}

/** Call back once what has just been drawn is painted. */
export function afterPaint(callback) {
  requestAnimationFrame(() => setTimeout(callback));
}

/** Call back now too. */
export function whenDrawn(callback) {
  callback();
  onFrame(callback);
}

// Copied for the styles, since `:has()` on the whole table slows the drawing of every discard.
whenDrawn(() => {
  for (const name of ["stage", "countdown", "myMove", "stopped"]) {
    if (!(name in frame())) delete table.dataset[name];
    else if (table.dataset[name] !== frame()[name]) table.dataset[name] = frame()[name];
  }
});
