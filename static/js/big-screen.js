// Nobody can scroll a television. Each half gets the largest type that fits, and what is too
// long even in small type turns its pages by the clock, so that an update does not restart it.
const SMALLEST_VH = 2;
const LARGEST_VH = 6;
const PAGE_MS = 10_000;
const wide = matchMedia("(min-width: 800px)");
const halves = () => document.querySelectorAll(".board-flow");

function overflows(half) {
  const width = Math.max(half.scrollWidth, parseFloat(getComputedStyle(half).columnWidth));
  return width > half.clientWidth + 1 || half.scrollHeight > half.clientHeight + 1;
}

function fit(half) {
  let [fits, tooLarge] = [SMALLEST_VH, LARGEST_VH];
  while (tooLarge - fits > 0.05) {
    const size = (fits + tooLarge) / 2;
    half.style.fontSize = `${size}vh`;
    if (overflows(half)) tooLarge = size;
    else fits = size;
  }
  half.style.fontSize = `${fits}vh`;
}

function turnPages() {
  for (const half of halves()) {
    const step = half.clientWidth + parseFloat(getComputedStyle(half).columnGap);
    const pages = Math.ceil(half.scrollWidth / step);
    const page = Math.floor(Date.now() / PAGE_MS) % pages;
    half.scrollLeft = page * step;
    half.parentElement.querySelector(".board-page").textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
  }
}

function layOut() {
  document.body.classList.toggle("fitted", wide.matches);
  for (const half of halves()) {
    if (wide.matches) fit(half);
    else half.style.fontSize = "";
  }
  turnPages();
}

for (const event of ["resize", "htmx:oobAfterSwap", "htmx:afterSettle"]) addEventListener(event, layOut);
setInterval(turnPages, 1000);
layOut();
