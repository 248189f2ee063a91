// Sounds, made from oscillators and noise, and vibration. One switch mutes both.

import { on } from "../news.js";
import { isMyWin, onCues } from "./cues.js";
import { frame, whenDrawn } from "./frame.js";
import { setting } from "./settings.js";

let audio;

// Browsers allow neither until the player has pressed something.
for (const gesture of ["click", "keyup", "touchend"]) {
  addEventListener(gesture, () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

function envelope(source, at, seconds, volume) {
  const start = audio.currentTime + at;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  return gain;
}

function tone(hertz, { at = 0, seconds = 0.18, volume = 0.16, to = hertz, type = "triangle" } = {}) {
  const source = new OscillatorNode(audio, { type });
  source.frequency.setValueAtTime(hertz, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(to, audio.currentTime + at + seconds);
  source.connect(envelope(source, at, seconds, volume));
}

function rustle(hertz, { at = 0, seconds = 0.07, volume = 0.3 } = {}) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
  source.connect(filter).connect(envelope(source, at, seconds, volume));
}

function tune(notes, beat) {
  for (const [n, hertz] of notes.entries()) {
    tone(hertz, { at: n * beat, seconds: n === notes.length - 1 ? 0.6 : 0.2 });
  }
}

function buzz(...pattern) {
  navigator.vibrate?.(pattern);
}

function riffle() {
  for (let n = 0; n < 8; n++) rustle(2600, { at: n * 0.055, seconds: 0.04 });
}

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
  attacked({ againstMe }) {
    tone(420, { to: 80, seconds: 0.55, volume: 0.09, type: "sawtooth" });
    rustle(260, { at: 0.6, seconds: 0.25, volume: 1 });
    if (againstMe) buzz(90, 50, 140);
  },
  result({ mine }) {
    tune(mine ? [523, 659, 784, 659, 1047] : [392, 330, 262], 0.13);
    if (mine) buzz(60, 40, 60, 40, 180);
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
  if (audio && setting("sound")) SOUNDS[name]?.(cue);
}

onCues((cues) => {
  for (const cue of cues) sound(cue.type, cue);
  if (cues.some(({ type }) => type === "game_won" || type === "ended")) sound("result", { mine: isMyWin(cues) });
});
on("refused", ({ refused }) => sound(refused));

let wasMyMove = true;
whenDrawn(() => {
  const myMove = "myMove" in frame();
  if (myMove && !wasMyMove) sound("my_move");
  wasMyMove = myMove;
});
