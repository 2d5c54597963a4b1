// When a tournament's table ends while it is open, counts down and goes back for the next round.
const SECONDS = 12;
const link = () => document.querySelector("#to-tournament[data-soon]");
const overAlready = Boolean(link()); // they came to look back at it
let left = SECONDS;

function count() {
  const way = link();
  if (!way) return;
  if (!left) return location.assign(way.href);
  const seconds = way.querySelector("span") ?? way.appendChild(document.createElement("span"));
  seconds.ariaHidden = "true";
  seconds.textContent = `\u00a0(${left--})`;
}

if (!overAlready) {
  const timer = setInterval(count, 1000);
  addEventListener("pagehide", () => clearInterval(timer));
}
