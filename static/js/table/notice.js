// A few words over the table, for a moment.

const NOTICE_MS = 2200;
const notice = document.getElementById("notice");
let noticeTimer;

export function say(text) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}
