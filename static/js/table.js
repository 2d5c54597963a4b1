// On a phone, "More" lays the log and the house rules over the table.
document.getElementById("more").addEventListener("click", (event) => {
  const open = document.getElementById("side").classList.toggle("open");
  event.currentTarget.setAttribute("aria-expanded", open);
  event.currentTarget.textContent = open ? "Close" : "More";
});
