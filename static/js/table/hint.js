// A hint lies over the prompt until the position it was given for has gone.
const advice = document.getElementById("advice");
const position = () => document.getElementById("hint")?.dataset.url;
const UNANSWERED = { why: "No connection, so there is no hint. Try again in a moment." };
let askedAbout, asking;

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("#hint") || asking) return;
  [askedAbout, asking] = [position(), true];
  const answer = fetch(askedAbout, { signal: AbortSignal.timeout(4000) }).then((response) => response.json());
  const { move = "", why, caveat = "" } = await answer.catch(() => UNANSWERED);
  asking = false;
  if (position() !== askedAbout) return;
  const part = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  advice.replaceChildren(part("b", move), ` ${why} `, part("i", caveat));
  document.dispatchEvent(new CustomEvent("table:say", { detail: advice.textContent.trim() }));
});

document.addEventListener("wire:after", () => position() === askedAbout || advice.replaceChildren());
