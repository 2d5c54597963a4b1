// The lobby's lists are swapped whole, so keep the reader's place in them.
let focused = "";
document.addEventListener("htmx:wsBeforeMessage", () => {
  focused = document.activeElement.id;
});
document.addEventListener("htmx:wsAfterMessage", () => {
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
});

// A poll cannot know what is on show, and mostly brings the same again.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.innerHTML === detail.fragment.firstElementChild.innerHTML) {
    detail.shouldSwap = false;
  }
});

// A double click should open one table, not two.
const DOUBLE_CLICK_MS = 2000;
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < DOUBLE_CLICK_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});
