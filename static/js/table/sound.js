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
  thirtyOne: [784, 988, 1175, 1568, 1175, 1568].map((hertz, n) => [hertz, n * 0.08, n < 5 ? 0.16 : 0.6, 0.13]),
  lifeLost: [440, 415, 311].map((hertz, n) => [hertz, 0.65 + n * 0.17, n < 2 ? 0.2 : 0.55, 0.2]),
  arrival: [[784, 0, 0.35, 0.16], [622, 0.22, 0.6, 0.16]],
  end: [523, 659, 784, 1047].map((hertz, n) => [hertz, 0.6 + n * 0.13, 0.4, 0.12]),
};
const STALE_MS = 1500;
const wanted = document.querySelector("input[name=sounds]");
let audio;

// Always worth a try: some browsers let a touch on the page before count for this one.
function wake() {
  if (!wanted.checked || !window.AudioContext) return;
  audio ??= new AudioContext();
  return audio.resume();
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

// The first sounds come while the speaker is still starting. A browser may hold them until a touch.
async function play(kind) {
  const asked = performance.now();
  if (audio?.state !== "running") await wake();
  if (wanted.checked && audio && performance.now() - asked < STALE_MS) SOUNDS[kind].forEach(note);
}

// An iPhone sends no click for a touch on the felt, and stops the sound when it is locked.
for (const name of ["touchend", "click", "keydown", "change", "visibilitychange"]) document.addEventListener(name, wake, true);
wake();
document.addEventListener("table:event", ({ detail: { kind, thirtyOne, myLoss } }) => {
  if (kind in SOUNDS) play(thirtyOne ? "thirtyOne" : kind);
  if (myLoss) play("lifeLost");
});
