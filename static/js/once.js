// A form that is on its way is not sent again. The browser would drop the first answer for the second.

const PATIENCE_MS = 4000; // a download never leaves the page, and a lost request must be retried

let sent;
let timer;

function release() {
  clearTimeout(timer);
  sent?.submitter?.removeAttribute("aria-busy");
  sent = undefined;
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  // By its address, since a live page may have redrawn the button.
  const press = `${submitter?.formAction} ${submitter?.value}`;
  if (sent?.form === form && sent.press === press) return event.preventDefault();
  release();
  sent = { form, submitter, press };
  submitter?.setAttribute("aria-busy", "true");
  timer = setTimeout(release, PATIENCE_MS);
});
addEventListener("pageshow", release);
