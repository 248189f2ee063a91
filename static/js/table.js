// The table's scripts. They hold no rules: the server says what each button does.

import "./table/clock.js";
import "./table/hand.js";
import "./table/input.js";
import "./table/log.js";
import "./table/settings.js";
