// Tapping a name gives it the next place, and tapping it again takes the place back.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-place]");
  if (!button) return;
  const select = document.getElementById(button.dataset.place);
  const places = [...button.form.querySelectorAll(".order select, .added input")];
  const taken = places.filter((each) => each.value).map((each) => Number(each.value));
  let next = 1;
  // Two players tied for second use up third place too.
  for (const place of taken.sort((a, b) => a - b)) if (place <= next) next += 1;
  select.value = select.value ? "" : String(next);
});

// Only one player knocks in a round.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "knocker") return;
  for (const box of target.form.querySelectorAll("[name=knocker]")) if (box !== target) box.checked = false;
});

// A double tap sends once.
const DOUBLE_TAP_MS = 1000;
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
