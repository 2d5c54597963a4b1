// Table talk: sending a line, showing each new one at its speaker's seat, and muting.
// Tells the page of each with a `table:say` event, whose detail is a sentence to speak.
// A page that shows new lines its own way cancels `chat:line`, whose detail is the line.
(() => {
  const talk = document.getElementById("talk");
  if (!talk) return;
  const chat = document.getElementById("chat");
  const storeKey = `muted-by:${talk.dataset.me}`;
  const say = (sentence) => document.dispatchEvent(new CustomEvent("table:say", { detail: sentence }));
  const bubbles = new Map(); // the latest at each place
  const keys = new Map();
  let newest = Number(chat.lastElementChild?.dataset.number ?? 0);

  function bubble(text, at) {
    const element = Object.assign(document.createElement("p"), { className: "bubble", textContent: text });
    element.setAttribute("aria-hidden", "true");
    bubbles.get(at)?.remove();
    bubbles.set(at, element);
    document.body.append(element);
    const box = at.getBoundingClientRect();
    const left = box.left + (box.width - element.offsetWidth) / 2;
    element.style.left = `${Math.max(4, Math.min(left, innerWidth - element.offsetWidth - 4))}px`;
    const floor = innerHeight - parseFloat(getComputedStyle(element).getPropertyValue("--bar"));
    element.style.top = `${Math.max(4, Math.min(box.top, floor - 4) - element.offsetHeight)}px`;
    setTimeout(() => element.remove(), 2500 + 40 * text.length);
  }

  function show() {
    const mutes = [...talk.querySelectorAll("[data-mute]")]; // in a waiting room, people come and go
    for (const box of mutes) box.checked = remembered().has(box.dataset.person);
    const muted = mutes.filter((box) => box.checked).map((box) => box.dataset.mute);
    for (const line of chat.children) {
      line.hidden = muted.includes(line.dataset.seat);
      if (Number(line.dataset.number) <= newest) continue;
      newest = Number(line.dataset.number);
      if (line.hidden) continue;
      const seat = document.getElementById(`seat-${line.dataset.seat}`);
      const unclaimed = document.dispatchEvent(new CustomEvent("chat:line", { detail: line, cancelable: true }));
      if (unclaimed) bubble(line.textContent, seat);
      say(line.textContent);
      chat.scrollTop = chat.scrollHeight;
    }
  }

  talk.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const body = new FormData(form);
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    // The same words keep their key until they arrive, so that they are said only once.
    const words = body.get("phrase") ?? body.get("text");
    if (!keys.has(words)) keys.set(words, Math.random().toString(36));
    body.set("key", keys.get(words));
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    talk.querySelector(".unsent")?.remove();
    if (response?.ok) {
      keys.delete(words);
      const box = form.querySelector("input[name=text]");
      if (box?.value === body.get("text")) box.value = "";
      return;
    }
    const refusal = response?.headers.get("Content-Type")?.startsWith("text/plain") ? await response.text() : "That was not sent. Try again.";
    const note = Object.assign(document.createElement("p"), { className: "unsent", textContent: refusal });
    form.after(note);
    note.scrollIntoView({ block: "nearest" });
    say(refusal);
  });

  // By person, so that a mute holds at a rematch and at any other table.
  const remembered = () => new Set(localStorage.getItem(storeKey)?.match(/\d+/g));
  talk.addEventListener("change", ({ target: box }) => {
    if (!box.dataset.person) return;
    const people = remembered();
    if (box.checked) people.add(box.dataset.person);
    else people.delete(box.dataset.person);
    localStorage.setItem(storeKey, [...people]);
    show();
  });
  document.addEventListener("wire:after", show);
  show();
  chat.scrollTop = chat.scrollHeight;
})();
