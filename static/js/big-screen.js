// A big screen's page: a spectator's table with no input, since nobody touches a TV.

import { stayAwake } from "./awake.js";
import "./countdown.js";
import { on } from "./news.js";
import "./socket.js";
import { confetti } from "./table/celebration.js";
import "./table/clock.js";
import { CROWNING_MS, onCues } from "./table/cues.js";
import "./table/effects.js";

const PAGE_MS = 10000;
const RELOAD_MS = 20000;

const screen = document.getElementById("big-screen");
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
let liveAt = Date.now();
let felt;
let season;
let firstPageAt = Date.now();

/** A long list runs on in columns that are out of sight to its right. */
function turnPages() {
  for (const list of screen.querySelectorAll(".paged:not([hidden])")) {
    const pages = Math.ceil(list.scrollWidth / list.clientWidth - 0.02);
    list.scrollLeft = (Math.floor((Date.now() - firstPageAt) / PAGE_MS) % pages) * list.getBoundingClientRect().width;
  }
}

/** Whatever has become of its socket, a reload may mend it. The server's answer asks for one. */
function reloadIfCutOff() {
  if ("live" in screen.dataset) liveAt = Date.now();
  if (Date.now() - liveAt < RELOAD_MS) return;
  liveAt = Date.now();
  htmx.ajax("GET", location.pathname, { swap: "none" }).catch(() => {});
}

on("drawn", () => {
  // Lists start again from the top when a match comes or goes, and when a season's table changes.
  if (!felt?.isConnected) [felt, firstPageAt] = [document.getElementById("felt"), Date.now()];
  if (screen.querySelector(".season") !== season) [season, firstPageAt] = [screen.querySelector(".season"), Date.now()];
  turnPages();
  // With no account, the server does not know the time zone.
  for (const time of screen.querySelectorAll("time")) time.textContent = dates.format(new Date(time.dateTime));
});
onCues((cues) => {
  if (cues.some(({ type }) => type === "ended") && screen.querySelector(".crown")) confetti(110, CROWNING_MS);
});
setInterval(turnPages, 500);
setInterval(reloadIfCutOff, 1000);
stayAwake();
