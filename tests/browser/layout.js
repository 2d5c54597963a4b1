// What is wrong with the table as it is laid out now, in sentences.
() => {
  const SLACK = 1.5, TOUCH = 43.5;
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) =>
    part.checkVisibility({ opacityProperty: true }) && part.getBoundingClientRect().width > 1);
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => part.id || `${part.closest("[id]")?.id} ${part.className || part.tagName}`;
  const within = (a, b) => a.left >= b.left - SLACK && a.right <= b.right + SLACK
    && a.top >= b.top - SLACK && a.bottom <= b.bottom + SLACK;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const parts = all(`.table-header > *, .seat, .piles > *, .verdict, .prompt > *, #offers button,
    #hand > *, .value, .own-lives, #actions > *, #hint`);
  parts.forEach((part, index) => {
    if (!within(box(part), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${name(part)} is off screen`);
    for (const other of parts.slice(index + 1)) {
      if (meet(box(part), box(other))) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  });
  for (const [inner, outer] of [[".seat, .piles, .verdict", ".felt"], [".seat :is(.card, .lives, small)", ".seat"]]) {
    for (const part of all(inner)) {
      if (!within(box(part), box(part.closest(outer)))) faults.push(`${name(part)} spills out`);
    }
  }
  for (const part of all("html, .verdict, .seat small, .prompt, #worth")) {
    const hidden = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
    if (hidden > 2) faults.push(`${name(part)} is clipped by ${hidden}`);
  }
  for (const target of all("body :is(button, a, summary):not(.skip-link)")) {
    if (Math.min(box(target).width, box(target).height) < TOUCH) faults.push(`${name(target)} is too small to tap`);
  }
  return faults;
}
