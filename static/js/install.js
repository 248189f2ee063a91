// Registers the service worker. Browsers offer one only over HTTPS, or on this machine.

const { worker } = document.querySelector("script[data-worker]").dataset;

// Its address changes when it does, so the browser need not ask for it at every page.
export const register = () => navigator.serviceWorker?.register(worker, { updateViaCache: "all" });

const RENEWAL_MS = 3600000;

async function renewPush() {
  if (window.Notification?.permission !== "granted") return;
  if (Date.now() - sessionStorage.getItem("frenetic:renewed") < RENEWAL_MS) return;
  sessionStorage.setItem("frenetic:renewed", Date.now());
  (await navigator.serviceWorker.ready).active.postMessage("renew");
}

register()?.then(renewPush).catch(() => {}); // the site works without it
