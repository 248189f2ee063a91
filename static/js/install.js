// Registers the service worker. Browsers offer one only over HTTPS, or on this machine.

const { worker } = document.querySelector("script[data-worker]").dataset;
navigator.serviceWorker?.register(worker).catch(() => {}); // the site works without it
