// Turns push on and off for this browser, or says why it cannot be had.

import { register } from "./install.js";

const panel = document.getElementById("push");
const problem = document.getElementById("push-problem");
const { url, stop } = panel.dataset;

class Refusal extends Error {}

function show(state) {
  const hadFocus = panel.contains(document.activeElement);
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== state;
  if (hadFocus) panel.querySelector("button[data-when]:not([hidden])")?.focus();
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // Only iOS and iPadOS have `standalone` on a touch screen.
    return navigator.standalone === false && navigator.maxTouchPoints ? "uninstalled" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

async function manager() {
  await register();
  return (await navigator.serviceWorker.ready).pushManager;
}

async function post(address, fields = {}) {
  const body = new FormData(document.getElementById("act"));
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const response = await fetch(address, { method: "POST", body });
  if (response.status === 400) throw new Refusal((await response.json()).error);
  if (!response.ok) throw new Error(response.statusText);
}

const known = async () => (await fetch(url)).json();

// On only if both agree: the browser's subscription may be left from someone else's login.
async function state() {
  const [own, { endpoint, key }] = await Promise.all([(await manager()).getSubscription(), known()]);
  const signedFor = own?.options.applicationServerKey;
  return own?.endpoint === endpoint && (!signedFor || encoded(signedFor) === key) ? "on" : "off";
}

function encoded(bytes) {
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function turnOn() {
  // First, because Safari asks only in direct answer to a press.
  if ((await Notification.requestPermission()) !== "granted") return;
  const [pushes, { key }] = await Promise.all([manager(), known()]);
  await (await pushes.getSubscription())?.unsubscribe(); // with whatever is on its way to it
  const made = await pushes.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  await post(url, { endpoint, ...keys });
}

async function turnOff() {
  await post(stop);
  await (await (await manager()).getSubscription())?.unsubscribe();
}

let busy = false;

async function attempt(change, button) {
  if (busy) return;
  busy = problem.hidden = true;
  button?.setAttribute("aria-disabled", "true");
  try {
    await change();
    show(obstacle() ?? (await state()));
  } catch (error) {
    problem.textContent = error instanceof Refusal ? error.message : problem.dataset.usual;
    problem.hidden = false;
  }
  button?.removeAttribute("aria-disabled");
  busy = false;
}

for (const [id, change] of [["push-on", turnOn], ["push-off", turnOff]]) {
  const button = document.getElementById(id);
  button.addEventListener("click", () => attempt(change, button));
}
attempt(() => {});
