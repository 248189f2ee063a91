// The rush. The next question shows at once, and the server marks the answers as they reach it.

const DOUBLE_TAP_MS = 200; // quicker than anyone reads a hand
const LAST_TRY_MS = 2000; // after the end, while the server still listens

const $ = (id) => document.getElementById(id);
const form = $("rush");
const questions = JSON.parse($("questions").textContent);
// By the date, which runs on while a phone sleeps.
const startsAt = Date.now() + Number(form.dataset.startsIn);
const endsAt = Date.now() + Number(form.dataset.endsIn);

let { answers } = form.dataset;
let marked = answers;
let answeredAt = -Infinity;
let sending = false;
let open;
let leaving = false;

const face = (card) => $("faces").querySelector(card ? `[data-card="${card}"]` : "#back > *").cloneNode(true);

function show() {
  const cards = open ? questions[answers.length].split(" ") : Array(6).fill("");
  $("offer").replaceChildren(face(cards.pop()));
  $("hand").replaceChildren(...cards.map(face));
  for (const button of form.querySelectorAll("button")) button.disabled = !open;
}

async function send() {
  if (sending || marked === answers) return;
  sending = true;
  const body = new FormData(form);
  const sent = answers;
  body.set("answers", sent);
  try {
    const told = await (await fetch(form.action, { method: "POST", body })).json();
    marked = told.answers;
    $("score").textContent = told.score;
    const verdict = told.verdicts.at(-1) ? "right" : "wrong";
    Object.assign($("ask"), { className: `ask ${verdict}`, textContent: $("ask").dataset[verdict] });
    if (marked !== sent) { // another tab has answered, or time is up
      answers = marked;
      open = undefined;
    }
  } catch {} // the next tick tries again
  sending = false;
}

function tick() {
  const now = Date.now();
  const over = now >= endsAt || answers.length === questions.length;
  const wasOpen = open;
  open = now >= startsAt && !over;
  if (open !== wasOpen) show();
  $("seconds").textContent = Math.max(Math.ceil(((now < startsAt ? startsAt : endsAt) - now) / 1000), 0);
  send();
  if (over && !leaving && (marked === answers || now > endsAt + LAST_TRY_MS)) {
    leaving = true;
    location.replace(location.pathname);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!open || Date.now() - answeredAt < DOUBLE_TAP_MS) return;
  answeredAt = Date.now();
  answers += event.submitter.value;
  open = undefined; // so that it is drawn again
  tick();
});

tick();
setInterval(tick, 200);
