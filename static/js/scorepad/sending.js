// A tournament's real table: filling its pad in, and sending it.

import { on } from "../news.js";
import { renew } from "../slips.js";
import { $, onPress, write } from "./page.js";
import { change, current, open, writeLine } from "./pads.js";
import { formOf, persist } from "./retrying.js";
import { kept } from "./storage.js";
import { latest } from "./totals.js";

const words = $("receipt").dataset;
const receipts = kept("receipt", null);
const receipt = () => (receipts.get()?.sendAt === current()?.sendAt ? receipts.get() : null);
const isOwed = () => current()?.sendAt && !receipt();

/** The page is fetched first, since the form's token may have expired, or this may be the spare copy. */
async function send(lines, signal) {
  const page = await fetch(location.pathname, { signal });
  if (page.redirected) return { why: words.loggedOut };
  if ([403, 404].includes(page.status)) return { why: words.closed };
  const token = new DOMParser().parseFromString(await page.text(), "text/html").querySelector("#pad [name=csrfmiddlewaretoken]");
  const body = formOf(lines, { [token.name]: token.value });
  const reply = await (await fetch(location.pathname, { method: "POST", body, signal })).json();
  return "sent" in reply ? reply : { why: words.closed };
}

const isCutOff = persist(isOwed, async (signal) => {
  const { lines, sendAt } = structuredClone(current());
  const answer = await send(lines, signal);
  if (sendAt === current().sendAt) receipts.set({ ...answer, sendAt });
});

onPress($("send"), (button) => {
  // With no connection nobody knows yet whether it is over. If it was, this line is not counted.
  const over = latest()?.ending || current().lines.at(-1)?.type === "end";
  if (!over && !confirm(button.dataset.sure)) return;
  change((pad) => {
    if (!over) writeLine(pad, { type: "end" });
    pad.sendAt = Date.now();
  });
  $("heading").focus({ preventScroll: true });
});

on("drawn", () => {
  const pad = current();
  $("sending").hidden = $("where").hidden = !pad?.page;
  if (!pad?.page) return;
  const { sent, why } = receipt() ?? {};
  const primary = Boolean(latest()?.ending);
  write($("where").firstChild, pad.where);
  $("where").firstChild.href = $("onward").href = pad.page;
  write($("receipt"), isOwed() ? (isCutOff() ? words.trying : words.sending) : sent ? words.sent : (why ?? ""));
  $("receipt").classList.toggle("info", Boolean(sent || (isOwed() && !isCutOff())));
  if (primary !== $("send").classList.contains("primary")) renew($("send"));
  $("send").classList.toggle("primary", primary);
  $("send").hidden = isOwed() || sent || latest()?.fault;
  $("onward").hidden = !sent;
});

// The names are taken afresh each time, since an organiser may respell one.
if ($("pad-table")) open({ lines: [], done: [], undone: [], ...current(), ...JSON.parse($("pad-table").textContent) });
