// A knock, a 31 and a lost life. Each has a banner along the top edge, clear of the cards, and
// a flourish wherever its seat happens to be. With reduced motion the banner stands still, alone.
const air = document.getElementById("air");
const main = document.getElementById("main");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const BANNER_MS = 2400;
const SPARKS = 28;
const MY_LOSS = { 1: "You lose a life", 2: "You lose two lives" };

const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

function show(element, frames, timing) {
  air.append(element);
  const showing = element.animate(frames, timing);
  showing.onfinish = showing.oncancel = () => element.remove();
}

// Null if the seat is out of sight, or nothing may move.
function middleOf(seat) {
  const id = String(seat) === main.dataset.me ? "hand" : `seat-${seat}`;
  const box = document.getElementById(id)?.getBoundingClientRect();
  return box?.width && !calm.matches && !main.inert ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
}

const at = ({ x, y }, right = 0, down = 0) => `calc(${x + right}px - 50%) calc(${y + down}px - 50%)`;

function banner(kind, emblem, words) {
  air.querySelector(".banner")?.remove();
  const element = make("p", `banner ${kind}`);
  element.append(emblem, make("span", "", words));
  const slide = { translate: ["0 -100%", "0 0", "0 0", "0 -100%"], offset: [0, 0.06, 0.92, 1] };
  show(element, calm.matches ? null : slide, BANNER_MS);
}

function glow(kind, delay = 0) {
  if (!calm.matches) show(make("i", `glow ${kind}`), { opacity: [0, 1, 0], offset: [0, 0.2, 1] }, { duration: 1300, delay });
}

function knock({ seat, entry }) {
  const fist = make("b", "fist", "✊");
  banner("knock", fist, entry.textContent.replace(/\.$/, "!"));
  const spot = middleOf(seat);
  if (!spot) return;
  fist.animate({ rotate: ["-35deg", "12deg", "0deg"], scale: [1.5, 0.9, 1] }, { duration: 200, iterations: 2, delay: 100 });
  for (const delay of [0, 200]) {
    const frames = { translate: [at(spot), at(spot)], scale: [0.15, 1], opacity: [1, 0] };
    show(make("i", "ripple"), frames, { duration: 900, delay, easing: "ease-out" });
  }
}

function sparkle(spot) {
  for (let n = 0; n < SPARKS; n++) {
    const angle = (2 * Math.PI * n) / SPARKS;
    const reach = 90 + Math.random() * 130;
    const [right, down] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    const frames = {
      translate: [at(spot), at(spot, right, down), at(spot, right * 1.15, down + 70)],
      rotate: ["0deg", `${right * 2}deg`],
      opacity: [1, 1, 0],
      easing: ["ease-out", "ease-in"],
    };
    show(make("i", "spark", `${"♠♥♣♦"[n % 4]}\ufe0e`), frames, 1100 + Math.random() * 500);
  }
}

// The chip rises, and falls in two halves.
function breakChip(spot, delay) {
  for (const [half, way] of [["left", -1], ["right", 1]]) {
    const frames = {
      translate: [at(spot), at(spot, 0, -20), at(spot, 0, -20), at(spot, way * 46, 70)],
      rotate: ["0deg", "0deg", "0deg", `${way * 70}deg`],
      scale: [0.3, 1, 1, 0.8],
      opacity: [1, 1, 1, 0],
      offset: [0, 0.2, 0.45, 1],
      easing: ["ease-out", "linear", "ease-in"],
    };
    show(make("i", `chip ${half}`), frames, { duration: 1100, delay });
  }
}

function showdown({ entry, lost, holders, thirtyOne, myLoss }) {
  const headline = entry.querySelector("b").textContent.replace(/\.$/, "");
  const mine = holders.map(String).includes(main.dataset.me);
  if (thirtyOne) banner("thirty-one", make("b", "medal", "31"), mine ? "You have 31!" : headline);
  else if (lost.some(Boolean)) banner(myLoss ? "loss mine" : "loss", make("b", "chip"), MY_LOSS[myLoss] ?? headline);
  holders.map(middleOf).filter(Boolean).forEach(sparkle);
  if (mine) glow("gold");
  if (myLoss) glow("red", 600);
  lost.forEach((lives, seat) => {
    const spot = middleOf(seat);
    for (let n = 0; spot && n < lives; n++) breakChip(spot, 500 + n * 450);
  });
}

document.addEventListener("table:event", ({ detail }) => {
  if (document.hidden) return;
  if (detail.kind === "knock") knock(detail);
  if (detail.kind === "showdown") showdown(detail);
});
