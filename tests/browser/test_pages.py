"""The pages round the table, on small phones and in large print, with the longest names."""

import pytest

from accounts.validators import USERNAME_MAX_LENGTH
from tests.browser import scenes

pytestmark = pytest.mark.slow

PROFILE = f"/players/{'Pagesa'.ljust(USERNAME_MAX_LENGTH, 'm')}/"
FAULTS = """(large) => {
  document.documentElement.classList.toggle("large-print", large);
  const faults = [];
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  if (document.documentElement.scrollWidth > innerWidth) {
    const beyond = (part) => part.getBoundingClientRect().right > innerWidth;
    const parts = [...document.querySelectorAll("body *")].filter(beyond);
    faults.push(`the page scrolls sideways, for ${parts.at(-1)?.outerHTML.slice(0, 200)}`);
  }
  if (box(".menu-name").left < box(".brand span").right + 8) faults.push("the header is crowded");
  for (const part of document.querySelectorAll("body *")) {
    const words = [...part.childNodes].some((node) => node.data?.trim());
    if (!words || !part.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
    if (size < 14) faults.push(`${part.textContent} is set in ${size}px`);
  }
  for (const part of document.querySelectorAll(".who b, .bot-levels b, .people span, .lobby h1")) {
    for (const word of part.textContent.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(part.firstChild, word.index);
      range.setEnd(part.firstChild, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((line) => line.top));
      if (lines.size > 1) faults.push(`${word} is broken across lines`);
    }
  }
  return faults;
}"""


@pytest.fixture(scope="session")
def paths(server):
    return scenes.stage(server, "Pages", (4,), ("end",))


@pytest.fixture
def page(visitor, server, paths):
    return scenes.sign_in(visitor(), server, paths["cookie"])


def test_no_page_is_crowded_or_set_in_small_type(page, paths):
    found = []
    summary = f"{paths['4 end']}summary/"
    for path in "/", "/games/new/", "/history/", PROFILE, paths["room"], summary:
        page.goto(path)
        for width in 320, 375, 820:
            page.set_viewport_size({"width": width, "height": 640})
            for large in False, True:
                found += [(path, width, large, fault) for fault in page.evaluate(FAULTS, large)]
    assert found == []


def test_a_summary_on_a_phone_leads_with_play_again_above_an_even_pair(page, paths):
    page.goto(f"{paths['4 end']}summary/")
    buttons = page.locator(".band .button").all()
    again, replay, review, _keep = (each.bounding_box() for each in buttons)
    assert again["y"] < replay["y"] == review["y"]


def test_play_again_adds_no_line_to_a_game_in_a_phones_history(page):
    page.goto("/history/")
    row = page.locator(".played li").first
    assert row.bounding_box()["height"] == row.locator("a").bounding_box()["height"]
