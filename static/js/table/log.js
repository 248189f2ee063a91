// Keeps the log short, and reads its new lines out to screen readers.

import { whenDrawn } from "./frame.js";

const ANNOUNCED = 6;
const announcer = document.getElementById("announcer");
let newest;

whenDrawn(() => {
  const log = document.getElementById("log");
  const lines = [...log.children];
  // After a resync the last line read is gone, and the whole log is not worth reading out.
  for (const line of lines.slice(0, Math.max(lines.indexOf(newest), 0)).reverse()) {
    announcer.append(Object.assign(document.createElement("p"), { textContent: line.textContent }));
  }
  newest = lines[0];
  while (announcer.children.length > ANNOUNCED) announcer.firstElementChild.remove();
  for (const line of lines.slice(log.dataset.limit)) line.remove();
});
