// Offer only what can be done with the names ticked. Without this, every button shows.
const seating = document.getElementById("seating");
if (seating) {
  const offer = () => {
    const ticks = Math.min(3, seating.querySelectorAll("[name=chairs]:checked").length);
    for (const control of seating.querySelectorAll("[data-ticks]")) {
      control.hidden = Number(control.dataset.ticks) !== ticks;
    }
  };
  seating.addEventListener("change", offer);
  // Enter on a tick box would press the form's first button, whichever that is.
  seating.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.name === "chairs") event.preventDefault();
  });
  offer();
}

const printButton = document.getElementById("print");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => window.print());
}
