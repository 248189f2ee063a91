// Moving pictures in a layer above the table. The table itself is already up to date beneath
// them and takes every press, so they delay nothing.

const stage = document.getElementById("stage");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const $ = (selector) => document.querySelector(selector);

/** Where a seat keeps its cards: the viewer's are in the hand. */
export function handOf(seat) {
  const backs = $(`#seat-${seat} .backs`);
  if (backs) return backs.offsetParent ? backs : pileOf(seat);
  return $("#hand .gained") ?? $("#hand").children[2] ?? pileOf(seat);
}

export function pileOf(seat) {
  return $(`#seat-${seat} .pile`);
}

export function cardBack() {
  return $("#card-back").content.firstElementChild;
}

export function isCalm() {
  return calm.matches || document.hidden;
}

export function animate(element, keyframes, options) {
  if (!isCalm()) return element?.animate(keyframes, options);
}

function place(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}

/** A keyframe that lays a 100 px card over an element. */
export function over(element, { grow = 1, turn = 0, ...rest } = {}) {
  const { x, y, width } = place(element);
  const transform = `translate(${x - 50}px, ${y - 70}px) scale(${(width * grow) / 100}) rotate(${turn}deg)`;
  return { transform, opacity: 1, ...rest };
}

function launch(element, keyframes, options) {
  const flight = animate(element, keyframes, options);
  if (!flight) return;
  stage.append(element);
  flight.onfinish = flight.oncancel = () => element.remove();
}

export function flyThrough(card, keyframes, options) {
  const ghost = document.importNode(card, true); // a template's own nodes cannot be animated
  ghost.removeAttribute("data-card");
  launch(ghost, keyframes, { duration: 340, easing: "ease-out", ...options });
}

export function fly(card, from, to, delay = 0) {
  const path = [over(from, { turn: -10 }), over(to, { offset: 0.85 }), over(to, { opacity: 0 })];
  flyThrough(card, path, { delay });
}

/** A word over a seat. It shows with reduced motion too, since it carries news. */
export function bubble(seat, text, kind, note = "") {
  const word = Object.assign(document.createElement("b"), { textContent: text, className: `bubble ${kind}` });
  if (note) word.append(Object.assign(document.createElement("small"), { textContent: note }));
  const { x, y } = place($(`#seat-${seat}`));
  Object.assign(word.style, { left: `${x}px`, top: `${y}px` });
  stage.append(word);
  setTimeout(() => word.remove(), kind === "sigh" ? 900 : 1600);
}

export function clearFlights() {
  stage.replaceChildren();
}

export function confetti() {
  const races = ["H", "D", "E", "O", "B"];
  for (let n = 0; n < 70; n++) {
    const scrap = Object.assign(document.createElement("i"), { className: `scrap race-${races[n % 5]}` });
    const x = Math.random() * innerWidth;
    const fall = [
      { transform: `translate(${x}px, -20px)`, opacity: 1 },
      { transform: `translate(${x + Math.random() * 160 - 80}px, ${innerHeight * 0.85}px) rotate(${Math.random() * 900}deg)`, opacity: 0.2 },
    ];
    launch(scrap, fall, { duration: 1400 + Math.random() * 1200, delay: Math.random() * 500, easing: "ease-in" });
  }
}
