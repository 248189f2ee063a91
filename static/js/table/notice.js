// A few words over the table, for a moment.

const NOTICE_MS = 2200;
const LASTING_MS = 5000;
const notice = document.getElementById("notice");
let noticeTimer;

/** `words` is text, or a list of nodes. One that is `lasting` keeps clear of the felt. */
export function say(words, { lasting = false } = {}) {
  notice.replaceChildren(...[words].flat());
  notice.classList.toggle("lasting", lasting);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), lasting ? LASTING_MS : NOTICE_MS);
}
