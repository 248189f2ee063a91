// Shows a time that is under an hour away as a countdown. A phone's own clock may be wrong.

import "./local-time.js";

const ahead = Number(document.getElementById("server-time").dataset.seconds) * 1000 - Date.now();
const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });

function tick() {
  for (const time of document.querySelectorAll("[data-until]")) {
    const left = Math.max(Math.ceil(Number(time.dataset.until) - (Date.now() + ahead) / 1000), 0);
    if (left < 3600) time.textContent = left < 100 ? words.format(left, "second") : words.format(Math.round(left / 60), "minute");
  }
  // A stop puts off a round's end by its own length, so until it is over the clock stands still.
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const from = Math.max((Date.now() + ahead) / 1000, Number(clock.dataset.runsFrom));
    const left = Math.max(Math.ceil(Number(clock.dataset.ends) - from), 0);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("out", !left);
  }
}

tick();
setInterval(tick, 250);
for (const drawn of ["htmx:wsAfterMessage", "htmx:afterSwap"]) addEventListener(drawn, tick);
