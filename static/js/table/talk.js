// Opens chat's tray on a phone, and shows what is said where it covers no card: a reaction on its
// sender's face, and words in the header.
const talk = document.getElementById("talk");
const opener = document.getElementById("open-talk");
const REACTION_MS = 3000;
const inSight = (element) => Boolean(element?.offsetParent);
let fading;

function open(wanted) {
  talk.classList.toggle("open", wanted);
  opener.setAttribute("aria-expanded", wanted);
  opener.classList.remove("unread");
  const chat = document.getElementById("chat");
  chat.scrollTop = chat.scrollHeight;
}

// On the seat's holder, which outlasts the frames that redraw the seat.
function react(holder, reaction) {
  const shown = `"${reaction}"`;
  holder.style.setProperty("--reaction", shown);
  setTimeout(() => {
    if (holder.style.getPropertyValue("--reaction") === shown) holder.style.removeProperty("--reaction");
  }, REACTION_MS);
}

function quote(line) {
  const said = document.getElementById("said");
  said.replaceChildren(line.cloneNode(true));
  opener.classList.add("unread");
  clearTimeout(fading);
  fading = setTimeout(() => said.replaceChildren(), 2500 + 40 * line.textContent.length);
}

function hear(event) {
  event.preventDefault();
  const line = event.detail;
  const words = line.lastElementChild.textContent;
  const mine = line.dataset.seat === document.getElementById("main").dataset.me;
  const holder = document.querySelector(mine ? ".own" : `#seat-${line.dataset.seat}`);
  const reaction = [...talk.querySelectorAll(".reactions button")].some(({ value }) => value === words);
  if (reaction && inSight(holder)) react(holder, words);
  else if (!inSight(talk)) quote(line);
}

if (talk) {
  opener.addEventListener("click", () => open(!talk.classList.contains("open")));
  for (const panelOpener of document.querySelectorAll("#more, #open-rules")) {
    panelOpener.addEventListener("click", () => talk.classList.contains("open") && open(false));
  }
  document.addEventListener("chat:line", hear);
  talk.addEventListener("submit", ({ target }) => target.closest("details")?.removeAttribute("open"));
  talk.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !inSight(opener)) return;
    open(false);
    opener.focus();
  });
}
