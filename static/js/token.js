// Copying a new token.

import { copy } from "./copying.js";

const secret = document.getElementById("secret");
const button = document.getElementById("copy");

secret.addEventListener("focus", () => secret.select());
button.addEventListener("click", () => copy(secret, button).catch(() => {}));
