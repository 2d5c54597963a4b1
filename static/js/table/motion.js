// Cards in flight are copies that no finger can hit, so the real ones never move or wait.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const air = one("#air");
const me = one("#main").dataset.me;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 320;
const MOST_FLIGHTS = 40;
let before = {};

const box = (selector) => one(selector)?.getBoundingClientRect();
const place = (seat) => box(seat === me ? "#hand" : `#seat-${seat}`);
const heap = (name) => box(`#${name} .card`) ?? before[name] ?? box("#centre");
const back = () => Object.assign(document.createElement("i"), { className: "card back" });
const at = ({ x, y, width, height }) => `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`;

function launch(element, frames, timing) {
  air.append(element);
  const flight = element.animate(frames, { easing: "ease-out", ...timing });
  flight.onfinish = flight.oncancel = () => element.remove();
}

function fly(card, from, to, delay = 0) {
  if (!from?.width || !to?.width || air.children.length > MOST_FLIGHTS) return;
  // What is wider than it is tall is a seat or a hand, where cards are smaller.
  const end = (spot) => ({ translate: at(spot), scale: spot.width < spot.height ? Math.min(1.3, spot.width / 64) : 0.6, opacity: 1 });
  launch(card, [end(from), end(to)], { duration: FLIGHT_MS, delay });
}

function turnOver(card, delay) {
  card?.animate({ scale: ["0 1", "1 1"] }, { duration: 160, delay, fill: "backwards" });
}

function deal() {
  const seats = all("[id^=seat-]:has(.back)").map((seat) => seat.id.slice("seat-".length));
  const gap = 450 / (3 * seats.length);
  [...seats, ...seats, ...seats].forEach((seat, n) => fly(back(), heap("stock"), place(seat), n * gap));
  all("#hand .card:not(.gap)").forEach((card, n) => turnOver(card, FLIGHT_MS + n * 130));
}

function draw(seat, fromPile) {
  const mine = seat === me && all("#hand .card:not(.gap)")[3];
  const card = (fromPile && before.top?.cloneNode(true)) || back();
  fly(card, heap(fromPile ? "pile" : "stock"), mine ? mine.getBoundingClientRect() : place(seat));
  if (mine) turnOver(mine, FLIGHT_MS - 120);
}

function discard({ kind, seat, entry, drawSeen }) {
  if (!drawSeen) draw(seat, kind === "pile");
  const delay = drawSeen ? 0 : FLIGHT_MS;
  const top = entry === one("#log li") ? one("#pile .card:not(.gap)") : null;
  fly(top?.cloneNode(true) ?? back(), (seat === me && before.thrown) || place(seat), heap("pile"), delay);
  top?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS - 20);
}

function reveal() {
  all(".seat .cards").forEach((hand, n) => [...hand.children].forEach((card, k) => turnOver(card, n * 60 + k * 70)));
}

document.addEventListener("wire:before", () => {
  before = { stock: box("#stock .card"), pile: box("#pile .card"), thrown: box("#hand .sent"), top: one("#pile .card:not(.gap)") };
});

document.addEventListener("table:event", ({ detail }) => {
  const { kind } = detail;
  if (document.hidden) return;
  if (calm.matches || one("#main").inert) return;
  if (kind === "deal") deal();
  if (kind === "drawing") draw(detail.seat, detail.fromPile);
  if (kind === "stock" || kind === "pile") discard(detail);
  if (kind === "showdown") reveal();
});
