// Offer only what can be done with the names ticked. Without this, every button shows.
const seating = document.getElementById("seating");
if (seating) {
  const offer = () => {
    const ticked = [...seating.querySelectorAll("[name=chairs]:checked")].map((box) => box.closest("[data-game]"));
    const game = ticked[0]?.dataset.game;
    const ticks = ticked.every((table) => table.dataset.game === game) ? Math.min(3, ticked.length) : 3;
    for (const control of seating.querySelectorAll("[data-ticks]")) {
      const table = control.closest("[data-game]");
      const elsewhere = table && (table.dataset.game !== game || table === ticked[0]);
      control.hidden = Boolean(elsewhere) || !control.dataset.ticks.split(" ").includes(String(ticks));
    }
    const number = document.getElementById("ticked-game");
    if (number) number.textContent = game ?? "";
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
