// Turns presses into moves.

import { frame, table, whenDrawn } from "./frame.js";
import { pick, picked } from "./hand.js";
import { moment, play } from "./moves.js";
import { say } from "./notice.js";

const DOUBLE_TAP_MS = 350;
const RESULT_MS = 900;
const SLAP_MS = 60;
const SLAPPABLE = ".action:is(.guar, .poised), #offer .card, .offering .pile .card";

let lastPress = { id: "", at: -Infinity };
let slap = { at: -Infinity };
let awaitingConfirmation;

function moveOf(button) {
  if ("playsPick" in button.dataset) return picked() && JSON.parse(picked().dataset.pick);
  if (!button.dataset.move) return null;
  const move = JSON.parse(button.dataset.move);
  if (!("withGift" in button.dataset)) return move;
  const sheet = button.closest("dialog");
  const gift = sheet.querySelector("[name=gift]:checked");
  if (!gift) sheet.querySelector("[name=gift]").reportValidity();
  return gift && { ...move, gift: gift.value };
}

function press(button) {
  const move = moveOf(button);
  if (!move) return;
  button.closest("dialog")?.close();
  if (!button.dataset.asks) return play(move, button);
  awaitingConfirmation = move;
  document.getElementById(button.dataset.asks).showModal();
}

/** The second half of a double tap must not land on whatever has replaced the button. */
function bounced(button, event) {
  if (!button.matches(".action")) return false;
  const again = button.id === lastPress.id && event.timeStamp - lastPress.at < DOUBLE_TAP_MS;
  if (!again) lastPress = { id: button.id, at: event.timeStamp };
  return again;
}

/** A claim goes as the first finger lands. More fingers follow it, for rule 18. */
function claim(event) {
  const button = table.querySelector(".action:is(.guar, .poised)[data-move]");
  if (!button || (button.matches(".poised") && event.pointerType && bounced(button, event))) return;
  slap = { at: event.timeStamp, fingers: 1, move: moveOf(button), moment: moment() };
  if (event.pointerType) lastPress = { id: button.id, at: event.timeStamp };
  play(slap.move, button);
}

table.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  if (event.pointerType === "touch" && event.timeStamp - slap.at < SLAP_MS) {
    if (slap.fingers < 5) play(slap.move, null, { fingers: ++slap.fingers, at: slap.moment });
  } else if (event.target.closest(SLAPPABLE)) claim(event);
});

table.addEventListener("click", (event) => {
  if (event.target.matches("dialog")) return closeIfOutside(event);
  const onDeck = event.target.closest("#deck");
  const button = onDeck ? table.querySelector(".action.draw") : event.target.closest("button, a.action");
  if (!button) return;
  const data = button.dataset;
  if (button.matches(SLAPPABLE)) {
    // A pointer has claimed already; a screen reader sends only the click.
    if (event.detail === 0) claim(event);
  } else if (event.detail > 0 && bounced(button, event)) event.preventDefault();
  else if (data.opens) {
    button.closest("dialog")?.close();
    document.getElementById(data.opens).showModal();
  } else if (data.pick) pick(button === picked() ? null : button);
  else if (data.says) say(data.says);
  else if (button.matches("[aria-disabled=true]")) pointAtStatus();
  else if ("closes" in data) button.closest("dialog").close();
  else if ("confirms" in data) {
    button.closest("dialog").close();
    play(awaitingConfirmation, button);
  } else press(button);
});

/** A press that can do nothing now is answered by the line that says what can. */
function pointAtStatus() {
  document.getElementById("status").animate({ color: ["#e03a2c", "#e03a2c", "inherit"] }, 700);
}

function closeIfOutside({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
}

function settle(ms) {
  table.classList.add("settling");
  setTimeout(() => table.classList.remove("settling"), ms);
}

// The buttons that close these sheets lie over the two big ones.
for (const id of ["catch-up", "orders"]) {
  document.getElementById(id).addEventListener("close", () => settle(DOUBLE_TAP_MS));
}

let step = frame().step;
let leadsOn = false;
whenDrawn(() => {
  const ledOn = leadsOn;
  leadsOn = Boolean(table.querySelector("#main.next"));
  if (frame().step === step) return;
  step = frame().step;
  // A finger on its way to Guar! or Declare must not dismiss the result that has just appeared,
  // nor one on its way to Next match claim a card.
  if (!document.getElementById("result").hidden || (ledOn && !leadsOn)) settle(RESULT_MS);
  for (const dialog of table.querySelectorAll("dialog[open][data-for-one-step]")) dialog.close();
});
