// A tap shows at once, and a knock takes a second one.
const confirming = document.getElementById("preferences").elements.confirm_knock;
const DELIBERATE_MS = 400;
let armedAt = -Infinity;

function arm(button) {
  armedAt = performance.now();
  button.classList.add("armed");
  button.setAttribute("aria-label", "Knock: press again to confirm");
  document.dispatchEvent(new CustomEvent("table:say", { detail: "Press again to knock." }));
}

function disarm() {
  const button = document.querySelector("#knock.armed");
  button?.classList.remove("armed");
  button?.removeAttribute("aria-label");
}

document.addEventListener("wire:tap", (event) => {
  const { button } = event.detail;
  if (button.id !== "knock" || !confirming.checked || button.matches(".armed")) return;
  event.preventDefault();
  arm(button);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#knock.armed")) return disarm();
  const byPointer = event.detail > 0;
  if (byPointer && event.timeStamp - armedAt < DELIBERATE_MS) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") disarm();
  // A key held down is one press.
  if (event.repeat && event.key === "Enter" && event.target.form?.id === "act") event.preventDefault();
});

document.addEventListener("wire:sent", ({ detail: { button } }) => {
  disarm();
  button.classList.add("sent");
});
document.addEventListener("wire:after", () => {
  for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
});
