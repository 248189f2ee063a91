// What just happened, as the server tells it with each update. A resync brings only a fresh deal.

import { frame, onFrame } from "./frame.js";

// The moments at which pictures and sounds must agree.
export const LANDING_MS = 420; // of an attack card
export const CROWNING_MS = 1000;

/** Whether these cues end a game, or the match, in the viewer's favour. */
export function isMyWin(cues) {
  if (frame().stage === "over") return "champion" in frame();
  return cues.some((cue) => cue.type === "game_won" && cue.mine);
}

/** Call back with the cues of each update, oldest first. */
export function onCues(callback) {
  onFrame(() => {
    const cues = [...document.querySelectorAll("#frame [data-cue]")].map(({ dataset, children }) => ({
      type: dataset.cue,
      seat: dataset.seat,
      rival: dataset.rival,
      count: Number(dataset.count),
      skipped: dataset.skipped.split(" ").filter(Boolean),
      cards: [...children].filter((child) => child.matches(".card")),
      times: Object.fromEntries([...children].filter((child) => child.matches("data")).map((time) => [time.value, time.textContent])),
      mine: dataset.seat !== "" && dataset.seat === frame().seat,
      againstMe: dataset.rival !== "" && dataset.rival === frame().seat,
    }));
    if (cues.length) callback(cues);
  });
}
