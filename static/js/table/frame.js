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

/** Call back now too. */
export function whenDrawn(callback) {
  callback();
  onFrame(callback);
}
