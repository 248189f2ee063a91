// Registers the service worker. Browsers offer one only over HTTPS, or on this machine.

const { worker } = document.querySelector("script[data-worker]").dataset;

// Its address changes when it does, so the browser need not ask for it at every page.
export const register = () => navigator.serviceWorker?.register(worker, { updateViaCache: "all" });

register()?.catch(() => {}); // the site works without it
