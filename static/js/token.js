// Copying a new token.

const secret = document.getElementById("secret");
const button = document.getElementById("copy");

async function copy() {
  secret.select();
  // The clipboard API needs HTTPS, which a site on a home network lacks.
  if (navigator.clipboard) await navigator.clipboard.writeText(secret.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.copied;
}

secret.addEventListener("focus", () => secret.select());
button.addEventListener("click", () => copy().catch(() => {}));
