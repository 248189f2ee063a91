// Copying a field's text, and saying so on the button that asked.

export async function copy(field, button) {
  field.select();
  // The clipboard API needs HTTPS, which a site on a home network lacks.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.copied;
}
