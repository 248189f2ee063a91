// The owner's announcement. A live page hears of a new one down its socket, and any other asks.

const ASK_MS = 60000;
const { source } = document.querySelector("script[data-source]").dataset;
const banner = () => document.getElementById("announcement");

addEventListener("click", ({ target }) => {
  if (!target.closest?.("#announcement button")) return;
  document.cookie = `frenetic_announcement=${banner().dataset.number}; path=/; max-age=2592000; samesite=lax`;
  banner().hidden = true;
});

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(`${source}?after=${banner().dataset.number}`).catch(() => null);
  if (answer?.status === 200) banner().outerHTML = await answer.text();
}

if (banner() && !document.querySelector("[ws-connect]")) {
  setInterval(ask, ASK_MS);
  document.addEventListener("visibilitychange", ask);
}
