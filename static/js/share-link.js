(() => {
  const [address, copy, share] = ["address", "copy", "share"].map((id) => document.getElementById(id));
  if (!address) return;
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    address.select();
    // The clipboard API exists only over https.
    const copied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
    copy.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it from the box";
  });
  share.hidden = !navigator.share;
  // Closing the sheet without sending is reported as a failure.
  share.addEventListener("click", () => navigator.share({ url: address.value }).catch(() => {}));
})();
