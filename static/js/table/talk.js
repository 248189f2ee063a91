// Chat at the table: a count of unread lines, and each line for a moment by its speaker's seat.

import { onLine } from "../chat.js";
import { setting } from "./settings.js";

const SPEECH_MS = 4000;

const talk = document.getElementById("talk");
const toggle = document.getElementById("chat-toggle");

function speak(line) {
  const seat = document.getElementById(`seat-${line.dataset.seat}`);
  if (!seat) return;
  const place = [...seat.classList].find((name) => name.startsWith("at-"));
  const speech = Object.assign(document.createElement("p"), { className: `speech ${place}`, ariaHidden: true, dir: "auto" });
  speech.textContent = line.querySelector(".said").textContent;
  seat.parentElement.querySelector(`.speech.${place}`)?.remove();
  seat.parentElement.append(speech);
  setTimeout(() => speech.remove(), SPEECH_MS);
}

onLine((line) => {
  if (setting("speech")) speak(line);
  if (!("mine" in line.dataset) && !talk.matches(":popover-open")) {
    toggle.dataset.unread = Math.min(Number(toggle.dataset.unread ?? 0) + 1, 99);
  }
});

talk.addEventListener("toggle", () => delete toggle.dataset.unread);
// A quick phrase is the whole errand, so the table comes straight back.
talk.querySelector(".phrases").addEventListener("taken", () => talk.matches(":popover-open") && talk.hidePopover());
