// Starting a match on the free pad, and going back to an earlier one.

import { emit, on } from "../news.js";
import { $, copyOf, drawList, named, onPress, setup } from "./page.js";
import { begin, current, isFree, open, pads } from "./pads.js";

const form = $("setup");
const fields = form.elements;
const boxes = [...fields.name];
const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
let asked = false;

function showChosen() {
  boxes.forEach((box, seat) => (box.parentElement.hidden = seat >= fields.seats.value));
  for (const { value, checked } of fields.victory) fields[value].parentElement.hidden = fields[value].disabled = !checked;
}

function ask(wanted) {
  asked = wanted;
  emit("drawn");
  (wanted ? form.querySelector(":checked") : $("heading")).focus();
  scrollTo(0, 0);
}

form.addEventListener("change", showChosen);

form.addEventListener("keydown", (event) => {
  const next = boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + 1];
  if (event.key !== "Enter" || event.isComposing || !next || next.parentElement.hidden) return;
  event.preventDefault();
  next.focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [seats, victory, deck] = [Number(fields.seats.value), fields.victory.value, fields.deck.value];
  const offer = setup.offers[victory][deck];
  const rules = { ...offer.rules, seats, goal: { victory, figure: fields[victory].valueAsNumber } };
  begin(boxes.slice(0, seats).map((box) => box.value.trim() || box.placeholder), { ...offer, rules }, { deck });
  ask(false);
});

onPress($("afresh"), () => {
  const { names, deck, terms: { rules: { seats, goal } } } = current();
  boxes.forEach((box, seat) => (box.value = names[seat] === box.placeholder ? "" : (names[seat] ?? "")));
  for (const [name, value] of Object.entries({ seats, deck, victory: goal.victory, [goal.victory]: goal.figure })) fields[name].value = value;
  ask(true);
});

onPress($("again"), () => {
  const { names, terms, deck } = current();
  begin(names, terms, { deck });
  ask(false);
});

onPress($("back"), () => ask(false));

onPress($("earlier"), ({ value }) => {
  open(pads().find(({ id }) => id === Number(value)));
  ask(false);
});

function earlierRow({ id, names }) {
  const row = copyOf("earlier-row");
  row.firstChild.value = id;
  row.querySelector(".names").append(...names.map(named));
  row.querySelector("small").textContent = when.format(id);
  return row;
}

on("drawn", () => {
  form.hidden = !isFree || (current() && !asked);
  $("board").hidden = !current() || asked;
  $("unopened").hidden = isFree || current();
  $("back").hidden = !current();
  $("earlier").hidden = !isFree || pads().length < 2;
  drawList($("earlier").lastChild, pads().slice(1).map(({ id, names }) => ({ id, names })), earlierRow);
  showChosen();
});
