// The daily puzzle. htmx sends each move, and the server draws what follows.

import { copy } from "./copying.js";

addEventListener("click", async ({ target }) => {
  if (target.id === "paste" && (await copy(target.dataset.text))) target.textContent = target.dataset.copied;
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  addEventListener(failure, ({ target }) => target.querySelector("#unsent")?.removeAttribute("hidden"));
}
