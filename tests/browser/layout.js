// What is wrong with the table as it is laid out now, in sentences.
() => {
  const SLACK = 1.5, TOUCH = 43.5, LEAST_TYPE = 14;
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) =>
    part.checkVisibility({ opacityProperty: true }) && part.getBoundingClientRect().width > 1);
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => part.id || `${part.closest("[id]")?.id} ${part.className || part.tagName}`;
  const within = (a, b) => a.left >= b.left - SLACK && a.right <= b.right + SLACK
    && a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const apart = (parts, boxOf = box) => parts.forEach((part, index) => {
    for (const other of parts.slice(index + 1)) {
      if (meet(boxOf(part), boxOf(other))) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  });

  // What has scrolled out of its own area covers nothing.
  function inSight(part) {
    const area = part.parentElement.closest(".seats, .end");
    if (!area || !box(area).height) return box(part);
    const top = Math.max(box(part).top, box(area).top), bottom = Math.min(box(part).bottom, box(area).bottom);
    return new DOMRect(box(part).left, Math.min(top, bottom), box(part).width, Math.max(0, bottom - top));
  }

  const parts = all(`.table-header :is(h1, #round), .table-header > :is(a, button), .seat, .piles > *, .verdict, .prompt > *,
    #offers button, #hand > *, .value, .own-lives, #actions > *, #hint, #talk, .transport,
    .champion, .deciding figure, .why, .places`);
  apart(parts, inSight);
  for (const part of parts) {
    if (!within(inSight(part), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${name(part)} is off screen`);
  }
  for (const seat of all(".seat")) apart(all(`#${seat.parentElement.id} .seat > :not(.dealer)`));
  const HOLDERS = [[".seat, .verdict", ".felt"], [".piles :is(.card, span)", "#centre"], [".seat :is(.avatar, strong, .card, .points, .lives, small)", ".seat"]];
  for (const [inner, outer] of HOLDERS) {
    for (const part of all(inner)) {
      if (!within(outer === ".felt" ? inSight(part) : box(part), box(part.closest(outer)))) faults.push(`${name(part)} spills out`);
    }
  }
  for (const part of all(".deciding figure")) {
    if (!within(box(part), box(part.closest(".end")))) faults.push("a deciding hand is out of sight");
  }
  for (const part of all("html, .seat small, .prompt, #worth, #round")) {
    const hidden = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
    if (hidden > 2) faults.push(`${name(part)} is clipped by ${hidden}`);
  }
  for (const part of all(".seats, .verdict, .me")) {
    if (part.scrollHeight - part.clientHeight > 2) faults.push(`${part.className} scrolls`);
  }
  for (const seat of all(".seat")) {
    const needed = seat.matches(".open") ? [".avatar", ".lives", ".card", ".points"] : [".avatar", ".lives"];
    for (const part of needed) if (!seat.querySelector(part).checkVisibility()) faults.push(`${name(seat)} hides ${part}`);
  }
  for (const target of all("body :is(button, a, summary):not(.skip-link)")) {
    if (Math.min(box(target).width, box(target).height) < TOUCH) faults.push(`${name(target)} is too small to tap`);
  }
  for (const part of all("body *")) {
    const words = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (words && size < LEAST_TYPE) faults.push(`${name(part)} is set in ${size}px`);
  }
  return faults;
}
