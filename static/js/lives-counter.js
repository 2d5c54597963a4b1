// The lives counter, at a league table or on its own.
(() => {
  const KEY = "lives-counter";
  const game = document.getElementById("counted-game");
  const offer = document.getElementById("carry-on");

  function remember() {
    if ("over" in game.dataset) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, JSON.stringify({ query: game.dataset.query, words: game.dataset.words }));
  }

  function offerToCarryOn() {
    const kept = JSON.parse(localStorage.getItem(KEY));
    offer.hidden = !kept;
    if (!kept) return;
    offer.querySelector("p").textContent = kept.words;
    offer.querySelector("a").search = kept.query;
  }

  addEventListener("pageshow", ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (cameBack) for (const box of document.querySelectorAll(".taps input")) box.checked = false;
    // Going back through the rounds must not lose the latest.
    if (game && !cameBack) remember();
    if (offer) offerToCarryOn();
  });
})();
