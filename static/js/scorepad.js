// The score pad. Its lines live in the browser, and the server's engine adds them up.

import { stayAwake } from "./awake.js";
import { emit } from "./news.js";
import "./scorepad/board.js";
import "./scorepad/hands.js";
import { current } from "./scorepad/pads.js";
import "./scorepad/sending.js";
import "./scorepad/setup.js";
import "./scorepad/spare.js";
import { latest } from "./scorepad/totals.js";

stayAwake(() => current() && !latest()?.ending);
emit("drawn");
