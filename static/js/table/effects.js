// Shows who did what to whom. Each effect returns how long the next should wait for it.

import { isMyWin, onCues } from "./cues.js";
import { $, animate, bubble, cardBack, clearFlights, confetti, fly, flyThrough, handOf, isCalm, over, pileOf } from "./flights.js";
import { table } from "./frame.js";
import { say } from "./notice.js";

const STAGGER_MS = 60;
const STRIKE_MS = 620;
const WINNING_CLAIM_MS = 1000;

function seats() {
  return [...table.querySelectorAll(".seat")].map((seat) => seat.id.replace("seat-", ""));
}

/** Face up if the viewer saw them. */
function stream({ cards, count }, from, to, delay) {
  for (let n = 0; n < count; n++) fly(cards[n] ?? cardBack(), from, to, delay + n * STAGGER_MS);
  return 160 + count * STAGGER_MS;
}

function exchange({ seat, rival }, delay, given, received) {
  stream(given, handOf(seat), handOf(rival), delay);
  return stream(received, handOf(rival), handOf(seat), delay);
}

function shake(element, delay) {
  const jolts = [0, -7, 6, -4, 3, 0].map((x) => ({ translate: `${x}px 0` }));
  animate(element, jolts, { duration: 320, delay });
}

const EFFECTS = {
  dealt(_, delay) {
    for (const [n, seat] of seats().entries()) {
      stream({ cards: [], count: 5 }, $("#deck"), handOf(seat), delay + n * 40);
    }
    for (const [n, card] of [...table.querySelectorAll("#hand .card")].entries()) {
      animate(card, { scale: ["0 1", "1 1"] }, { duration: 180, delay: n * STAGGER_MS, fill: "backwards" });
    }
  },
  drew: (cue, delay) => stream(cue, $("#deck"), handOf(cue.seat), delay),
  refilled: (cue, delay) => stream(cue, $("#deck"), handOf(cue.seat), delay),
  buried: (cue, delay) => stream(cue, handOf(cue.seat), $("#deck"), delay),
  stole: (cue, delay) => stream(cue, handOf(cue.rival), handOf(cue.seat), delay),
  discarded: (cue, delay) => stream(cue, handOf(cue.seat), pileOf(cue.seat), delay),
  reshuffled(_, delay) {
    for (const seat of seats()) stream({ cards: [], count: 3 }, pileOf(seat), $("#deck"), delay);
    return 350;
  },
  claimed(cue, delay) {
    bubble(cue.seat, "Guar!", "shout", cue.times[cue.seat]);
    for (const [seat, time] of Object.entries(cue.times)) {
      if (seat !== cue.seat) bubble(seat, "Guar!", "beaten", time);
    }
    for (const seat of cue.skipped) {
      if (!(seat in cue.times)) bubble(seat, table.dataset.skipped, "sigh");
      animate($(`#seat-${seat}`), { opacity: [0.35, 0.35, 1] }, 1200);
    }
    return stream(cue, pileOf(cue.rival), handOf(cue.seat), delay);
  },
  attacked({ cards: [card], seat, rival, againstMe }, delay) {
    const raised = { grow: 1.5, turn: -6 };
    const path = [
      over(handOf(seat)),
      over($("#deck"), { ...raised, offset: 0.3 }),
      over($("#deck"), { ...raised, offset: 0.7 }),
      over(pileOf(rival), { turn: 8 }),
    ];
    flyThrough(card, path, { delay, duration: STRIKE_MS, easing: "linear" });
    shake($(`#seat-${rival}`), delay + STRIKE_MS);
    if (againstMe) say($("#log .attacked").textContent);
    if (againstMe) animate($("#hand"), { filter: ["brightness(1.8)", "none"] }, { duration: 400, delay: delay + STRIKE_MS });
    return STRIKE_MS;
  },
  cards_swapped: (cue, delay) =>
    exchange(cue, delay, { cards: cue.cards, count: 1 }, { cards: cue.cards.slice(1), count: 1 }),
  hands_swapped: (cue, delay) => exchange(cue, delay, { cards: [], count: 5 }, { cards: [], count: 5 }),
};

function celebrate(cues) {
  clearFlights();
  for (const [n, card] of [...table.querySelectorAll(".army .card, .winner .card")].entries()) {
    const entrance = { scale: [2.2, 1], opacity: [0, 1], rotate: ["-14deg", "0deg"] };
    animate(card, entrance, { duration: 260, delay: (n % 5) * 110, easing: "ease-in", fill: "backwards" });
  }
  if (isMyWin(cues)) confetti();
}

function run(cues) {
  let delay = 0;
  for (const cue of cues) delay += EFFECTS[cue.type]?.(cue, delay) ?? 0;
}

onCues((cues) => {
  const has = (type) => cues.some((cue) => cue.type === type);
  if (!has("game_won") && !has("ended")) return run(cues);
  if (!has("claimed") || isCalm()) return celebrate(cues);
  // A claim that wins at once is seen before the result covers the felt.
  table.classList.add("before-result");
  run(cues);
  setTimeout(() => {
    table.classList.remove("before-result");
    celebrate(cues);
  }, WINNING_CLAIM_MS);
});
