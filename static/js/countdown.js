// Shows a time that is under an hour away as minutes and seconds. A phone's own clock may be wrong.

const ahead = Number(document.getElementById("server-time").dataset.seconds) * 1000 - Date.now();

function tick() {
  for (const time of document.querySelectorAll("[data-until]")) {
    const left = Math.max(Math.ceil(Number(time.dataset.until) - (Date.now() + ahead) / 1000), 0);
    if (left < 3600) time.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

tick();
setInterval(tick, 250);
for (const drawn of ["htmx:wsAfterMessage", "htmx:afterSwap"]) addEventListener(drawn, tick);
