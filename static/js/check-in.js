// Finding a name on the check-in list. The list may come and go, as the night's page is live.
(() => {
  const DOUBLE_TAP_MS = 600;
  let lastTap = { id: "", at: 0 };

  const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’.]/gu, "").toLowerCase();

  function filter() {
    const search = document.getElementById("find-member");
    if (!search) return;
    const words = plain(search.value).split(/\s+/);
    const rows = [...document.querySelectorAll(".check-in li")];
    for (const row of rows) {
      const name = plain(row.querySelector("b").textContent);
      row.hidden = !words.every((word) => name.includes(word));
    }
    document.getElementById("nobody-found").hidden = rows.some((row) => !row.hidden);
  }

  document.addEventListener("input", ({ target }) => target.id === "find-member" && filter());
  document.addEventListener("patched", ({ target }) => target.id === "night" && filter());
  // The next name replaces the last.
  document.addEventListener("focusin", ({ target }) => target.id === "find-member" && target.select());

  // A second tap clears a mark, unless it is half of a double tap.
  document.addEventListener("click", (event) => {
    const button = event.target.closest(".check-in [name=way]");
    if (!button) return;
    const doubled = button.id === lastTap.id && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
    if (doubled && button.value === "clear") event.preventDefault();
    lastTap = { id: button.id, at: event.timeStamp };
  });

  // Warnings come and go above the list, which must stay under the thumb that is working down it.
  let listTop = null;
  const topOfList = () => document.querySelector("#check-in[open] .check-in")?.getBoundingClientRect().top;
  document.addEventListener("htmx:beforeSwap", () => {
    listTop = topOfList();
  });
  document.addEventListener("htmx:afterSwap", () => scrollBy({ top: topOfList() - listTop || 0, behavior: "instant" }));
  filter();
})();
