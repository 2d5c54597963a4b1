// Copies a night's report, for pasting into a chat group.
(() => {
  const [text, fold, copy] = ["report", "report-fold", "copy-report"].map((id) => document.getElementById(id));
  if (!text) return;

  // The clipboard API exists only over https, and a site on the home wifi has none.
  function copyFromBox() {
    fold.open = true;
    text.select();
    return document.execCommand("copy");
  }

  copy.hidden = false;
  copy.addEventListener("click", async () => {
    const copied = await navigator.clipboard?.writeText(text.value).then(
      () => true,
      () => false,
    );
    copy.textContent = copied || copyFromBox() ? "Copied" : "Copy it from the box";
  });
})();
