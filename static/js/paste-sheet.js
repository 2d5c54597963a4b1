// The server allows a form's text only 2.5 MB, so a longer paste travels as a file.
const LONG_PASTE = 500_000;

document.getElementById("sheet").addEventListener("formdata", ({ formData }) => {
  const text = formData.get("text");
  if (text.length < LONG_PASTE) return;
  const chosen = formData.get("file").name;
  formData.set("text", chosen ? text.slice(0, LONG_PASTE) : "");
  if (!chosen) formData.set("file", new File([text], "pasted.txt"));
});
