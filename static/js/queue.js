// The queue's page: counts a call down, makes sure that it is noticed, and goes on to the table.
import "./table/sound.js";

const MISAIMED_MS = 500;
const lists = document.getElementById("lists");
const title = document.title;
const standing = () => document.getElementById("standing");
let state = standing().dataset.state;
let shown = null;
let shownAt = 0;
let calledAt = 0;

function countDown() {
  const seconds = standing().querySelector("[data-seconds]");
  if (seconds) seconds.textContent = Math.max(0, seconds.dataset.seconds - Math.floor((Date.now() - shownAt) / 1000));
}

function follow() {
  if (shown === standing()) return;
  shown = standing();
  shownAt = Date.now();
  const table = document.getElementById("queue-table");
  if (table) location.replace(table.href);
  const heading = shown.querySelector("h2").textContent;
  const called = shown.dataset.state === "called";
  document.title = called ? `${heading} · ${title}` : title;
  if (shown.dataset.state === state) return;
  state = shown.dataset.state;
  document.getElementById("queue-said").textContent = heading;
  if (!called) return;
  document.dispatchEvent(new CustomEvent("table:event", { detail: { kind: "arrival" } }));
  calledAt = Date.now();
  shown.querySelector(".primary").focus();
}

// A tap that was already on its way was not meant for the button that has just appeared.
document.getElementById("queue").addEventListener("submit", (event) => {
  if (Date.now() - calledAt < MISAIMED_MS) event.preventDefault();
});
// Nor was the second half of a double tap on Play now meant for this page.
lists.style.pointerEvents = "none";
setTimeout(() => lists.style.removeProperty("pointer-events"), MISAIMED_MS);

new MutationObserver(follow).observe(lists, { childList: true });
setInterval(countDown, 250);
follow();
