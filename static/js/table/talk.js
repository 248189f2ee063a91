// Talk at the table: a count of unread chat, and each line, a bot's too, for a moment by its seat.

import { lines, number, onLine } from "../chat.js";
import { onFrame } from "./frame.js";
import { closePanel } from "./panels.js";
import { remember, remembered, setting } from "./settings.js";

const SPEECH_MS = 4000;
const QUIP_MS = 2600;

const talk = document.getElementById("talk");
const toggle = document.getElementById("chat-toggle");

function speak(position, words, ms) {
  const seat = document.getElementById(`seat-${position}`);
  if (!seat || !setting("speech")) return;
  const place = [...seat.classList].find((name) => name.startsWith("at-"));
  const speech = Object.assign(document.createElement("p"), { className: `speech ${place}`, ariaHidden: true, dir: "auto" });
  speech.textContent = words;
  seat.parentElement.querySelector(`.speech.${place}`)?.remove();
  seat.parentElement.append(speech);
  setTimeout(() => speech.remove(), ms);
}

onFrame(() => {
  const quip = document.querySelector("#frame q");
  if (quip) speak(quip.dataset.seat, quip.textContent, QUIP_MS);
});

// Remembered, since in a match over days most lines come while the page is closed.
const KEY = `read:${location.pathname}`;
let read = Number(remembered(KEY));

function countUnread() {
  if (talk.offsetWidth) markRead();
  const unread = lines().filter((line) => number(line) > read && !("mine" in line.dataset));
  if (unread.length && toggle) toggle.dataset.unread = unread.length;
  else delete toggle?.dataset.unread;
}

function markRead() {
  read = Math.max(read, ...lines().map(number));
  if (read) remember(KEY, read);
}

onLine((line) => {
  speak(line.dataset.seat, line.querySelector(".said").textContent, SPEECH_MS);
  countUnread();
});
talk.addEventListener("toggle", countUnread);
countUnread();

// A quick phrase is the whole errand, so the table comes straight back.
talk.querySelector(".phrases").addEventListener("taken", closePanel);
