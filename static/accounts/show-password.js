// A password is typed once at sign-up, so people need a way to check it.
for (const input of document.querySelectorAll("input[type=password]")) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button quiet small",
    textContent: "Show",
  });
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    button.textContent = shown ? "Hide" : "Show";
  };
  button.addEventListener("click", () => show(input.type === "password"));
  // Password managers only offer to save a field that is hidden.
  input.form.addEventListener("submit", () => show(false));
  input.parentElement.classList.add("has-reveal");
  input.after(button);
}
