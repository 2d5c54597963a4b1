// Shows a notice as it arrives, and keeps the header's count. games/live/inbox.py is the other half.
// A page with a socket of its own passes on what that hears; any other opens one while it is in view.
const FRAME = /^<!--inbox (\S+) (\d+)-->$/;
const NOTHING = "0.0"; // the stamp of an inbox with nothing unread
const CHECK_MS = 15_000;
const SILENCE_MS = 50_000; // every socket speaks within 20 seconds
const TRUSTED_MS = 300_000;
const MISAIMED_MS = 500;

const box = document.getElementById("arrivals");
const list = document.getElementById("inbox-entries");
const carried = document.querySelector('#wire, #lists[data-socket]');
const memory = { said: 0, closed: [], ...JSON.parse(sessionStorage.getItem("inbox")) };

let stamp = box.dataset.stamp;
let shown = null;
let shownAt = 0;
let socket = null;
let heardAt = Date.now();
let asked = 0;
let soon = null;

const remember = (facts) => sessionStorage.setItem("inbox", JSON.stringify(Object.assign(memory, facts)));
const onThePage = (id) => document.querySelector(`[data-notice="${id}"]`);
const parse = (html) => new DOMParser().parseFromString(html, "text/html").body;

// Silent when it fails: the next check mends it, and the page has its own news of an outage.
async function load(address) {
  const mine = ++asked;
  try {
    const response = await fetch(address, { headers: { "HX-Request": "true" } });
    const text = await response.text();
    if (response.ok && mine === asked) return text;
  } catch {}
}

async function look(justOpened = false) {
  if (list) return document.hidden || renewList();
  const text = await load(box.dataset.poll);
  if (!text?.startsWith("{")) return;
  const inbox = JSON.parse(text);
  // The stamp counts only what is unread, and the page may list a notice that has been read.
  const mayBeStale = !justOpened && document.querySelector("[data-notice]");
  if (stamp !== inbox.stamp || mayBeStale) document.dispatchEvent(new Event("inbox:changed"));
  stamp = inbox.stamp;
  for (const tag of document.querySelectorAll("[data-unread]")) {
    tag.hidden = !inbox.badge;
    tag.firstElementChild.textContent = inbox.badge;
  }
  const open = inbox.arriving.filter(({ id }) => !memory.closed.includes(id) && !onThePage(id));
  remember({ quiet: open.length ? null : stamp, at: Date.now() });
  show(open.find(({ saidAt }) => saidAt !== location.pathname), justOpened);
}

async function renewList() {
  const fresh = parse((await load(location.pathname)) ?? "").querySelector("#inbox-entries");
  const links = (part) => [...part.querySelectorAll(".person a")].map((link) => link.outerHTML);
  if (!fresh || `${links(fresh)}` === `${links(list)}`) return;
  if (fresh.querySelector(".tag")) say(fresh.querySelector(".person a").textContent);
  list.replaceChildren(...fresh.children);
  shownAt = Date.now();
}

function show(notice, justOpened) {
  if (notice?.id === shown) return;
  shown = notice?.id;
  if (box.contains(document.activeElement)) document.querySelector("[data-focus-home], .inbox-link")?.focus();
  box.replaceChildren(...(notice ? parse(notice.html).children : []));
  box.hidden = !notice;
  if (!notice) return;
  shownAt = Date.now();
  const link = box.querySelector("a");
  const next = box.querySelector("[name=next]");
  if (next) next.value = location.pathname + location.search;
  const alreadyThere = link.pathname === location.pathname && (!next || carried?.id === "wire");
  if (justOpened && alreadyThere) putAway();
  else if (notice.id !== memory.said) {
    say(link.textContent);
    remember({ said: notice.id });
  }
}

function say(sentence) {
  const line = Object.assign(document.createElement("p"), { textContent: `New in your inbox: ${sentence}` });
  document.getElementById("arrivals-said").replaceChildren(line);
}

function markRead() {
  const form = box.querySelector(".put-away");
  remember({ closed: [...memory.closed.slice(-20), shown] });
  navigator.sendBeacon(form.action, new FormData(form));
}

function putAway() {
  markRead();
  show(undefined);
}

function hear(frame) {
  heardAt = Date.now();
  const [ours, theirs, spread] = FRAME.exec(frame) ?? [];
  const wait = Math.random() * spread; // so that a whole club does not ask at once
  if (ours && theirs !== stamp && !(soon?.at < Date.now() + wait)) {
    clearTimeout(soon?.timer);
    const timer = setTimeout(() => {
      soon = null;
      look();
    }, wait);
    soon = { timer, at: Date.now() + wait };
  }
  return ours;
}

function connect() {
  socket?.close();
  if (carried || document.hidden) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/inbox/`);
  socket.onmessage = ({ data }) => hear(data);
}

function check() {
  if (document.hidden) return;
  const cutOff = Date.now() - heardAt > SILENCE_MS;
  if (cutOff || socket?.readyState === WebSocket.CLOSED) connect();
  if (cutOff) heardAt = Date.now();
  if (cutOff || shown) look(); // what is on show may have gone stale
}

function wake() {
  connect();
  if (!document.hidden && (list || stamp !== NOTHING)) look();
}

// A finger that was already on its way was not aimed at what has just appeared under it.
for (const part of [box, list]) {
  part?.addEventListener("click", (event) => {
    if (event.detail && Date.now() - shownAt < MISAIMED_MS) event.preventDefault();
    else if (part === box && event.target.closest("a, .answers button")) markRead();
  });
}
box.addEventListener("submit", (event) => {
  if (!event.target.matches(".put-away")) return;
  event.preventDefault();
  putAway();
});
addEventListener(
  "htmx:wsBeforeMessage",
  (event) => {
    if (!hear(event.detail.message)) return;
    event.preventDefault();
    event.stopPropagation(); // wire.js would take it for the table
  },
  true,
);
document.addEventListener("socket:frame", ({ detail }) => hear(detail));
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pagehide", () => socket?.close());
setInterval(check, CHECK_MS);

document.querySelector("main.table")?.prepend(box);
connect();
if (stamp !== NOTHING && !(memory.quiet === stamp && Date.now() - memory.at < TRUSTED_MS)) look(true);
