// Draws and passes for a player who has asked for that. The server says when either would do.

import { on } from "../news.js";
import { frame, onFrame, table } from "./frame.js";
import { play } from "./moves.js";
import { remember, remembered, setting } from "./settings.js";

const PASSES_BEFORE_OFFER = 2;
const OFFER_MS = 15_000;

let made;

function playByItself() {
  const { automatic: type, step } = frame();
  // Not in a hidden tab, whose player should be seen to be away.
  if (!type || !setting(`auto_${type}`) || document.hidden || made === `${type} ${step}`) return;
  if (play({ type })) made = `${type} ${step}`;
}

onFrame(playByItself);
on("live", () => (made = undefined)); // it may have been lost with the socket
table.addEventListener("setting", playByItself);
document.addEventListener("visibilitychange", playByItself);

// Whoever keeps passing by hand is offered the switches, until they have seen them once.
const offer = document.getElementById("speed-offer");
let passes = 0;

table.addEventListener("click", ({ target }) => {
  if (!offer || !target.closest("#side") || frame().automatic !== "pass") return;
  if (++passes !== PASSES_BEFORE_OFFER || remembered("speed-seen")) return;
  offer.hidden = false;
  setTimeout(() => (offer.hidden = true), OFFER_MS);
});

document.getElementById("speed")?.addEventListener("close", () => {
  if (offer) offer.hidden = true;
  remember("speed-seen", true);
});
