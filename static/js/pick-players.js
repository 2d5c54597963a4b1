// Finding a name among those to tick, and counting the ticks. With no script it is a plain list.
const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’.]/gu, "").toLowerCase();

for (const list of document.querySelectorAll(".pick")) {
  const rows = [...list.querySelectorAll(".picks label")];
  const search = list.querySelector(".find");
  const ticks = list.form.querySelector(".ticks");

  const count = () => {
    const ticked = list.querySelectorAll(":checked").length;
    ticks.textContent = ticked ? ticks.dataset.words.replace("#", ticked) : "";
  };
  list.addEventListener("change", count);
  count();

  if (!search) continue;
  search.hidden = false;
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => plain(row.textContent).includes(word));
    list.querySelector(".nobody").hidden = rows.some((row) => !row.hidden);
  });
  // The next name replaces the last, and Enter does not send a team that is half picked.
  search.addEventListener("focus", () => search.select());
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}
