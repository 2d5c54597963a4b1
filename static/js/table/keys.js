// Keyboard shortcuts. templates/games/table/page.html lists them for the player.
const { shortcuts, sounds } = document.getElementById("preferences").elements;
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
const press = (id) => () => document.querySelector(`#main:not([inert]) button#${id}`)?.click();

const KEYS = {
  d: press("stock"),
  t: press("pile"),
  1: press("card-1"),
  2: press("card-2"),
  3: press("card-3"),
  4: press("card-4"),
  k: press("knock"),
  s: press("stand"),
  r: press("ready"),
  "?": press("hint"),
  h: () => tell("ask", "hand"),
  w: () => tell("ask", "table"),
  m() {
    sounds.click();
    tell("say", sounds.checked ? "Sounds on." : "Sounds off.");
  },
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!shortcuts.checked || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const shortcut = KEYS[event.key?.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
