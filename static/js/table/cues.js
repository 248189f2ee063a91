// What just happened, as the server tells it with each update. A reload or resync brings none.

import { on } from "../socket.js";
import { frame } from "./frame.js";

/** Call back with the cues of each update, oldest first. */
export function onCues(callback) {
  on("drawn", () => {
    const cues = [...document.getElementById("frame").children].map(({ dataset, children }) => ({
      type: dataset.cue,
      seat: dataset.seat,
      rival: dataset.rival,
      count: Number(dataset.count),
      skipped: dataset.skipped.split(" ").filter(Boolean),
      cards: [...children],
      mine: dataset.seat !== "" && dataset.seat === frame().seat,
      againstMe: dataset.rival !== "" && dataset.rival === frame().seat,
    }));
    if (cues.length) callback(cues);
  });
}
