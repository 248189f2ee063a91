// Keeps a big screen awake. Browsers allow that only over HTTPS, and let go when a page is hidden.

import "./countdown.js";

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
