// Small helpers that the pad's parts draw with.

export const $ = (id) => document.getElementById(id);
export const setup = JSON.parse($("pad-setup").textContent);

export const copyOf = (id) => $(id).content.firstElementChild.cloneNode(true);
export const portrait = (seat) => $("seats").children[seat].querySelector(".avatar").cloneNode(true);
export const picture = (face) => $("hands").querySelector(`.keypad [data-face="${face}"] .card`).cloneNode(true);
export const cardName = (face) => picture(face).getAttribute("aria-label");
export const named = (name) => Object.assign(document.createElement("bdi"), { textContent: name });

/** Each value is isolated, so that a right-to-left name cannot reorder the sentence round it. */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => (key === "n" ? values.n : `\u2068${values[key]}\u2069`));

/** A screen reader would read a status again if it were written again. */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** It stays in the keyboard's order, so that a button that has just been used up keeps the focus. */
export function enable(button, enabled) {
  if (enabled) button.removeAttribute("aria-disabled");
  else button.setAttribute("aria-disabled", "true");
}

export function onPress(element, act) {
  element.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button && !button.hasAttribute("aria-disabled")) act(button);
  });
}

/** Gives `parent` one child for each item, and leaves alone those that have not changed. */
export function drawList(parent, items, draw) {
  const old = new Map([...parent.children].map((child) => [child.drawnFrom, child]));
  const rows = items.map((item) => {
    const drawnFrom = JSON.stringify(item);
    return old.get(drawnFrom) ?? Object.assign(draw(item), { drawnFrom });
  });
  for (const child of old.values()) if (!rows.includes(child)) child.remove();
  rows.forEach((row, at) => parent.children[at] === row || parent.insertBefore(row, parent.children[at] ?? null));
}
