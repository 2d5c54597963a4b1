// Counts down to the time in #countdown, by the server's clock.
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
let stamp, ahead, due, warnAt, warned;

function tick() {
  const time = document.querySelector("#countdown time");
  if (!time) return;
  const left = Math.max(0, Math.ceil((Date.parse(time.dateTime) - Date.now() - ahead) / 1000));
  if (due !== time.dateTime) [due, warnAt, warned] = [time.dateTime, left > 20 ? 10 : 5, false];
  const short = time.dataset.kind === "turn" && left <= warnAt;
  const text = `${short ? "! " : ""}${left} s`;
  if (time.textContent !== text) time.textContent = text;
  time.classList.toggle("short", short);
  if (!short || warned || !left || !document.querySelector(".your-turn")) return;
  warned = true;
  tell("say", `${left} second${left === 1 ? "" : "s"} left.`);
  tell("event", { kind: "hurry" });
}

function synchronise() {
  const { now } = document.getElementById("stamp").dataset;
  if (now !== stamp) [stamp, ahead] = [now, now * 1000 - Date.now()];
  tick();
}

document.addEventListener("wire:after", synchronise);
synchronise();
setInterval(tick, 250);
