// Compares each frame with the last, and tells the page once of each thing that has happened:
//   table:say    a sentence to speak
//   table:event  detail.kind is a log entry's event, "drawing" or "turn"; detail.seat is whose
// A `table:ask` event for "hand" or "table" has that spoken again.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
const say = (sentence) => sentence && tell("say", sentence);
const me = one("#main").dataset.me;
const title = document.title;
const told = new Set(all("#log li").map((entry) => entry.dataset.key));
let last = { hand: [], notices: [], round: "" };

// Cards and chips are pictures with names.
function words(element) {
  if (!element) return "";
  const copy = element.cloneNode(true);
  for (const picture of copy.querySelectorAll("[role=img]")) picture.replaceWith(picture.getAttribute("aria-label"));
  return copy.textContent.replace(/\s+/g, " ").trim();
}

const cardsInHand = () => all("#hand .card[aria-label]").map((card) => card.getAttribute("aria-label"));
const sentence = (text) => text && (/[.!?]$/.test(text) ? text : `${text}.`);
const prompt = () => `${sentence(words(one(".prompt > b")))} ${words(one(".prompt small"))}`.trim();

function hand() {
  const cards = cardsInHand();
  if (!cards.length) return "";
  const worth = words(one("#worth .value"));
  return `Your hand: ${cards.join(", ")}.${worth && ` Worth ${worth}.`}`;
}

function table() {
  const top = one("#pile [role=img]")?.getAttribute("aria-label");
  const lives = all(".seat .lives").map((chips) => {
    const name = chips.closest(".seat").querySelector("strong").textContent;
    return `${name}: ${chips.getAttribute("aria-label") ?? chips.textContent}.`;
  });
  return [prompt(), top ? `On the pile: the ${top}.` : "", ...lives].join(" ");
}

function look() {
  const entries = all("#log li").reverse();
  const newest = entries.at(-1)?.dataset.key;
  const drawer = all(".seat.playing").find((seat) => seat.querySelectorAll(".back").length > 3);
  const yours = Boolean(one(".your-turn"));
  return {
    entries,
    round: entries[0]?.dataset.key,
    hand: cardsInHand(),
    notices: all("#news p, #offers button").map((notice) => notice.dataset.key ?? notice.id),
    turn: yours ? newest : null,
    drawing: drawer ? newest : null,
    drawer,
    step: yours ? `${newest} ${cardsInHand().length}` : null,
  };
}

function outcome({ dataset }) {
  if (!dataset.lost) return {};
  const [lost, holders] = [dataset.lost, dataset.thirtyOne].map((list) => JSON.parse(list));
  return { lost, holders, myLoss: lost[me], thirtyOne: holders.length > 0 };
}

function tellLog(now) {
  const fresh = now.entries.filter((entry) => !told.has(entry.dataset.key));
  for (const [at, entry] of fresh.entries()) {
    const { key, event: kind, seat } = entry.dataset;
    told.add(key);
    say(words(entry));
    tell("event", { kind, seat, entry, drawSeen: at === 0 && Boolean(last.drawing), ...outcome(entry) });
  }
  return fresh.map((entry) => entry.dataset.event);
}

function tellHand(now) {
  if (now.round === last.round && now.hand.length === 4 && last.hand.length === 3) {
    say(`You drew the ${now.hand.find((card) => !last.hand.includes(card)) ?? now.hand.at(-1)}. ${hand()}`);
  } else if (now.round !== last.round || String(now.hand) !== String(last.hand)) say(hand());
}

function tellNotices(now) {
  for (const notice of all("#news p, #offers button")) {
    if (!last.notices.includes(notice.dataset.key ?? notice.id)) say(sentence(words(notice)));
  }
  const resumed = last.notices.includes("paused") && !now.notices.includes("paused");
  if (resumed) say("The game goes on.");
}

function compare() {
  const now = look();
  const kinds = tellLog(now);
  if (now.drawing && now.drawing !== last.drawing && last.round) {
    const seat = now.drawer.closest("[id^=seat-]").id.slice("seat-".length);
    tell("event", { kind: "drawing", seat, fromPile: Boolean(now.drawer.querySelector(".pip")) });
  }
  tellHand(now);
  tellNotices(now);
  const over = kinds.includes("showdown") || kinds.includes("end");
  if (now.step ? now.step !== last.step : over || !last.round) say(prompt());
  if (now.turn && now.turn !== last.turn) tell("event", { kind: "turn", seat: me });

  document.title = now.turn ? `Your turn · ${title}` : one("#ready:enabled") ? `Ready? · ${title}` : title;
  const knocked = one("#log [data-event=knock]") && !one("#log :is([data-event=showdown], [data-event=end])");
  document.body.classList.toggle("last-turns", Boolean(knocked));
  last = now;
}

document.addEventListener("wire:after", compare);
document.addEventListener("table:ask", ({ detail }) => say(detail === "hand" ? hand() || "You hold no cards." : table()));
document.addEventListener("DOMContentLoaded", () => {
  // The first deal arrives with the page.
  if (told.size === 1) told.clear();
  compare();
});
