document.getElementById("copy").addEventListener("click", async ({ currentTarget: button }) => {
  const address = document.getElementById("address");
  address.select();
  // The clipboard API exists only over https, and a site on the home wifi has none.
  if (navigator.clipboard) await navigator.clipboard.writeText(address.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
});
