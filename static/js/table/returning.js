// Takes a player back to their tournament once they have had a look at the result.

import { on } from "../news.js";

const LOOK_MS = 8000;

const way = () => document.querySelector(".to-tournament");
let seen = Boolean(way()); // whoever opens a finished table came to see it

on("drawn", () => {
  if (seen || !way()) return;
  seen = true;
  setTimeout(() => location.replace(way().href), LOOK_MS);
});
