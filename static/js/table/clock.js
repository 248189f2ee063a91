// Counts down from the time left at the last update, so this device's own clock does not matter.

import { frame, table, whenDrawn } from "./frame.js";

const URGENT_MS = 5000;
const clock = document.getElementById("clock");
const title = document.title;
let endsAt = 0;

function tick() {
  const { countdown, total } = frame();
  const left = Math.max(endsAt - performance.now(), 0);
  const seconds = Math.ceil(left / 1000);
  const text = !countdown ? "" : seconds > 120 ? `${Math.ceil(seconds / 60)}′` : String(seconds);
  const main = document.getElementById("main");
  if (clock.textContent !== text) clock.textContent = text;
  if (main.dataset.seconds !== text) main.dataset.seconds = text;
  clock.classList.toggle("urgent", countdown === "turn" && left < URGENT_MS);
  for (const gauge of [clock, main]) gauge.style.setProperty("--left", left / total || 0);
}

whenDrawn(() => {
  endsAt = performance.now() + Number(frame().left ?? 0);
  document.title = "myMove" in frame() ? `● ${table.dataset.yourMove} · ${title}` : title;
  tick();
});
setInterval(tick, 50);
