// The pads at this address, the one in use first. Only a person's own tab changes them, and it reads
// them afresh each time, so another tab cannot write over a line.

import { emit } from "../news.js";
import { $, setup } from "./page.js";
import { kept } from "./storage.js";

const MOST_PADS = 20;

const stored = kept("pads", []);

export const pads = stored.get;
export const current = () => pads()[0];
export const isFree = location.pathname === $("pad").dataset.free;
export const isFull = (pad) => pad.lines.length >= setup.mostLines - 1; // The last is for ending the match.
export const hasLeft = (lines, seat) => lines.some((line) => line.type === "left" && line.seat === seat);

function save(all) {
  $("unkept").hidden = stored.set(all);
  emit("drawn");
}

export function change(edit) {
  const all = pads();
  edit(all[0]);
  save(all);
}

/** The others are kept, unless nothing was ever written on them. */
export function open(pad) {
  const others = pads().filter((each) => each.id !== pad.id && (each.done.length || each.undone.length || each.aside));
  save([pad, ...others].slice(0, MOST_PADS));
}

export function begin(names, terms, more = {}) {
  open({ id: Date.now(), names, terms, lines: [], done: [], undone: [], ...more });
}

/** Puts a line, or none, in place of `count` lines. It returns the edit that would put them back. */
function apply(pad, [at, count, line]) {
  delete pad.sendAt; // What was to be sent in is no longer what the pad says.
  const [old] = pad.lines.splice(at, count, ...(line ? [line] : []));
  return [at, line ? 1 : 0, old];
}

/** With no `at` the line is added, and with no line the one at `at` is removed. */
export function writeLine(pad, line, at) {
  if (at === undefined && pad.lines.length >= setup.mostLines - (line.type !== "end")) return;
  pad.done.push(apply(pad, at === undefined ? [pad.lines.length, 0, line] : [at, 1, line]));
  pad.undone = [];
}

export const undo = (pad) => pad.done.length && pad.undone.push(apply(pad, pad.done.pop()));
export const redo = (pad) => pad.undone.length && pad.done.push(apply(pad, pad.undone.pop()));
