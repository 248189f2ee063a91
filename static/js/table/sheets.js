// Opening and closing the dialogs that lie over the table.

import { table } from "./frame.js";

export function openSheet(id) {
  document.getElementById(id).showModal();
}

/** The one that holds this element, if any does. */
export function closeSheet(element) {
  element.closest("dialog")?.close();
}

function closeIfOutside({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
}

table.addEventListener("click", (event) => {
  if (event.target.matches("dialog")) return closeIfOutside(event);
  const button = event.target.closest("[data-opens], [data-closes]");
  if (!button) return;
  closeSheet(button);
  if (button.dataset.opens) openSheet(button.dataset.opens);
});
