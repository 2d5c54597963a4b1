// Renews the home page's own panels when the inbox changes, and when its tab is looked at again.
const home = document.querySelector("[data-renew]");
const source = document.querySelector(".hero");

async function renew() {
  if (document.hidden) return;
  const answer = await window.trouble.load(source, home.dataset.renew, "poll");
  if (!answer) return;
  window.trouble.over(source);
  htmx.swap(home, answer.text, { swapStyle: "none", settleDelay: 0 });
}

document.addEventListener("inbox:changed", renew);
document.addEventListener("visibilitychange", renew);
