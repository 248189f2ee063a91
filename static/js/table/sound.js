// What each thing sounds and feels like. One switch mutes both sound and vibration.

import { on } from "../news.js";
import { CROWNING_MS, LANDING_MS, isMyWin, onCues } from "./cues.js";
import { frame, table, whenDrawn } from "./frame.js";
import { setting } from "./settings.js";
import { canPlay, rustle, tone, tune } from "./synth.js";

function buzz(...pattern) {
  navigator.vibrate?.(pattern);
}

function riffle() {
  for (let n = 0; n < 8; n++) rustle(2600, { at: n * 0.055, seconds: 0.04 });
}

// Each starts as its card lands, keeps time with its effect, and gives the victim's vibration.
const ATTACKS = {
  SKULL(at) {
    for (const hertz of [110, 117, 165]) tone(hertz, { at, to: hertz / 2, seconds: 1.3, volume: 0.12, type: "sawtooth" });
    for (let n = 0; n < 4; n++) tone(330 - n * 35, { at: at + 0.15 + n * 0.12, to: 180, seconds: 0.1, volume: 0.08, type: "square" });
    rustle(220, { at: at + 0.7, seconds: 0.6, volume: 1.4 });
    return [120, 60, 120, 60, 350];
  },
  STEAL_1(at) {
    for (const [n, hertz] of [587, 698, 587, 784].entries()) tone(hertz, { at: at + n * 0.12, seconds: 0.06 });
    tone(500, { at: at + 0.56, to: 1900, seconds: 0.22, type: "sine" });
    return [40];
  },
  STEAL_2(at) {
    rustle(300, { at: at + 0.17, seconds: 0.12, volume: 1 });
    for (const gulp of [0.26, 0.5]) tone(160, { at: at + gulp, to: 420, seconds: 0.16, volume: 0.35, type: "sine" });
    for (let n = 0; n < 4; n++) tone(2100 + n * 260, { at: at + 0.75 + n * 0.06, seconds: 0.08, volume: 0.05 });
    return [70, 150, 70];
  },
  STEAL_3(at) {
    for (let n = 0; n < 3; n++) {
      rustle(5200, { at: at + n * 0.19, to: 900, seconds: 0.16, volume: 1 });
      tone(240, { at: at + n * 0.19 + 0.05, to: 70, seconds: 0.12, volume: 0.14, type: "sawtooth" });
    }
    return [70, 120, 70, 120, 70];
  },
  SWAP_CARD(at) {
    for (let n = 0; n < 4; n++) tone(n % 2 ? 880 : 440, { at: at + n * 0.2, to: n % 2 ? 440 : 880, seconds: 0.2, type: "sine" });
    return [30, 60, 30];
  },
  SWAP_HANDS(at) {
    rustle(250, { at, to: 2200, seconds: 0.8, volume: 1.2 });
    rustle(2200, { at: at + 0.5, to: 300, seconds: 0.9, volume: 0.9 });
    tone(300, { at, to: 1200, seconds: 1, volume: 0.06, type: "sine" });
    return [25, 25, 25, 25, 25, 25, 25, 25, 120];
  },
};

const SOUNDS = {
  dealt: riffle,
  reshuffled: riffle,
  drew: () => rustle(3200, { volume: 0.18 }),
  discarded: () => rustle(1300, { volume: 0.5 }),
  claimed({ mine }) {
    rustle(700, { seconds: 0.14, volume: 1 });
    tone(170, { to: 60, volume: 0.5, type: "sine" });
    if (mine) buzz(45);
  },
  attacked({ cards: [card], againstMe }) {
    rustle(900, { to: 2400, seconds: 0.25 });
    const pattern = ATTACKS[card.dataset.card](LANDING_MS / 1000);
    if (againstMe) buzz(...pattern);
  },
  result({ mine }) {
    tune(mine ? [523, 659, 784, 659, 1047] : [392, 330, 262], 0.13);
    if (mine) buzz(60, 40, 60, 40, 180);
  },
  // A drum roll while the crown comes down, and a fanfare as it lands.
  crowning({ mine }) {
    const at = CROWNING_MS / 1000;
    for (let n = 0; n < 16; n++) rustle(420, { at: (n * at) / 16, seconds: 0.05, volume: 0.25 + n * 0.04 });
    rustle(6000, { at, seconds: 0.9, volume: 0.3 });
    const notes = mine ? [523, 523, 523, 659, 784, 659, 784, 1047] : [392, 523, 659];
    for (const octave of [1, 0.5]) tune(notes.map((hertz) => hertz * octave), 0.14, { at, type: "sawtooth", volume: 0.06 });
    if (mine) buzz(60, 40, 60, 40, 60, 40, 400);
  },
  my_move() {
    tone(660, { at: 0.1 });
    tone(880, { at: 0.2, seconds: 0.3 });
    buzz(25);
  },
  false_start() {
    tone(130, { seconds: 0.25, volume: 0.1, type: "square" });
    buzz(120);
  },
};

function sound(name, cue) {
  if (canPlay() && setting("sound")) SOUNDS[name]?.(cue);
}

onCues((cues) => {
  for (const cue of cues) sound(cue.type, cue);
  if (!cues.some(({ type }) => type === "game_won" || type === "ended")) return;
  sound(table.querySelector(".laureate .crown") ? "crowning" : "result", { mine: isMyWin(cues) });
});
on("refused", ({ refused }) => sound(refused));

let wasMyMove = true;
whenDrawn(() => {
  const myMove = "myMove" in frame();
  if (myMove && !wasMyMove) sound("my_move");
  wasMyMove = myMove;
});
