// The rush. The next question shows at once, and the server marks the answers as they reach it.
// Every request carries all the answers so far and none waits for another, so any may hang.

import { renew } from "./slips.js";

const RETRY_MS = 1000;
const GIVE_UP_MS = 5000; // a browser opens only six connections, so hung requests must be ended
const QUIET_MS = 2500; // with no reply for this long, the page says that it is waiting
const BUZZER_MS = 1200; // the stopped board stays, to take the taps that were on their way

const $ = (id) => document.getElementById(id);
const form = $("rush");
const buttons = form.querySelectorAll("button");

const questions = [];
// The tab's history keeps them, so that a reload loses none that the server has yet to count.
let answers = history.state?.[form.action] ?? "";
let told; // the server's latest reply
// By the date, which runs on while a phone sleeps.
let startsAt = Infinity;
let endsAt = Infinity;
let sentAt = -Infinity;
let unheardSince; // when the first request since the last reply was sent
let requests = 0;
let latestHeard = 0;
let shown;
let leaving = false;

const face = (card) => $("faces").querySelector(card ? `[data-card="${card}"]` : "#back > *").cloneNode(true);

async function send() {
  const number = ++requests;
  const at = (sentAt = Date.now());
  unheardSince ??= at;
  const body = new FormData(form);
  body.set("answers", answers);
  const request = new AbortController();
  setTimeout(() => request.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: request.signal, keepalive: true });
    // The login has changed or ended, and only a fresh page can go on.
    if (response.redirected || [403, 404].includes(response.status)) return leave();
    const reply = await response.json();
    if (number < latestHeard) return;
    latestHeard = number;
    hear(reply, at);
  } catch {} // a later tick tries again
}

function hear(reply, askedAt) {
  told = reply;
  unheardSince = undefined;
  if (!answers.startsWith(told.answers)) answers = told.answers; // given in another tab
  told.questions.forEach((question, ahead) => (questions[told.answers.length + ahead] = question));
  // The server read its clock between the request and the reply. Ours moves only if that proves it wrong.
  endsAt = Math.min(Math.max(endsAt, askedAt + told.ends_in), Date.now() + told.ends_in);
  startsAt = endsAt - (told.ends_in - told.starts_in);
  $("score").textContent = told.score;
  tick();
}

function showQuestion(question) {
  shown = question;
  const cards = question?.split(" ") ?? Array(6).fill("");
  $("offer").replaceChildren(face(cards.pop()));
  $("hand").replaceChildren(...cards.map(face));
  for (const button of buttons) {
    if (question) button.removeAttribute("aria-disabled");
    else button.setAttribute("aria-disabled", "true");
    if (question) renew(button);
  }
}

/** A verdict shows only for the latest answer, and only once the server has counted it. */
function status(now) {
  if (now - unheardSince > QUIET_MS) return "waiting";
  if (now < startsAt) return "ready";
  if (now >= endsAt) return "over";
  if (answers && answers === told.answers) return told.verdicts.at(-1) ? "right" : "wrong";
  return shown ? "asking" : "waiting";
}

function draw() {
  const now = Date.now();
  const question = now >= startsAt && now < endsAt ? questions[answers.length] : undefined;
  if (question !== shown) showQuestion(question);
  const word = status(now);
  Object.assign($("ask"), { className: `ask ${word}`, textContent: $("ask").dataset[word] });
  if (told) $("seconds").textContent = Math.max(Math.ceil(((now < startsAt ? startsAt : endsAt) - now) / 1000), 0);
}

function leave(query = "") {
  if (!leaving) location.replace(location.pathname + query);
  leaving = true;
}

function tick() {
  if (leaving) return;
  draw();
  const now = Date.now();
  const marked = answers === told?.answers;
  // Only the server can say that it is over, as it gives back the time that a restart took.
  if (told?.ends_in <= 0 && (marked || told.closed)) {
    if (now >= endsAt + BUZZER_MS) leave(marked ? "" : `?rush=${form.dataset.rush}&given=${answers.length}`);
  } else if ((!marked || now >= endsAt) && Math.abs(now - sentAt) >= RETRY_MS) send();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (shown && Date.now() < endsAt) {
    answers += event.submitter.value;
    send();
    history.replaceState({ [form.action]: answers }, "");
  }
  draw();
});

tick();
setInterval(tick, 100);
