// Switches in the menu. They belong to this device, and show as `with-…` classes on the table.

import { table } from "./frame.js";

const DEFAULTS = { hints: true, keys: true, sound: true };

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`frenetic:${name}`)) ?? DEFAULTS[name] ?? false;
  } catch {
    return DEFAULTS[name] ?? false; // storage can be blocked
  }
}

export function setting(name) {
  return table.classList.contains(`with-${name}`);
}

for (const box of table.querySelectorAll("[data-setting]")) {
  const name = box.dataset.setting;
  box.checked = table.classList.toggle(`with-${name}`, stored(name));
  box.addEventListener("change", () => {
    table.classList.toggle(`with-${name}`, box.checked);
    table.dispatchEvent(new Event("setting"));
    try {
      localStorage.setItem(`frenetic:${name}`, box.checked);
    } catch {
      // It still holds until the page is closed.
    }
  });
}
