// The waiting room: chat, and passing the invitation on.

import "./chat.js";
import "./socket.js";

const address = document.getElementById("address");
const button = document.getElementById("share");
const shares = navigator.share && matchMedia("(pointer: coarse)").matches;

async function copy() {
  address.select();
  // The clipboard API needs HTTPS, which a site on a home network lacks.
  if (navigator.clipboard) await navigator.clipboard.writeText(address.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.copied;
}

if (button) {
  if (shares) button.textContent = button.dataset.share;
  address.addEventListener("focus", () => address.select());
  // If it is cancelled or refused, the link is still there to copy by hand.
  button.addEventListener("click", () => (shares ? navigator.share({ url: address.value }) : copy()).catch(() => {}));
}
