// The people, how they stand, and the lines so far.

import { on } from "../news.js";
import { renew } from "../slips.js";
import { enter, mend } from "./hands.js";
import { $, copyOf, drawList, enable, fill, named, onPress, picture, portrait, write } from "./page.js";
import { change, current, hasLeft, isFree, isFull, redo, undo, writeLine } from "./pads.js";
import { roundLeft } from "./round.js";
import { explain, isCutOff, latest, totals, waiting } from "./totals.js";

const words = $("lines").dataset;
const list = new Intl.ListFormat(document.documentElement.lang);
const isTimed = (pad) => pad.terms.rules.goal.victory === "timed";
const timeIsUp = (pad) => pad.lines.some(({ type }) => type === "time");

function status(pad, total) {
  const texts = $("status").dataset;
  if (total?.fault) return explain(total.fault);
  if (total?.level) return texts.level;
  if (total?.ending) return fill(texts.won, { name: list.format(pad.names.filter((_, seat) => total.seats[seat][0] === 1)) });
  if (isFull(pad)) return texts.full;
  if (roundLeft() === 0 && !pad.sendAt) return texts.capped;
  if (waiting()) return isCutOff() ? fill(texts.waiting, { n: waiting() }) : texts.adding;
  if (timeIsUp(pad)) return texts.last;
  return Number.isInteger(total?.starter) ? fill(texts.starts, { name: pad.names[total.starter] }) : texts.ears;
}

function drawSeat(pad, total, button, seat) {
  const leave = $("leaving").querySelectorAll("li")[seat];
  const gone = hasLeft(pad.lines, seat);
  button.hidden = seat >= pad.names.length;
  leave.hidden = button.hidden || gone;
  if (button.hidden) return;
  const [, wins, score] = total?.seats[seat] ?? [1, 0, 0];
  for (const each of [button, leave]) write(each.querySelector("bdi"), pad.names[seat]);
  write(button.querySelector(".wins b"), wins);
  write(button.querySelector(".score b"), score);
  button.querySelector(".starts").hidden = total?.starter !== seat || waiting() || total.fault;
  button.querySelector(".gone").hidden = !gone;
  enable(button, !gone && !isFull(pad));
}

function placeRow({ seat, name, figures: [place, wins, score], first, gone }) {
  const row = copyOf("place-row");
  row.classList.toggle("first", first);
  row.cells[0].append(first ? copyOf("trophy") : place);
  row.cells[1].firstChild.prepend(portrait(seat), named(name));
  row.querySelector(".tag").hidden = !gone;
  row.cells[2].append(wins);
  row.cells[3].append(score);
  return row;
}

function lineRow({ at, line, game, names, points, army, state }) {
  const row = copyOf("line-row");
  const part = (name) => row.querySelector(`.${name}`);
  Object.assign(row.firstChild, { value: at, className: `row ${state}` });
  part("what").textContent = line.type === "won" ? [fill(words.game, { n: game }), words[army]].filter(Boolean).join(" · ") : words[line.type];
  if ("seat" in line) {
    row.firstChild.prepend(portrait(line.seat));
    part("who").append(named(names[line.seat]));
    part("cards").append(...(line.hands?.[line.seat] ?? []).map(picture));
  }
  points?.forEach((figure, seat) => {
    if (!figure) return;
    const gain = document.createElement("span");
    if (seat !== line.seat) gain.append(portrait(seat), Object.assign(named(names[seat]), { className: "unseen" }));
    gain.append(`+${figure}`);
    part("points").append(gain);
  });
  part("tag").textContent = words[state] ?? "";
  return row;
}

function drawLines({ lines, names }, known) {
  let game = 0;
  const rows = lines.map((line, at) => {
    const { points, army, fault } = known[at] ?? {};
    const state = known[at] ? (fault ? "faulty" : "counted") : known.at(-1)?.ending ? "spare" : "waiting";
    return { at, line, game: (game += line.type === "won"), names, points, army, state };
  });
  drawList($("lines"), rows.reverse(), lineRow);
}

function drawPlaces({ names, lines }, known) {
  const { seats, level } = known.at(-1);
  const counted = lines.slice(0, known.length);
  const rows = seats.map((figures, seat) => ({ seat, name: names[seat], figures, first: figures[0] === 1 && !level, gone: hasLeft(counted, seat) }));
  drawList($("places").querySelector("tbody"), rows.sort((one, other) => one.figures[0] - other.figures[0]), placeRow);
}

function draw() {
  const pad = current();
  if (!pad) return;
  const known = totals();
  const total = known.at(-1);
  const over = Boolean(total?.ending);
  const { victory, figure } = pad.terms.rules.goal;
  for (const terms of $("board").querySelectorAll("li[data-victory]")) {
    terms.hidden = terms.dataset.victory !== victory;
    write(terms.lastChild, figure);
  }
  $("board").dataset.victory = victory;
  $("board").classList.toggle("behind", Boolean(total?.fault || (waiting() && isCutOff())));
  write($("status"), status(pad, total));
  [...$("seats").children].forEach((button, seat) => drawSeat(pad, total, button, seat));
  if (over) drawPlaces(pad, known);
  drawLines(pad, known);

  const lostFocus = over && $("seats").contains(document.activeElement);
  for (const call of $("more").querySelectorAll("[data-call]")) call.hidden = over || (call.dataset.call === "time" && (!isTimed(pad) || timeIsUp(pad)));
  $("seats").hidden = $("leaving").hidden = over;
  $("places").hidden = !over;
  if (over && $("again").hidden) renew($("again"));
  $("again").hidden = !over || !isFree;
  $("afresh").hidden = !isFree;
  $("more").hidden = over && !isFree;
  $("mend").hidden = !total?.fault;
  enable($("undo"), pad.done.length);
  enable($("redo"), pad.undone.length);
  if (lostFocus) $("heading").focus({ preventScroll: true });
  tick();
}

/** The free pad's timed match runs from the pad's start, and a tournament's table by its round. */
function timeLeft(pad) {
  if (!isFree) return roundLeft();
  if (isTimed(pad) && !timeIsUp(pad)) return Math.max(pad.id + pad.terms.rules.goal.figure * 60000 - Date.now(), 0);
}

/** Time is called once, so that it can be undone. */
function tick() {
  const pad = current();
  const left = pad && !$("seats").hidden ? timeLeft(pad) : undefined;
  $("clock").hidden = left === undefined;
  if ($("clock").hidden) return;
  const seconds = Math.ceil(left / 1000);
  write($("clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  if (left || document.hidden) return;
  if (!isFree) return write($("status"), status(pad, latest()));
  if (pad.timeCalled) return;
  change((pad) => {
    pad.timeCalled = true;
    writeLine(pad, { type: "time" });
  });
}

onPress($("seats"), (button) => {
  renew(button); // A double tap is one win.
  enter(Number(button.value));
});
onPress($("more"), ({ dataset: { call }, value }) => {
  $("more").open = false;
  if (!call && !value) return;
  change((pad) => writeLine(pad, call ? { type: call } : { type: "left", seat: Number(value) }));
  $("heading").focus();
});
onPress($("undo"), () => change(undo));
onPress($("redo"), () => change(redo));
onPress($("mend"), () => mend(totals().length - 1));
onPress($("lines"), ({ value }) => mend(Number(value)));

on("drawn", draw);
setInterval(tick, 500);
