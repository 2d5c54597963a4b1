// "More" and "Rules" each lay a panel over the table.
const byId = (id) => document.getElementById(id);
const [more, side, cue, main] = ["more", "side", "cue", "main"].map(byId);
const OPENERS = new Map([more, byId("open-rules")].map((button) => [button, byId(button.getAttribute("aria-controls"))]));
const CUES = [[".your-turn", "Your turn"], ["#ready:enabled", "Ready?"], ["#im-back", "You are away"]];
const labels = new Map([...OPENERS.keys()].map((button) => [button, button.textContent]));
let opener = null; // of the panel that is open

function showCue() {
  const [, words] = CUES.find(([selector]) => main.querySelector(selector)) ?? [];
  const focused = document.activeElement === cue;
  cue.hidden = !opener || !words;
  if (words) cue.firstElementChild.textContent = words;
  if (focused && cue.hidden) opener?.focus();
}

function show(chosen) {
  opener = chosen;
  for (const [button, panel] of OPENERS) {
    panel.classList.toggle("open", button === opener);
    button.setAttribute("aria-expanded", button === opener);
    button.textContent = button === opener ? "Close" : labels.get(button);
  }
  document.body.classList.toggle("covered", Boolean(opener));
  main.inert = document.querySelector(".skip-link").inert = Boolean(opener);
  showCue();
}

function backToTable() {
  if (!opener) return;
  show(null);
  main.querySelector("[data-focus-home]").focus({ preventScroll: true });
}

for (const button of OPENERS.keys()) button.addEventListener("click", () => show(button === opener ? null : button));
cue.addEventListener("click", backToTable);
byId("open-talk")?.addEventListener("click", () => show(null));
// On a desktop the table shows round the rules, and a click there lands on the body.
document.addEventListener("click", ({ target }) => target === document.body && backToTable());
document.addEventListener("wire:sent", ({ detail: { button } }) => side.contains(button) && backToTable());
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !opener) return;
  opener.focus();
  show(null);
});
document.addEventListener("wire:after", () => {
  showCue();
  // Focus cannot go home to a covered table.
  if (opener && document.activeElement === document.body) OPENERS.get(opener).focus({ preventScroll: true });
});
// A wide screen has room for the side panel, and no Close button for it.
addEventListener("resize", () => opener && !opener.offsetParent && show(null));
