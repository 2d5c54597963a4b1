(() => {
  const [address, copy, share] = ["address", "copy", "share"].map((id) => document.getElementById(id));
  if (!address) return;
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
    navigator.share({ title: "Thirty-One", text: share.dataset.text, url: address.value }).catch(() => {});
  });
})();
