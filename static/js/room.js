// The waiting room: chat, and passing the invitation on.

import { onLine } from "./chat.js";
import "./share-link.js";
import "./socket.js";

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
