// The waiting room: chat, and passing the invitation on.

import { onLine } from "./chat.js";
import { canShare, share } from "./copying.js";
import { on } from "./news.js";
import "./socket.js";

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

// On a phone the chat is below the fold, so its latest line shows until it is scrolled to.
const overheard = document.getElementById("overheard");
const heard = document.querySelector(".heard");
let inView = false;

if (heard) {
  new IntersectionObserver((changes) => {
    inView = changes.at(-1).isIntersecting;
    overheard.hidden ||= inView;
  }, { rootMargin: "0px 0px -120px" }).observe(heard);
  onLine((line) => {
    overheard.textContent = line.firstElementChild.textContent;
    overheard.hidden = inView || "mine" in line.dataset;
  });
}
