// The engine's total after each line. A total depends only on the lines up to it, so one holds for as
// long as they are unchanged, however late it came, and an undo needs no connection.

import { $, cardName, fill } from "./page.js";
import { current } from "./pads.js";
import { formOf, persist } from "./retrying.js";
import { kept } from "./storage.js";

const stored = kept("totals", null);

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function holding(answer) {
  const pad = current();
  if (!pad || !same(answer?.rules, pad.terms.rules)) return [];
  const changed = answer.totals.findIndex((_, at) => !same(answer.lines[at], pad.lines[at]));
  return changed < 0 ? answer.totals : answer.totals.slice(0, changed);
}

export const totals = () => holding(stored.get());
export const latest = () => totals().at(-1);

/** How many lines the server has yet to add up. */
export function waiting() {
  const known = totals();
  return known.at(-1)?.ending || known.at(-1)?.fault ? 0 : (current()?.lines.length ?? 0) - known.length;
}

export function explain({ flaw, face }) {
  return fill($("status").dataset[flaw], { card: face && cardName(face) });
}

export const isCutOff = persist(() => !document.hidden && waiting(), async (signal) => {
  const { lines, terms: { rules } } = structuredClone(current());
  const body = formOf(lines, { rules: JSON.stringify(rules) });
  const reply = await (await fetch($("pad").dataset.adds, { method: "POST", body, signal })).json();
  if (!reply.totals?.length) throw new Error(reply.error);
  const answer = { rules, lines, totals: reply.totals };
  if (holding(answer).length > totals().length) stored.set(answer);
});
