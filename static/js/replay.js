// Every position is a page of its own. This fetches one and shows it without a reload.
const TURN_MS = 1200;
const SHOWDOWN_MS = 4000;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

const byId = (id) => document.getElementById(id);
const slider = byId("slider");
const autoplay = byId("autoplay");

let queue = Promise.resolve();
let waiting = 0;
let playing = null;
let shownAt = slider.value;

// An address is read only when its turn comes, so that three quick taps go three steps.
function go(addressNow) {
  waiting += 1;
  queue = queue
    .then(() => load(addressNow()))
    .catch(() => {
      window.trouble.report(slider, "load", "broken");
      stay();
    })
    .finally(() => (waiting -= 1));
  return queue;
}

async function load(address) {
  if (!address) return;
  const answer = await window.trouble.load(slider, address);
  if (!answer) return stay();
  show(new DOMParser().parseFromString(answer.text, "text/html"));
  follow(answer.response.url);
}

// The slider goes back to the position that is still on show.
function stay() {
  pause();
  if (waiting === 1) slider.value = shownAt;
}

function show(page) {
  shownAt = page.getElementById("slider").value; // first, since any other page has none
  for (const id of ["main", "round", "log"]) {
    byId(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  // The controls stay where they are, so that the focus does too.
  for (const link of page.querySelectorAll("[data-follows]")) copy(link, "href", "aria-disabled");
  copy(page.getElementById("slider"), "aria-valuetext");
  if (waiting === 1) slider.value = shownAt;
  document.title = page.title;
  window.trouble.over(slider);
  const told = document.querySelectorAll("#prompt .prompt, .verdict");
  byId("voice").replaceChildren(...[...told].flatMap((part) => [...part.cloneNode(true).children]));
  byId("voice").querySelector("a")?.remove(); // or the Tab key would stop at a link out of sight
}

function copy(from, ...names) {
  for (const name of names) {
    if (from.hasAttribute(name)) byId(from.id).setAttribute(name, from.getAttribute(name));
    else byId(from.id).removeAttribute(name);
  }
}

function follow(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses a page that changes its address very often; a later step catches up.
  }
}

function step(id) {
  pause();
  go(() => byId(id).href);
}

function addressAt(position) {
  const query = new URLSearchParams(new FormData(slider.form));
  query.set("at", position);
  return `${slider.form.action}?${query}`;
}

function pause() {
  playing = null;
  autoplay.textContent = "Play";
}

async function play() {
  const run = (playing = Symbol());
  autoplay.textContent = "Pause";
  await go(() => byId("next-turn").href || addressAt(0));
  while (playing === run && byId("next-turn").href) {
    const delay = document.querySelector(".verdict") ? SHOWDOWN_MS : TURN_MS;
    await new Promise((resume) => setTimeout(resume, delay));
    if (playing === run) await go(() => byId("next-turn").href);
  }
  if (playing === run) pause();
}

autoplay.hidden = false;
autoplay.addEventListener("click", () => (playing ? pause() : play()));

slider.addEventListener("input", () => {
  const wanted = slider.value;
  pause();
  go(() => slider.value === wanted && addressAt(wanted));
});

for (const link of document.querySelectorAll(".step")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    step(link.id);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Home" || event.key === "End") {
    event.preventDefault();
    pause();
    if (!event.repeat) go(() => addressAt(event.key === "Home" ? 0 : slider.max));
    return;
  }
  const direction = KEYS[event.key];
  // A plain arrow on the slider is the slider's own, and moves it by one position.
  if (!direction || (event.target === slider && !event.shiftKey)) return;
  event.preventDefault();
  if (!(event.repeat && waiting)) step(`${direction}-${event.shiftKey ? "round" : "turn"}`);
});
