// A name in the standings opens its explanation under its row. With no script it is a link.
for (const link of document.querySelectorAll(".ranking .player a")) {
  link.setAttribute("aria-expanded", "false");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".ranking .player a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const row = link.closest("tr");
  const wasOpen = link.getAttribute("aria-expanded") === "true";
  link.setAttribute("aria-expanded", !wasOpen);
  if (wasOpen) {
    row.nextElementSibling.remove();
    return;
  }
  const cell = row.parentElement.insertRow(row.sectionRowIndex + 1).insertCell();
  cell.className = "why";
  cell.colSpan = row.cells.length;
  // trouble.js reports a failure.
  htmx.ajax("GET", link.href, { source: link, target: cell }).catch(() => {});
});
