// htmx draws nothing when a press is answered with an error page, so this says what that page said.

const SHOWN_MS = 8000;

const notice = Object.assign(document.createElement("p"), { className: "failure" });
notice.setAttribute("role", "alert");
let timer;

addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.requestConfig.verb === "get") return; // a page that polls will ask again
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const lines = [...page.querySelectorAll("#problem > :is(h1, p)")].map((line) => line.textContent);
  if (!lines.length) return;
  notice.textContent = lines.join("\n");
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  clearTimeout(timer);
  timer = setTimeout(() => notice.remove(), SHOWN_MS);
});
