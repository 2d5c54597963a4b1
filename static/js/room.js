(() => {
  const byId = (id) => document.getElementById(id);

  // Everyone without a seat is sent the same room, so only this page knows that it had one.
  let seated = Boolean(byId("leave-table"));
  let leaving = false;
  byId("leave").addEventListener("submit", () => (leaving = true));
  document.addEventListener("wire:after", () => {
    const removed = seated && !leaving && byId("unseated");
    seated = Boolean(byId("leave-table"));
    if (seated) byId("removed").replaceChildren();
    if (!removed) return;
    // A public table does not take them back, and the server's page says so.
    if ("public" in byId("removed").dataset) return location.reload();
    byId("removed").innerHTML =
      '<p class="message warning">The host has removed you from this table, or you left it in another tab.</p>';
    byId("removed").scrollIntoView({ block: "nearest" });
  });
})();
