// Brings part of a page up to date in place, so that typing, focus, scrolling and folds are kept.
(() => {
  const OURS = ["not-saved", "htmx-request"]; // classes that the server knows nothing of
  const servedOpen = new WeakSet(document.querySelectorAll("details[open]"));

  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  const named = (node) => (isElement(node) ? [...(node.matches("[id]") ? [node] : node.querySelectorAll("[id]"))] : []);
  const idOf = (element) => element.getAttribute("id"); // a form's `id` may be one of its fields

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content.firstElementChild;
  }

  // Does nothing if the page has no element with this one's id.
  function patch(fresh) {
    const old = fresh && document.getElementById(idOf(fresh));
    if (!old) return;
    update(old, fresh);
    htmx.process(old);
    old.dispatchEvent(new Event("patched", { bubbles: true }));
  }

  // This page as it is now, or nothing once the failure has been reported.
  async function fetchAgain(element) {
    const address = new URL(location);
    address.searchParams.set("part", "1");
    const answer = await window.trouble.load(element, address, "poll");
    const fresh = answer && parse(answer.text);
    if (!fresh || idOf(fresh) !== idOf(element)) return null;
    window.trouble.over(element);
    return fresh;
  }

  function update(old, fresh) {
    if (!isElement(old)) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.isEqualNode(fresh)) {
      updateAttributes(old, fresh);
      updateChildren(old, fresh);
    }
  }

  function updateAttributes(old, fresh) {
    for (const name of OURS) if (old.classList.contains(name)) fresh.classList.add(name);
    if (old.matches("details")) {
      // A fold opens when it newly needs attention, and only its reader closes it.
      const newlyOpen = fresh.open && !servedOpen.has(old);
      servedOpen[fresh.open ? "add" : "delete"](old);
      fresh.open = old.open || newlyOpen;
    }
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  function updateChildren(old, fresh) {
    const spare = new Set(old.childNodes);
    const children = [...fresh.childNodes];
    const twins = children.map((child) => claim(spare, twinById(child, old)));
    const anonymous = new Set([...spare].filter((each) => !named(each).length));
    for (const [at, child] of children.entries()) {
      if (!named(child).length) twins[at] = claim(spare, claim(anonymous, twinByKind(child, anonymous)));
    }
    for (const gone of spare) gone.remove();
    const steady = old.hasAttribute("data-steady"); // its rows must not move under a thumb
    let last = null;
    for (const [at, child] of children.entries()) {
      const node = twins[at] ?? child;
      const next = last ? last.nextSibling : old.firstChild;
      if (node === child || (node !== next && !steady)) place(node, next, old);
      if (node !== child) update(node, child);
      last = node;
    }
  }

  // Moving an element takes its focus and scrolling away, so what is in its way moves instead.
  function place(node, next, parent) {
    if (node.parentNode !== parent || !named(node).length) return parent.insertBefore(node, next);
    const between = [];
    for (let each = next; each !== node; each = each.nextSibling) between.push(each);
    node.after(...between);
  }

  const claim = (nodes, node) => (nodes.delete(node) ? node : null);

  // The child of `parent` that has the same id, or holds an element that has.
  function twinById(child, parent) {
    for (const each of named(child)) {
      let twin = document.getElementById(idOf(each));
      if (each !== child) while (twin && twin.parentNode !== parent) twin = twin.parentNode;
      if (twin?.parentNode === parent && twin.nodeName === child.nodeName) return twin;
    }
    return null;
  }

  function twinByKind(child, nodes) {
    for (const each of nodes) if (each.nodeName === child.nodeName) return each;
    return null;
  }

  window.patching = { fetchAgain, parse, patch };
})();
