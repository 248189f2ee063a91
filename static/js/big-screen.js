// A big screen's page.

import { stayAwake } from "./awake.js";
import "./countdown.js";

stayAwake();
