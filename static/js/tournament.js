// Takes a player to their table, and counts down to what happens next. night-page.js renews the page.
const HOUR = 3600;
const page = document.getElementById("night");
let counting = { left: null, until: 0 };

// Once for each table, so that someone who comes back to look at the standings may stay.
function goToTable() {
  const link = page.querySelector("#your-table [data-ready]");
  if (!link || sessionStorage.getItem("taken-to") === link.href) return;
  sessionStorage.setItem("taken-to", link.href);
  location.assign(link.href);
}

// From the seconds that the server gave, since this device's clock may be wrong.
function count() {
  const time = page.querySelector("time[data-left]");
  if (!time) return;
  if (time.dataset.left !== counting.left) {
    counting = { left: time.dataset.left, until: Date.now() + 1000 * time.dataset.left };
  }
  const left = Math.round((counting.until - Date.now()) / 1000);
  if (left <= 0) time.textContent = "a moment";
  else if (left < HOUR) time.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  else if (left < 24 * HOUR) time.textContent = `${Math.floor(left / HOUR)} h ${Math.floor((left % HOUR) / 60)} min`;
}

// share-link.js showed these, and a patch hides them again.
function offerSharing() {
  for (const button of page.querySelectorAll(navigator.share ? "#copy, #share" : "#copy")) button.hidden = false;
}

function update() {
  offerSharing();
  goToTable();
  count();
}

page.addEventListener("patched", update);
setInterval(count, 1000);
update();
