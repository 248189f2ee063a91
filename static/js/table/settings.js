// Switches in the menu, which show as `with-…` classes on the table. Those with `data-saved-at`
// belong to the account, and the rest to this device.

import { table } from "./frame.js";

export function setting(name) {
  return table.classList.contains(`with-${name}`);
}

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`frenetic:${name}`));
  } catch {
    return null; // storage can be blocked
  }
}

async function save({ checked, dataset }) {
  if (!dataset.savedAt) return localStorage.setItem(`frenetic:${dataset.setting}`, checked);
  const body = new FormData(document.getElementById("act"));
  body.set("name", dataset.setting);
  body.set("value", checked);
  await fetch(dataset.savedAt, { method: "POST", body, keepalive: true });
}

for (const box of table.querySelectorAll("[data-setting]")) {
  const { setting: name, savedAt } = box.dataset;
  box.checked = table.classList.toggle(`with-${name}`, (savedAt ? null : stored(name)) ?? box.defaultChecked);
  box.addEventListener("change", () => {
    table.classList.toggle(`with-${name}`, box.checked);
    table.dispatchEvent(new Event("setting"));
    save(box).catch(() => {}); // it still holds until the page is closed
  });
}
