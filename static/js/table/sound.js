// Every sound is a few synthesised notes: [hertz, start in seconds, length, loudness].
const FLICK = [[900, 0, 0.04, 0.06]];
const SOUNDS = {
  deal: [0, 0.08, 0.16, 0.24, 0.32].map((start) => [800, start, 0.04, 0.05]),
  drawing: [[650, 0, 0.04, 0.05]],
  stock: FLICK,
  pile: FLICK,
  // The upper note is for phones, whose speakers cannot play the lower.
  knock: [0, 0.2].flatMap((start) => [[150, start, 0.13, 0.6], [410, start, 0.06, 0.35]]),
  turn: [[660, 0.3, 0.18, 0.14], [880, 0.43, 0.3, 0.14]],
  hurry: [0, 0.18, 0.36].map((start) => [1040, start, 0.1, 0.14]),
  showdown: [[523, 0.1, 0.2, 0.1], [392, 0.26, 0.35, 0.1]],
  end: [523, 659, 784, 1047].map((hertz, n) => [hertz, 0.6 + n * 0.13, 0.4, 0.12]),
};
const wanted = document.getElementById("preferences").elements.sounds;
let audio;

// Browsers allow sound only once the page has been touched.
function wake() {
  if (!wanted.checked || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
}

function note([hertz, after, length, loudness]) {
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

for (const gesture of ["click", "keydown", "change"]) document.addEventListener(gesture, wake);
if (navigator.userActivation?.hasBeenActive) wake();
document.addEventListener("table:event", ({ detail: { kind } }) => {
  if (wanted.checked && audio?.state === "running") SOUNDS[kind]?.forEach(note);
});
