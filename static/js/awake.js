// Keeps the screen on. Browsers allow that only over HTTPS, and let go when a page is hidden.

const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
let asked = false;

export function stayAwake() {
  if (asked) return;
  asked = true;
  request();
  document.addEventListener("visibilitychange", request);
}
