// On a result's form, each place is shown beside the name of whoever is said to have sat there.
function showWhoPlayed() {
  for (const seat of document.querySelectorAll("select[data-seat]")) {
    const place = seat.form.elements[seat.dataset.seat];
    const name = seat.form.querySelector(`[data-place="${place.id}"]`) ?? place.labels[0];
    const empty = seat.value === "nobody";
    name.querySelector(".avatar")?.toggleAttribute("hidden", Boolean(seat.value) && !empty);
    (name.querySelector("span") ?? name).textContent = (empty ? seat.options[0] : seat.selectedOptions[0]).text;
    name.classList.toggle("did-not-play", empty);
    name.disabled = empty;
    place.disabled = empty;
    if (empty) place.value = "";
    if (place.ariaLabel) place.ariaLabel = `Place of ${name.textContent}`;
  }
}
for (const name of ["change", "patched"]) document.addEventListener(name, showWhoPlayed);
window.addEventListener("pageshow", showWhoPlayed);
