// On a phone, "More" lays the side panel over the table.
const [more, side, cue, main] = ["more", "side", "cue", "main"].map((id) => document.getElementById(id));
const CUES = [[".your-turn", "Your turn"], ["#ready:enabled", "Ready?"], ["#im-back", "You are away"]];
const isOpen = () => side.classList.contains("open");

function showCue() {
  const [, words] = CUES.find(([selector]) => main.querySelector(selector)) ?? [];
  const focused = document.activeElement === cue;
  cue.hidden = !isOpen() || !words;
  if (words) cue.firstElementChild.textContent = words;
  if (focused && cue.hidden) more.focus();
}

function show(open) {
  side.classList.toggle("open", open);
  more.setAttribute("aria-expanded", open);
  more.textContent = open ? "Close" : "More";
  main.inert = document.querySelector(".skip-link").inert = open;
  showCue();
}

function backToTable() {
  if (!isOpen()) return;
  show(false);
  main.querySelector("[data-focus-home]").focus({ preventScroll: true });
}

more.addEventListener("click", () => show(!isOpen()));
cue.addEventListener("click", backToTable);
side.addEventListener("submit", ({ target }) => target.matches(".phrases, .reactions") && backToTable());
document.addEventListener("wire:sent", ({ detail: { button } }) => side.contains(button) && backToTable());
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isOpen()) return;
  show(false);
  more.focus();
});
document.addEventListener("wire:after", () => {
  showCue();
  // Focus cannot go home to a covered table.
  if (isOpen() && document.activeElement === document.body) side.focus({ preventScroll: true });
});
// A wide screen has room for both, and no Close button.
addEventListener("resize", () => more.offsetParent || show(false));
