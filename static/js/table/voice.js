// The page's one live region. Anything to be spoken arrives as a `table:say` event.
const voice = document.getElementById("voice");
const notice = document.getElementById("notice");
const connection = document.getElementById("connection");
const KEPT_LINES = 30;
// Screen readers pass over what a live region gains while the page is still arriving.
const settled = new Promise((resolve) => setTimeout(resolve, 400));

async function say(sentence) {
  if (!sentence) return;
  await settled;
  voice.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (voice.children.length > KEPT_LINES) voice.firstElementChild.remove();
}

document.addEventListener("table:say", ({ detail }) => say(detail));
new MutationObserver(() => say(notice.textContent)).observe(notice, { childList: true });

let lost = false;
new MutationObserver(() => {
  if (lost === !connection.hidden) return;
  lost = !lost;
  say(lost ? connection.textContent : "Connected again.");
}).observe(connection, { attributeFilter: ["hidden"] });
