// Sending moves, and showing what the server made of them.

import { on } from "../news.js";
import { send } from "../socket.js";
import { frame, table } from "./frame.js";
import { say } from "./notice.js";

const LOCKOUT_MS = 1000;
let lockoutTimer;
const quiet = new Set(); // orders whose refusal is not worth a word

function newId() {
  // Not randomUUID, which browsers keep for HTTPS.
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("-");
}

/** The step and token on show now: a move answers what its player was looking at. */
export function moment() {
  return { step: Number(frame().step), token: frame().token };
}

export function play(move, button, { fingers = 1, at = moment() } = {}) {
  const id = newId();
  if (!send({ id, move, fingers, ...at })) return;
  if (move.type === "pass" || !button) quiet.add(id);
  button?.classList.add("pressed");
}

function release() {
  for (const button of table.querySelectorAll(".pressed")) button.classList.remove("pressed");
}

on("accepted", ({ accepted }) => {
  quiet.delete(accepted);
  release();
});

on("refused", ({ refused, id, text }) => {
  release();
  if (!quiet.delete(id)) say(text);
  if (refused === "false_start") {
    table.classList.add("locked-out");
    clearTimeout(lockoutTimer);
    lockoutTimer = setTimeout(() => table.classList.remove("locked-out"), LOCKOUT_MS);
  }
});
