// Times a racer in its own page. It only watches: the page's own scripts make the claim.
() => {
  const frame = () => document.getElementById("frame").dataset;
  const pause = () => new Promise((go) => setTimeout(go, 10));
  const isDrawn = () => {
    const layers = [...document.querySelectorAll("#offer [data-card] use")];
    return layers.length > 0 && layers.every((use) => use.getBBox().width > 0);
  };
  const isFlight = ({ effect }) => effect.target.matches("#stage .card");
  let times = {};
  let heard;
  let seen; // resolves with the time of day at which the card was painted

  function watch(discard) {
    requestAnimationFrame(() => {
      if (frame().token !== discard) return seen(null);
      if (!isDrawn()) return watch(discard);
      // A message posted now is delivered once this frame has been laid out and painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        times.painted = performance.now();
        seen(Date.now());
      };
      port2.postMessage(null);
    });
  }

  const early = { capture: true };
  addEventListener("htmx:wsBeforeMessage", () => (heard = performance.now()), early);
  addEventListener("htmx:wsAfterMessage", () => {
    if (!seen || times.arrived || !frame().token) return;
    times.arrived = heard;
    watch(frame().token);
  });
  addEventListener("pointerdown", ({ isTrusted, timeStamp, target }) => {
    if (!isTrusted) return;
    times.pressed = timeStamp;
    times.handled = performance.now();
    times.on_guar = Boolean(target.closest(".action.guar"));
  }, early);

  window.stopwatch = {
    /** Waits for the page to reach that event and for its cards to land, and starts afresh. */
    async reset(sequence) {
      while (Number(frame().sequence) < sequence) await pause();
      await Promise.allSettled(document.getAnimations().filter(isFlight).map((flight) => flight.finished));
      times = {};
      this.painted = new Promise((resolve) => (seen = resolve));
    },
    /** Waits for the press, which a driver may report before the page has had it. */
    async result() {
      while (times.painted && !times.pressed) await pause();
      return times;
    },
  };
}
