// Says so when a request that the page makes for itself fails, and leaves the page as it was.
// It hears htmx by itself. Other scripts use window.trouble. core/in_place.py is the other half.
(() => {
  const SIGN_IN = document.currentScript.dataset.signIn;
  const POLLS_MISSED = 3; // before it is worth saying
  const TYPED = "typed-before-signing-in";
  const SENTENCES = {
    save: {
      offline: "No answer from the site, so that may not have been saved. Check your connection and try again.",
      signedOut: "You are not signed in, so that was not saved.",
      stale: "This page had gone stale, so that was not saved. Try again now.",
      tooFast: "That was too many tries in a short time, so it was not saved. Wait a minute and try again.",
      refused: "That was not saved: it has gone, or is not open to you. Reload to see how things stand.",
      broken: "Something went wrong, so that may not have been saved. Try again in a moment.",
    },
    load: {
      offline: "No answer from the site, so that did not load. Check your connection and try again.",
      signedOut: "You are not signed in, so that did not load.",
      tooFast: "That was too many tries in a short time, so it did not load. Wait a minute and try again.",
      refused: "That did not load: it has gone, or is not open to you. Reload to see how things stand.",
      broken: "Something went wrong, so that did not load. Try again in a moment.",
    },
    poll: {
      signedOut: "You are not signed in, so this page may be out of date.",
      refused: "This page can no longer be kept up to date. Reload to see how things stand.",
      broken: "This page may be out of date. It will catch up when the site answers.",
    },
  };

  const failures = new Map(); // how many in a row, for each element that asked
  const typedIn = new Set();
  let notice = null;
  let sent = null; // the button whose form is on its way

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const here = () => location.pathname + location.search;

  function causeOf(status) {
    if (status >= 400 && status < 500) return { 401: "signedOut", 408: "offline", 429: "tooFast" }[status] ?? "refused";
    return status ? "broken" : "offline";
  }

  const inWords = (status, type) => [400, 404, 429].includes(status) && type?.startsWith("text/plain");

  function report(source, kind, cause, sentence) {
    const count = (failures.get(source)?.count ?? 0) + 1;
    let told = failures.get(source)?.told;
    const words = sentence || (SENTENCES[kind][cause] ?? SENTENCES[kind].broken);
    const worthSaying = kind !== "poll" || (told !== words && (count >= POLLS_MISSED || cause === "signedOut" || sentence));
    // News of a poll must not cover up a tap that was lost.
    if (worthSaying && (kind !== "poll" || notice?.dataset.kind !== "save")) {
      show(words, kind, cause);
      told = words;
    }
    failures.set(source, { count, told, kind });
    if (kind === "save") source.classList.add("not-saved");
  }

  function over(source) {
    if (!failures.delete(source)) return;
    source.classList.remove("not-saved");
    const others = [...failures].some(([other, { kind }]) => other.isConnected && kind === notice?.dataset.kind);
    if (!others) dismiss();
  }

  // A new element each time, so that a screen reader says it again.
  function show(words, kind, cause) {
    dismiss();
    const sentence = make("p", { textContent: words });
    sentence.setAttribute("role", "alert");
    notice = make("div", { id: "trouble" });
    notice.dataset.kind = kind;
    notice.append(sentence);
    if (cause === "signedOut") {
      const href = `${SIGN_IN}?next=${encodeURIComponent(here())}`;
      notice.append(make("a", { className: "button small primary", textContent: "Sign in", href, onclick: keepTyping }));
    }
    notice.append(make("button", { className: "button small", textContent: "Dismiss", onclick: dismiss }));
    document.body.prepend(notice);
  }

  function dismiss() {
    notice?.remove();
    notice = null;
  }

  function keepTyping() {
    const values = [...typedIn].filter((field) => field.isConnected).map((field) => [field.id, field.name, field.value]);
    sessionStorage.setItem(TYPED, JSON.stringify({ page: here(), values }));
  }

  function restoreTyping() {
    const kept = JSON.parse(sessionStorage.getItem(TYPED));
    if (kept?.page !== here()) return;
    sessionStorage.removeItem(TYPED);
    for (const [id, name, value] of kept.values) {
      const field = document.getElementById(id) ?? document.getElementsByName(name)[0];
      if (!field) continue;
      field.value = value;
      field.closest("details")?.setAttribute("open", "");
      typedIn.add(field);
    }
  }

  // Resolves to the response and its text, or to nothing once the failure has been reported.
  async function load(source, address, kind = "load") {
    try {
      const signal = AbortSignal.timeout(htmx.config.timeout);
      const response = await fetch(address, { headers: { "HX-Request": "true" }, signal });
      const text = await response.text();
      if (response.ok) return { response, text };
      const gone = response.status === 404 && inWords(response.status, response.headers.get("Content-Type"));
      report(source, kind, causeOf(response.status), gone && text);
    } catch {
      report(source, kind, "offline");
    }
  }

  function kindOf({ elt, verb }) {
    if (verb !== "get") return "save";
    return elt.getAttribute("hx-trigger")?.startsWith("every") ? "poll" : "load";
  }

  function answered({ detail }) {
    const { xhr, requestConfig } = detail;
    const fail = (cause, sentence) => {
      detail.shouldSwap = false;
      report(requestConfig.elt, kindOf(requestConfig), cause, sentence);
    };
    const token = xhr.getResponseHeader("X-CSRFToken");
    if (token) {
      for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
      fail("stale");
    } else if (!xhr.status || xhr.status >= 400) {
      fail(causeOf(xhr.status), inWords(xhr.status, xhr.getResponseHeader("Content-Type")) && xhr.responseText);
    } else if (/^\s*<(!doctype|html)/i.test(xhr.responseText)) {
      fail("broken"); // a whole page, such as a pub wifi's own, where a part was asked for
    } else over(requestConfig.elt);
  }

  for (const name of ["beforeSwap", "sendError", "timeout"]) {
    document.addEventListener(`htmx:${name}`, (event) => event.detail.requestConfig && answered(event));
  }
  document.addEventListener("input", ({ target }) => {
    if (!["password", "file", "checkbox", "radio", "range"].includes(target.type)) typedIn.add(target);
  });
  // A second tap would cancel the first one's answer, and meet an account that has just changed.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
    const button = event.submitter ?? event.target;
    if (sent?.button === button && Date.now() - sent.at < htmx.config.timeout) event.preventDefault();
    else sent = { button, at: Date.now() };
  });
  for (const name of ["pageshow", "input"]) {
    addEventListener(name, () => {
      sent = null;
    });
  }
  window.trouble = { load, report, over, keepTyping };
  restoreTyping();
})();
