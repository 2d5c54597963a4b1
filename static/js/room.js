// Announces each person who comes to a waiting room: by a chime, in the tab's title, and aloud.
const NEWS_MS = 6000;
const title = document.title;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
const present = () => [...document.querySelectorAll("#room [data-arrival]")];
const keys = () => new Set(present().map((person) => person.dataset.arrival));
const seated = () => Boolean(document.querySelector("#room [data-seated]"));
let known = keys();
let wasSeated = seated();
let announced;
let fading;
let listedFor;

function restoreTitle() {
  document.title = title;
}

// The news stays in the title until it has had a chance to be seen.
function fadeOnceSeen() {
  clearTimeout(fading);
  if (!document.hidden && document.hasFocus()) fading = setTimeout(restoreTitle, NEWS_MS);
}

function announce(person) {
  announced = person.dataset.arrival;
  document.title = `${person.dataset.news} · ${title}`;
  fadeOnceSeen();
  tell("say", `${person.dataset.news}.`);
  if (!calm.matches) person.querySelector(".avatar").animate({ scale: [0, 1.25, 1] }, 450);
}

// Whom a host can invite depends on who has a seat.
function offerNames() {
  const panel = document.getElementById("by-name");
  const people = document.querySelector("#room [data-may-invite]")?.dataset.mayInvite;
  if (!panel || people === listedFor) return;
  listedFor = people;
  panel.hidden = !people;
  if (people) panel.querySelector("form").dispatchEvent(new Event("seats-changed"));
}

addEventListener("load", () => {
  offerNames();
  document.addEventListener("wire:after", offerNames);
});
document.addEventListener("wire:after", () => {
  // Sitting down shows who else is at the door, and they are not news.
  const newcomers = wasSeated ? present().filter((person) => !known.has(person.dataset.arrival)) : [];
  newcomers.forEach(announce);
  if (newcomers.length) tell("event", { kind: "arrival" });
  known = keys();
  wasSeated = seated();
  document.getElementById("talk").hidden = !wasSeated;
  if (!known.has(announced)) restoreTitle();
});
document.addEventListener("visibilitychange", fadeOnceSeen);
addEventListener("focus", fadeOnceSeen);
