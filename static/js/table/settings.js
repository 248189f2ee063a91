// Switches in the menu, which show as `with-…` classes on the table. Those with `data-saved-at`
// belong to the account, and the rest to this device.

import { table } from "./frame.js";

export function setting(name) {
  return table.classList.contains(`with-${name}`);
}

/** What this device was told to remember, or null. Its storage can be blocked. */
export function remembered(name) {
  try {
    return JSON.parse(localStorage.getItem(`frenetic:${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`frenetic:${name}`, JSON.stringify(value));
  } catch {
    // It still holds until the page is closed.
  }
}

async function save({ checked, dataset }) {
  if (!dataset.savedAt) return remember(dataset.setting, checked);
  const body = new FormData(document.getElementById("act"));
  body.set("name", dataset.setting);
  body.set("value", checked);
  await fetch(dataset.savedAt, { method: "POST", body, keepalive: true });
}

for (const box of table.querySelectorAll("[data-setting]")) {
  const { setting: name, savedAt } = box.dataset;
  box.checked = table.classList.toggle(`with-${name}`, (savedAt ? null : remembered(name)) ?? box.defaultChecked);
  box.addEventListener("change", () => {
    table.classList.toggle(`with-${name}`, box.checked);
    table.dispatchEvent(new Event("setting"));
    save(box).catch(() => {}); // it still holds until the page is closed
  });
}
