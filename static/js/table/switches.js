// The side panel's preferences apply and save as soon as they change.
const form = document.getElementById("preferences");
const unsaved = document.getElementById("unsaved");
const flicked = new Set(); // only these are saved, so that another device's choices stay
let saving = Promise.resolve();

async function save() {
  const request = { method: "POST", body: new FormData(form), headers: { "HX-Request": "true" } };
  for (const name of flicked) request.body.append("only", name);
  const response = await fetch(form.action, request).catch(() => null);
  unsaved.hidden = response?.status === 204;
  if (!unsaved.hidden) document.dispatchEvent(new CustomEvent("table:say", { detail: unsaved.textContent }));
}

form.addEventListener("change", (event) => {
  flicked.add(event.target.name);
  document.body.classList.toggle("four-colours", form.elements.four_colours.checked);
  document.documentElement.classList.toggle("large-print", form.elements.large_print.checked);
  saving = saving.then(save); // in order, so that the last change is the one kept
});
