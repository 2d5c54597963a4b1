// A league table's page follows its table-mates, and keeps a finishing order that is half entered.
const { fetchAgain, patch } = window.patching;
const page = document.getElementById("league-table");

page.addEventListener("table-changed", async () => patch(await fetchAgain(page)));

// Otherwise the page would turn to the lives counter once a table-mate used it.
function stayWithTheOrder({ target }) {
  if (!target.closest(".order, .who-played")) return;
  const address = new URL(location);
  address.searchParams.set("way", "order");
  history.replaceState(null, "", address);
}
for (const name of ["click", "change"]) page.addEventListener(name, stayWithTheOrder);
