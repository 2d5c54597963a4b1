// Makes or uses a passkey for a form marked data-passkey="create" or "get", then sends the form.
// webauthnJSON is allauth's. The sentences are in the page, each marked with when to show it.
(() => {
  const { webauthnJSON } = window;
  const supported = webauthnJSON.supported();
  for (const part of document.querySelectorAll("[data-with-passkeys]")) part.hidden = !supported;
  for (const part of document.querySelectorAll("[data-without-passkeys]")) part.hidden = supported;

  const form = document.querySelector("form[data-passkey]");
  let busy = false;

  function say(problem) {
    for (const note of form.querySelectorAll("[data-problem]")) note.hidden = note.dataset.problem !== problem;
  }

  async function sign() {
    const options = { headers: { Accept: "application/json" }, redirect: "manual", signal: AbortSignal.timeout(10000) };
    const answer = await fetch(form.action, options).catch(() => null);
    // Something has changed since the page was drawn, and the page itself will say what.
    if (answer?.type === "opaqueredirect" || answer?.status === 401) return location.reload();
    if (!answer?.ok) return say(answer?.status === 429 ? "too-fast" : "offline");
    form.elements.credential.value = JSON.stringify(await webauthnJSON[form.dataset.passkey](await answer.json()));
    form.submit();
  }

  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    say(null);
    await sign().catch((error) => say(error.name === "InvalidStateError" ? "already" : "cancelled"));
    busy = false;
  });
})();
