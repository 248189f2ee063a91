// Tones and noise, from which the table's sounds are made.

let audio;

// Browsers allow no sound until the player has pressed something.
for (const gesture of ["click", "keyup", "touchend"]) {
  addEventListener(gesture, () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

export function canPlay() {
  return Boolean(audio);
}

function glide(frequency, from, to, at, seconds) {
  frequency.setValueAtTime(from, audio.currentTime + at);
  frequency.exponentialRampToValueAtTime(to, audio.currentTime + at + seconds);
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

export function tone(hertz, { at = 0, seconds = 0.18, volume = 0.16, to = hertz, type = "triangle" } = {}) {
  const source = new OscillatorNode(audio, { type });
  glide(source.frequency, hertz, to, at, seconds);
  source.connect(envelope(source, at, seconds, volume));
}

export function rustle(hertz, { at = 0, seconds = 0.07, volume = 0.3, to = hertz } = {}) {
  const buffer = new AudioBuffer({ length: Math.ceil(audio.sampleRate * seconds), sampleRate: audio.sampleRate });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass" });
  glide(filter.frequency, hertz, to, at, seconds);
  source.connect(filter).connect(envelope(source, at, seconds, volume));
}

export function tune(notes, beat, { at = 0, ...voice } = {}) {
  for (const [n, hertz] of notes.entries()) {
    tone(hertz, { at: at + n * beat, seconds: n === notes.length - 1 ? 0.6 : 0.2, ...voice });
  }
}
