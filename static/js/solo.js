// Keys for playing alone. A button names its key by position, so any layout works.

import "./slips.js";

addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey || !code) return;
  document.querySelector(`[data-key="${code.replace("Numpad", "Digit")}"]`)?.click();
});
