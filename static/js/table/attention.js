// Tells the server whether someone is looking, as a tab left open must not silence notifications.
// In return it sends what they missed.

import { on } from "../news.js";
import { send } from "../socket.js";

const IDLE_MS = 5 * 60_000;

const sheet = document.getElementById("missed-sheet");
let missed = document.getElementById("missed");
let touchedAt = Date.now();
let told;

function tell() {
  const looking = !document.hidden && Date.now() - touchedAt < IDLE_MS;
  if (looking !== told && send({ looking })) told = looking;
}

function touched() {
  touchedAt = Date.now();
  tell();
}

for (const type of ["pointermove", "pointerup", "keydown"]) addEventListener(type, touched);
document.addEventListener("visibilitychange", touched);
setInterval(tell, 5000);
on("live", () => {
  told = undefined; // a new socket knows nothing
  tell();
});

on("drawn", () => {
  if (missed.isConnected) return;
  missed = document.getElementById("missed");
  if (!sheet.open) sheet.showModal();
});
