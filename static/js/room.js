(() => {
  const byId = (id) => document.getElementById(id);

  function offerInvitation(address, copy, share) {
    copy.hidden = false;
    copy.addEventListener("click", async () => {
      address.select();
      // The clipboard API exists only over https, and a site on the home wifi has none.
      const copied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
      copy.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it from the box";
    });
    share.hidden = !navigator.share;
    share.addEventListener("click", () => {
      // Closing the sheet without sending is reported as a failure.
      navigator.share({ title: "Thirty-One", text: "Come and play 31 with me.", url: address.value }).catch(() => {});
    });
  }
  if (byId("address")) offerInvitation(byId("address"), byId("copy"), byId("share"));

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
