// The button under each ready text, which passes it on.

import { canShare, share } from "./copying.js";

const buttons = document.querySelectorAll(".ready [data-share]");
const label = canShare ? buttons[0]?.dataset.share : buttons[0]?.textContent;

for (const button of buttons) {
  button.textContent = label;
  button.addEventListener("click", async () => {
    const copied = await share(button.previousElementSibling.textContent, "text");
    for (const each of buttons) each.textContent = copied && each === button ? each.dataset.copied : label;
  });
}
