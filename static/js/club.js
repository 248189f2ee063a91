// A club's page asks now and then who is here, and a request to join may then land under a finger.

import { emit } from "./news.js";
import "./share-link.js";
import "./slips.js";

addEventListener("htmx:afterSwap", () => emit("drawn"));
