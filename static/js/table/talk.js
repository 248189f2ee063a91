// Chat at the table: a count of unread lines, and each line for a moment by its speaker's seat.

import { lines, number, onLine } from "../chat.js";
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

// Remembered, since in a match over days most lines come while the page is closed.
const KEY = `frenetic:read:${location.pathname}`;
let read = 0;
try {
  read = Number(localStorage.getItem(KEY));
} catch {
  // Storage can be blocked.
}

function countUnread() {
  if (talk.offsetParent || talk.matches(":popover-open")) markRead();
  const unread = lines().filter((line) => number(line) > read && !("mine" in line.dataset));
  if (unread.length && toggle) toggle.dataset.unread = unread.length;
  else delete toggle?.dataset.unread;
}

function markRead() {
  read = Math.max(read, ...lines().map(number));
  try {
    if (read) localStorage.setItem(KEY, read);
  } catch {
    // It still holds until the page is closed.
  }
}

onLine((line) => {
  if (setting("speech")) speak(line);
  countUnread();
});
talk.addEventListener("toggle", countUnread);
countUnread();

// A quick phrase is the whole errand, so the table comes straight back.
talk.querySelector(".phrases").addEventListener("taken", () => talk.matches(":popover-open") && talk.hidePopover());
