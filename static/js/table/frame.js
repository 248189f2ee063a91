import { on } from "../socket.js";

export const table = document.getElementById("table");

/** What the server last said about the table. */
export function frame() {
  return document.getElementById("frame").dataset;
}

/** Call back now, and after every update. */
export function whenDrawn(callback) {
  callback();
  on("drawn", callback);
}
