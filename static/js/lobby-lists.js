// Keeps the lobby's lists, or the queue's page, fresh: by a socket, and by polling while that is not open.
(() => {
  const lists = document.getElementById("lists");
  const SIGNED_OUT = 4401;
  const TOO_MANY = 4429;
  const POLL_MS = 1000 * (lists.dataset.pollSeconds ?? 20);
  const SILENCE_MS = 50000; // two heartbeats are overdue

  let socket = null;
  let heardAt = 0;
  let tries = 0;
  let retry;

  const isOpen = () => socket.readyState === WebSocket.OPEN;

  function show(html) {
    const focused = document.activeElement.id;
    htmx.swap(lists, html, { swapStyle: "none", settleDelay: 0 });
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  // A socket's first frame has every list in full, so a new one mends whatever was missed.
  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    heardAt = Date.now();
    socket = new WebSocket(location.origin.replace("http", "ws") + lists.dataset.socket);
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      tries = 0;
      window.trouble.over(lists);
      document.dispatchEvent(new CustomEvent("socket:frame", { detail: data })); // for inbox.js
      if (data.trim()) show(data);
    };
    socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT) setTimeout(() => location.reload(), 1000); // as in wire.js
      const wait = code === TOO_MANY ? SILENCE_MS : Math.min(POLL_MS, 1000 * 2 ** tries);
      tries += 1;
      retry = setTimeout(connect, wait * (1 - Math.random() / 2));
    };
  }

  async function poll() {
    const answer = await window.trouble.load(lists, lists.dataset.poll, "poll");
    if (!answer) return;
    window.trouble.over(lists);
    if (answer.response.headers.has("HX-Refresh")) location.reload();
    // A socket's frames build on one another, so nothing may come between them.
    else if (!isOpen()) show(answer.text);
  }

  function check() {
    if (!isOpen() && !document.hidden) poll();
    if (Date.now() - heardAt > SILENCE_MS) connect();
  }

  // A sleeping phone drops its socket without a word.
  function wake() {
    if (document.hidden) return;
    connect();
    poll();
  }

  // A whole list is mostly the same as the one on show, and a swap would spoil a tap.
  lists.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.innerHTML === detail.fragment.firstElementChild.innerHTML) {
      detail.shouldSwap = false;
    }
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  setInterval(check, POLL_MS);
  connect();
})();
