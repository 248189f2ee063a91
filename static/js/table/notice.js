// A few words over the table, for a moment.

const NOTICE_MS = 2200;
const notice = document.getElementById("notice");
let noticeTimer;

/** `words` is text, or a list of nodes. */
export function say(words, ms = NOTICE_MS) {
  notice.replaceChildren(...[words].flat());
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), ms);
}
