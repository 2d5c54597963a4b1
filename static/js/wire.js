// Keeps a live page in step with its table, and carries its buttons to the server.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("act");
  const STAMP = /^<i id="stamp" data-revision="(\d+)" data-stage="(\w+)"/;
  const TURNED_AWAY = [4401, 4403];
  let open = false;
  let focused = null;
  let noticeTimer;

  htmx.config.wsReconnectDelay = (tries) => Math.min(5000, 250 * 2 ** tries) * (1 - Math.random() / 2);

  function accepts(html) {
    const [, revision, stage] = STAMP.exec(html) ?? [];
    const shown = byId("stamp").dataset;
    if (stage !== shown.stage) location.reload();
    focused = document.activeElement;
    return stage === shown.stage && Number(revision) >= Number(shown.revision);
  }

  function swapped(html) {
    if (focused && !focused.isConnected) {
      const same = focused.id && byId(focused.id);
      (same && !same.disabled ? same : document.querySelector("[data-focus-home]")).focus({ preventScroll: true });
    }
    if (html.includes('<div id="notice"')) fadeNotice();
  }

  function fadeNotice() {
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => byId("notice").replaceChildren(), 5000);
  }

  async function post(command) {
    const body = new FormData(form);
    body.set("command", command);
    try {
      const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
      const html = await response.text();
      if (!accepts(html)) return;
      htmx.swap(form, html, { swapStyle: "none", settleDelay: 0 });
      swapped(html);
    } catch {
      byId("notice").innerHTML = "<p>No connection, so that did not count. Try again in a moment.</p>";
      fadeNotice();
    }
  }

  // htmx would only queue a tap while the socket is down.
  document.addEventListener("htmx:wsConfigSend", (event) => {
    const tap = event.detail.triggeringEvent;
    tap.preventDefault();
    event.detail.parameters = { command: tap.submitter.value };
    event.detail.headers = null;
    if (!open) {
      event.preventDefault();
      post(tap.submitter.value);
    }
  });
  document.addEventListener("htmx:wsBeforeMessage", (event) => accepts(event.detail.message) || event.preventDefault());
  document.addEventListener("htmx:wsAfterMessage", (event) => swapped(event.detail.message));
  document.addEventListener("htmx:wsOpen", () => {
    open = byId("connection").hidden = true;
  });
  document.addEventListener("htmx:wsClose", (event) => {
    open = byId("connection").hidden = false;
    if (TURNED_AWAY.includes(event.detail.event.code)) location.reload();
  });
})();
