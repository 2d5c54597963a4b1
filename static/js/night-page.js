// Keeps a night's page up to date. leagues/nights/live_page.py is the other half.
const { fetchAgain, parse, patch } = window.patching;

const RETRY_MS = 10_000;
const SILENCE_MS = 75_000; // the socket speaks at least once a minute
const page = document.getElementById("night");

let socket = null;
let heardAt = 0;
let stale = false;
let fetching = false;
let taps = 0; // requests of the page's own, begun or answered
let cardsMeanwhile = [];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function catchUp(spread = 0) {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    await pause(Math.random() * spread);
    while (stale) await fetchOnce();
  } finally {
    fetching = false;
  }
}

async function fetchOnce() {
  const [tapsBefore, began] = [taps, performance.now()];
  [stale, cardsMeanwhile] = [false, []];
  const fresh = await fetchAgain(page);
  if (!fresh) heardAt = 0; // so that it is tried again
  else if (taps !== tapsBefore) stale = true; // it may be older than what a tap has shown
  else for (const part of [fresh, ...cardsMeanwhile.map(parse)]) patch(part);
  await pause(3 * (performance.now() - began)); // a busy site is asked less often
}

function hear({ data }) {
  const { stamp, cards, spread } = JSON.parse(data);
  heardAt = Date.now();
  for (const card of cards) patch(parse(card));
  if (fetching) cardsMeanwhile.push(...cards);
  if (stamp !== page.dataset.stamp) catchUp(spread);
  else window.trouble.over(page);
}

// A socket's first frame has every card, so a new one mends whatever was missed.
function connect() {
  socket?.close();
  if (document.hidden) return;
  heardAt = Date.now();
  socket = new WebSocket(location.origin.replace("http", "ws") + page.dataset.socket);
  socket.onmessage = hear;
}

setInterval(() => {
  const cutOff = socket?.readyState !== WebSocket.OPEN || Date.now() - heardAt > SILENCE_MS;
  if (document.hidden || !cutOff) return;
  if (socket?.readyState !== WebSocket.CONNECTING) connect();
  catchUp();
}, RETRY_MS);

for (const name of ["htmx:beforeRequest", "htmx:beforeSwap"]) addEventListener(name, () => taps++);
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
connect();
