// Table talk: sending a line, showing each new one at its speaker's seat, and muting.
// Tells the page of each with a `table:say` event, whose detail is a sentence to speak.
(() => {
  const talk = document.getElementById("talk");
  if (!talk) return;
  const chat = document.getElementById("chat");
  const mutes = [...talk.querySelectorAll("[data-mute]")];
  const storeKey = `muted:${talk.dataset.game}`;
  const say = (sentence) => document.dispatchEvent(new CustomEvent("table:say", { detail: sentence }));
  const bubbles = new Map(); // the latest at each place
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
    element.style.top = `${box.top + 24}px`;
    setTimeout(() => element.remove(), 2500 + 40 * text.length);
  }

  function show() {
    const muted = mutes.filter((box) => box.checked).map((box) => box.dataset.mute);
    for (const line of chat.children) {
      line.hidden = muted.includes(line.dataset.seat);
      if (Number(line.dataset.number) <= newest) continue;
      newest = Number(line.dataset.number);
      if (line.hidden) continue;
      const seat = document.getElementById(`seat-${line.dataset.seat}`);
      bubble(line.lastElementChild.textContent, seat.offsetParent ? seat : document.getElementById("round"));
      say(line.textContent);
      chat.scrollTop = chat.scrollHeight;
    }
  }

  talk.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const body = new FormData(form);
    if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    if (response?.ok) {
      const box = form.querySelector("input[name=text]");
      if (box?.value === body.get("text")) box.value = "";
      return;
    }
    const refusal = response?.status === 400 ? await response.text() : "That was not sent. Try again.";
    bubble(refusal, form);
    say(refusal);
  });

  talk.addEventListener("change", () => {
    localStorage.setItem(storeKey, mutes.filter((box) => box.checked).map((box) => box.dataset.mute));
    show();
  });
  const remembered = (localStorage.getItem(storeKey) ?? "").split(",");
  for (const box of mutes) box.checked = remembered.includes(box.dataset.mute);
  document.addEventListener("wire:after", show);
  show();
  chat.scrollTop = chat.scrollHeight;
})();
