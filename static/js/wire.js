// Keeps a live page in step with its table, and carries its buttons to the server.
//
// Events on the document, for the rest of the page:
//   wire:tap    a button was pressed; detail.button. Cancel it to send nothing.
//   wire:sent   its command is on its way; detail.button
//   wire:before a frame is about to be swapped in
//   wire:after  it has been; or a refusal has been put in #notice
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("act");
  const STAMP = /^<i id="stamp" data-revision="(\d+)" data-release="([^"]+)" data-stage="(\w+)"(?: data-since="(\d+)")?/;
  const TURNED_AWAY = [4401, 4403];
  const TOO_MANY = 4429;
  const BUSY = 503;
  const SILENCE_MS = 8000; // a heartbeat is well overdue
  const HANDSHAKE_MS = 35000; // after a restart there may be a queue
  const POLL_MS = 1000;
  // Nobody hurries in a waiting room, and there a slip removes a player.
  const DOUBLE_TAP_MS = byId("stamp").dataset.stage === "room" ? 700 : 350;

  let socket = null;
  let open = false;
  let heardAt = Date.now();
  let polling = false;
  let pollsFailed = 0;
  let nextPollAt = 0;
  let socketsWork = false; // on this network
  let behindSince = null;
  let focused = null;
  let lastTap = { at: -Infinity };
  let unanswered = null; // a command sent down a socket that has said nothing since
  let noticeTimer;

  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`wire:${name}`, { detail, cancelable: true }));
  const ok = (status) => status >= 200 && status < 300;
  const jittered = (ms) => ms * (1 - Math.random() / 2);
  const silent = (ms = SILENCE_MS) => Date.now() - heardAt > ms;
  const showLost = (lost) => (byId("connection").hidden = !lost);

  htmx.config.wsReconnectDelay = (tries) => jittered(Math.min(5000, 250 * 2 ** tries));
  htmx.createWebSocket = (url) => {
    heardAt = Date.now();
    return (socket = new WebSocket(url));
  };

  // A dead socket may take minutes to report that it has closed, so say so on its behalf.
  function abandonSocket() {
    if (!socket) return;
    const dead = socket;
    const closed = dead.onclose;
    dead.onopen = dead.onclose = dead.onerror = null;
    dead.close();
    closed({ code: 1006 });
  }

  // A frame is the whole table, or what has changed since one revision.
  function accepts(html) {
    const [, revision, release, stage, since] = STAMP.exec(html) ?? [];
    const shown = byId("stamp").dataset;
    if (Number(revision) < Number(shown.revision)) {
      // One late frame is nothing. If they all stay behind, the site was restored from a backup.
      behindSince ??= Date.now();
      if (Date.now() - behindSince > 3000) location.reload();
      return false;
    }
    behindSince = null;
    if (stage !== shown.stage || release !== shown.release) {
      location.reload();
      return false;
    }
    if (since && since !== shown.revision) {
      if (revision !== shown.revision) abandonSocket();
      return false;
    }
    focused = document.activeElement;
    tell("before");
    return true;
  }

  function swapped(html) {
    if (focused && !focused.isConnected) {
      const same = focused.id && byId(focused.id);
      (same && !same.disabled ? same : document.querySelector("[data-focus-home]")).focus({ preventScroll: true });
    }
    if (html.includes('<div id="notice"')) fadeNotice();
    tell("after");
  }

  function fadeNotice() {
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => byId("notice").replaceChildren(), 5000);
  }

  function turnedAway() {
    window.trouble.keepTyping();
    // Another tab may be signing a guest in. An answer to the old cookie would wipe its new one.
    setTimeout(() => location.reload(), 1000);
  }

  // Resolves to the status, or 0 if the server did not answer.
  async function ask(url, options) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), 4000);
    try {
      const response = await fetch(url, { ...options, headers: { "HX-Request": "true" }, signal: giveUp.signal });
      if (response.redirected || [401, 403, 404].includes(response.status)) turnedAway();
      const html = response.status === 200 && (await response.text());
      if (html && accepts(html)) {
        htmx.swap(form, html, { swapStyle: "none", settleDelay: 0 });
        swapped(html);
      }
      return response.status;
    } catch {
      return 0;
    }
  }

  async function poll() {
    if (polling) return;
    polling = true;
    const status = await ask(`${byId("wire").dataset.poll}?revision=${byId("stamp").dataset.revision}`);
    polling = false;
    showLost(!ok(status) && !open);
    // Thousands of pages asking every second would keep a recovering server down.
    pollsFailed = ok(status) ? 0 : pollsFailed + 1;
    const rest = status === BUSY ? 30000 : Math.min(16000, 1000 * (2 ** pollsFailed - 1));
    nextPollAt = Date.now() + jittered(rest);
    // The server has no queue, so a socket that is still connecting is stuck.
    if (ok(status) && silent()) abandonSocket();
  }

  async function post(command) {
    const body = new FormData(form);
    body.set("command", command);
    if (ok(await ask(form.action, { method: "POST", body }))) return;
    notify("No connection, so that may not have counted. Try again in a moment.");
  }

  function notify(sentence) {
    byId("notice").innerHTML = `<p>${sentence}</p>`;
    fadeNotice();
    tell("after");
  }

  // Whatever has come under the finger since the first tap was not aimed at.
  function doubleTap({ target, clientX: x, clientY: y, timeStamp: at, detail: byPointer }) {
    const button = target.closest("button");
    if (!button?.form || !byPointer) return false;
    const near = Math.hypot(x - lastTap.x, y - lastTap.y) < 24;
    const repeat = near && at - lastTap.at < DOUBLE_TAP_MS;
    if (!repeat) lastTap = { x, y, at };
    return repeat;
  }
  document.addEventListener("click", (event) => doubleTap(event) && event.preventDefault(), true);

  document.addEventListener("htmx:wsConfigSend", (event) => {
    const submit = event.detail.triggeringEvent;
    const button = submit.submitter;
    submit.preventDefault();
    if (!tell("tap", { button })) return event.preventDefault();
    event.detail.parameters = { command: button.value };
    event.detail.headers = null;
    if (!open) {
      event.preventDefault(); // htmx would only queue it
      post(button.value);
    } else if (/^(move|ready):/.test(button.value)) unanswered = button.value;
    tell("sent", { button });
  });
  document.addEventListener("htmx:wsBeforeMessage", (event) => {
    heardAt = Date.now();
    unanswered = null;
    if (!accepts(event.detail.message)) event.preventDefault();
  });
  document.addEventListener("htmx:wsAfterMessage", (event) => swapped(event.detail.message));
  document.addEventListener("htmx:wsOpen", () => {
    open = socketsWork = true;
    pollsFailed = nextPollAt = 0;
    heardAt = Date.now();
    showLost(false);
  });
  document.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    if (open) showLost(true);
    socketsWork = open;
    open = false;
    socket = null;
    if (unanswered) post(unanswered); // it quotes its version, so it cannot count twice
    unanswered = null;
    if (TURNED_AWAY.includes(event.code)) turnedAway();
    else if (event.code === TOO_MANY) {
      notify("You have too many tabs of this site open, so this one may be slow. Close a few.");
      setTimeout(reconnect, HANDSHAKE_MS);
    }
    // htmx reconnects only after a failure, but a server may also end a socket politely.
    else if (![1006, 1011, 1012, 1013].includes(event.code)) setTimeout(reconnect, POLL_MS);
  });
  let reconnect;
  document.addEventListener("htmx:wsOpen", (event) => (reconnect = event.detail.socketWrapper.reconnect));

  function check() {
    if (silent(open ? SILENCE_MS : HANDSHAKE_MS)) abandonSocket();
    const soonBack = socketsWork && !silent();
    if (!open && !soonBack && Date.now() >= nextPollAt) poll();
  }
  setInterval(check, POLL_MS);

  // A sleeping phone drops its socket without a word, so look at once on waking.
  function wake() {
    if (document.hidden) return;
    check();
    poll();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
})();
