// Copying a new token.

import { copy } from "./copying.js";

const secret = document.getElementById("secret");
const button = document.getElementById("copy");

secret.addEventListener("focus", () => secret.select());
button.addEventListener("click", async () => {
  if (await copy(secret.value)) button.textContent = button.dataset.copied;
});
