// Shows the result of a choice on the import page as soon as it is made.
const form = document.getElementById("pointing");
let changes = 0;
let sent = 0;

document.addEventListener("change", ({ target }) => {
  if (target.form !== form) return;
  changes += 1;
  htmx.trigger(form, "pointed");
});

form.addEventListener("htmx:beforeSend", () => {
  sent = changes;
  document.getElementById("reading").setAttribute("aria-busy", "true");
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (sent !== changes) return; // a later choice is on its way
  document.getElementById("reading").removeAttribute("aria-busy");
  const fresh = detail.successful && window.patching.parse(detail.xhr.responseText);
  if (fresh?.id !== "reading") return;
  window.patching.patch(fresh);
  form.reset(); // a list that was touched would otherwise ignore what the site now says
});
