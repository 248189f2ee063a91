// Tapping in a game's cards, and mending a line. The draft is part of the pad, so it survives a reload.

import { on } from "../news.js";
import { renew } from "../slips.js";
import { $, cardName, drawList, enable, fill, onPress, picture, setup, write } from "./page.js";
import { change, current, hasLeft, writeLine } from "./pads.js";
import { explain, totals } from "./totals.js";

const sheet = $("hands");
const MOST_ACROSS = 7; // keys, on the narrowest phone

/** The seats whose cards the server asks for, clockwise from the winner. */
function holders({ names, lines, terms: { needs }, draft: { line, at } }) {
  if (line.type !== "won") return [];
  const seats = names.map((_, offset) => (line.seat + offset) % names.length);
  return seats.filter((seat) => (seat === line.seat ? needs.army : needs.losers && !hasLeft(lines.slice(0, at), seat)));
}

const keysOf = (keypad) => [...keypad.querySelectorAll("button:not([hidden])")];
const gamesOn = ({ lines }) => lines.filter(({ type }) => type === "won" || type === "void").length;
const unfilled = (pad) => holders(pad).find((seat) => pad.draft.line.hands[seat].length < setup.handSize);

/** The army goes with the win. */
function crown(line, seat) {
  const army = line.hands[line.seat];
  line.hands[line.seat] = [];
  Object.assign(line, { seat }).hands[seat] = army;
}

function finish(pad) {
  const { line, at } = pad.draft;
  const asked = holders(pad);
  writeLine(pad, { ...line, hands: line.hands.map((hand, seat) => (asked.includes(seat) ? hand : [])) }, at);
  delete pad.draft;
}

/** A new line is written as soon as it has its cards. One that is being mended waits for Save. */
function moveOn(pad) {
  const next = unfilled(pad);
  if (next === undefined && pad.draft.at === undefined) finish(pad);
  else pad.draft.holder = next ?? pad.draft.holder ?? holders(pad)[0];
}

export function enter(seat) {
  change((pad) => {
    const begun = pad.aside?.after === gamesOn(pad) && pad.aside.line;
    pad.draft = { line: begun || { type: "won", seat, hands: pad.names.map(() => []) } };
    delete pad.aside;
    crown(pad.draft.line, seat);
    moveOn(pad);
  });
}

export function mend(at) {
  const fault = totals()[at]?.fault;
  change((pad) => {
    pad.draft = { at, line: structuredClone(pad.lines[at]), holder: fault?.seat };
    moveOn(pad);
  });
}

/** Another tab may have finished the draft a moment ago. */
const edit = (action) => change((pad) => pad.draft && action(pad, pad.draft));

/** Cards that were tapped in for a new line are put aside, and come back only for that same game. */
function close() {
  edit((pad, { at, line }) => {
    if (at === undefined) pad.aside = { line, after: gamesOn(pad) };
    delete pad.draft;
  });
}

function addCard(key) {
  edit((pad, { line, holder }) => {
    const hand = line.hands[holder];
    if (hand.length < setup.handSize) hand.push(Number(key.dataset.face) || key.dataset.face);
    if (hand.length < setup.handSize) return;
    renew(key); // A double tap must not reach the next hand.
    moveOn(pad);
  });
}

function drawSlot(slot, face) {
  const { take, empty } = $("slots").dataset;
  drawList(slot, face ? [face] : [], picture);
  slot.setAttribute("aria-label", face ? fill(take, { card: cardName(face) }) : empty);
  enable(slot, face);
}

/** Each race begins a row of the army's keys, and takes two if the deck has many numbers. */
function drawKeys(faces) {
  for (const key of sheet.querySelectorAll("[data-face]")) key.hidden = !faces.includes(key.dataset.face);
  const numbers = faces.filter(Number).length;
  $("army-keys").style.setProperty("--across", numbers > MOST_ACROSS ? Math.ceil(numbers / 2) : numbers);
  keysOf($("army-keys")).forEach((key, at) => key.classList.toggle("lowest", at % numbers === 0));
}

function draw() {
  const pad = current();
  if (!pad?.draft) return sheet.close();
  const { line, at, holder } = pad.draft;
  const asked = holders(pad);
  const hand = asked.includes(holder) ? line.hands[holder] : undefined;
  const isArmy = holder === line.seat;
  const mending = at !== undefined;
  const fault = totals()[at]?.fault;

  const title = hand && fill($("whose").dataset[isArmy ? "army" : "hand"], { name: pad.names[holder] });
  write($("whose"), title ?? $("lines").querySelector(`[value="${at}"] .what`).textContent);
  write($("flaw"), fault ? explain(fault) : "");
  drawList($("winner-seat"), pad.names.map((name, seat) => [name, seat]), (each) => new Option(...each));
  $("winner-seat").value = line.seat;
  [...$("holders").children].forEach((button, seat) => {
    button.hidden = !asked.includes(seat);
    button.classList.toggle("filled", line.hands?.[seat]?.length === setup.handSize);
    button.setAttribute("aria-label", pad.names[seat] ?? "");
    button.setAttribute("aria-pressed", seat === holder);
  });
  [...$("slots").children].forEach((slot, place) => drawSlot(slot, hand?.[place]));
  drawKeys(pad.terms.faces);

  $("flaw").hidden = !fault;
  $("winner").hidden = $("save").hidden = !mending || line.type !== "won";
  $("remove").hidden = !mending;
  $("holders").hidden = asked.length < 2;
  $("slots").hidden = !hand;
  $("hint").hidden = !hand || !mending;
  $("army-keys").hidden = !hand || !isArmy;
  $("hand-keys").hidden = !hand || isArmy;
  $("potion").hidden ||= $("army-keys").hidden;
  enable($("save"), unfilled(pad) === undefined);
  if (!sheet.open) {
    sheet.showModal();
    $("army-keys").scrollTop = 0;
  }
}

onPress(sheet, (button) => button.dataset.face && addCard(button));
onPress($("slots"), ({ value }) => edit((_, { line, holder }) => line.hands[holder].splice(value, 1)));
onPress($("holders"), ({ value }) => edit((_, draft) => (draft.holder = Number(value))));
onPress($("save"), () => edit(finish));
onPress($("close"), close);
onPress($("remove"), () => {
  edit((pad, { at }) => {
    writeLine(pad, null, at);
    delete pad.draft;
  });
});

$("winner-seat").addEventListener("change", ({ target }) => {
  edit((pad, draft) => {
    crown(draft.line, Number(target.value));
    delete draft.holder;
    moveOn(pad);
  });
});

sheet.addEventListener("close", () => {
  if (sheet.open) return;
  if (current()?.draft) close(); // by Escape, or a phone's Back
  if (!$("board").contains(document.activeElement)) $("heading").focus({ preventScroll: true });
});

sheet.addEventListener("keydown", (event) => {
  const keypad = event.target.closest(".keypad");
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!keypad || !step) return;
  const inColumn = (key) => key.offsetLeft === event.target.offsetLeft;
  const keys = /Up|Down/.test(event.key) ? keysOf(keypad).filter(inColumn) : keysOf(keypad);
  const next = keys[keys.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// After the board, whose words for a line it borrows.
on("drawn", () => queueMicrotask(draw));
