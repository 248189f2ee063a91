// The button beside a link, which passes it on.

import { canShare, share } from "./copying.js";
import { on } from "./news.js";

const address = () => document.getElementById("address"); // replaced when the link changes
const button = document.getElementById("share");

if (button) {
  const label = canShare ? button.dataset.share : button.textContent;
  let link = address().value;
  button.textContent = label;
  on("drawn", () => {
    if (link !== address().value) button.textContent = label; // what was copied no longer works
    link = address().value;
  });
  addEventListener("focusin", ({ target }) => target === address() && target.select());
  button.addEventListener("click", async () => {
    button.textContent = (await share(address().value)) ? button.dataset.copied : label;
  });
}
