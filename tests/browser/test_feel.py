"""How the table answers a finger, and what it shows and plays."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, draw_and_throw, press, revision, two_at_a_table

pytestmark = pytest.mark.slow

WATCH = """() => {
  window.flown = []; window.notes = 0;
  new MutationObserver((changes) => changes.forEach((change) =>
    change.addedNodes.forEach((node) => flown.push(node.className))
  )).observe(document.getElementById("air"), {childList: true});
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""
PLACES = "cards => cards.map((card) => [card.offsetLeft, card.offsetTop, card.offsetWidth])"
SET_CLOCK = """([kind, seconds]) => {
  const due = new Date(Date.now() + seconds * 1000).toISOString();
  document.getElementById("countdown").innerHTML = `<time data-kind="${kind}" datetime="${due}">`;
  document.dispatchEvent(new CustomEvent("wire:after"));
}"""


def places(page):
    return page.locator("#hand > *").evaluate_all(PLACES)


def test_a_double_tap_on_the_stock_draws_one_card_and_shifts_none(person):
    player, other = two_at_a_table(person)
    other.evaluate(WATCH)
    expect(player).to_have_title(re.compile("^Your turn"))
    before = places(player)

    player.locator("#stock").dblclick(delay=60)

    expect(button(player, re.compile("^Discard the"))).to_have_count(4)
    assert places(player) == before
    press(player, player.locator("#card-4"))
    expect(other).to_have_title(re.compile("^Your turn"))
    expect(player).not_to_have_title(re.compile("^Your turn"))
    assert places(player) == before
    assert [name == "card back" for name in other.evaluate("flown")] == [True, False]


def test_a_knock_takes_a_deliberate_second_tap_and_stays_in_sight(person):
    player, other = two_at_a_table(person, reduced_motion="reduce")
    other.evaluate(WATCH)
    draw_and_throw(player)
    draw_and_throw(other)
    knock = button(player, re.compile("^Knock"))

    knock.dblclick()
    expect(knock).to_have_accessible_name("Knock: press again to confirm")
    knock.click(delay=450)

    expect(other.locator("body")).to_have_class(re.compile("last-turns"))
    assert other.evaluate("flown") == ["banner knock"]  # with reduced motion no card flies
    press(other, other.locator("#stand"))
    expect(other.locator("body")).not_to_have_class(re.compile("last-turns"))


def test_a_tap_shows_before_the_answer_and_recovers_from_a_refusal(person):
    player, _ = two_at_a_table(person)
    stock = player.locator("#stock")
    stale = "(stock) => { stock.value = 'move:999:stock'; stock.click(); return stock.className; }"

    assert "sent" in stock.evaluate(stale)

    expect(player.locator("#voice")).to_contain_text(player.locator("#notice p").inner_text())
    expect(player.locator(".sent")).to_have_count(0)


def test_the_countdown_takes_no_room_and_warns_once(person):
    player, _ = two_at_a_table(person)
    before = player.locator("#hand").bounding_box()
    countdown = player.locator("#countdown")

    player.evaluate(SET_CLOCK, ["deal", 4])
    expect(countdown).to_have_text(re.compile(r"^\d s"))
    player.evaluate(SET_CLOCK, ["turn", 4])
    expect(countdown).to_have_text(re.compile("^! [0-2] s"))

    expect(player.locator("#voice p", has_text=re.compile("seconds? left"))).to_have_count(1)
    assert player.locator("#hand").bounding_box() == before


def test_switches_apply_at_once_and_are_remembered(person):
    player, other = two_at_a_table(person)
    player.evaluate(WATCH)
    button(player, "More").click()
    player.get_by_text("Settings", exact=True).click()
    player.get_by_label("Four-colour suits").check()
    expect(player.locator("body")).to_have_class(re.compile("four-colours"))
    player.keyboard.press("Escape")
    draw_and_throw(player)
    heard = player.evaluate("notes")

    with player.expect_response("**/preferences/"):
        player.keyboard.press("m")
    draw_and_throw(other)

    expect(player.locator(".your-turn")).to_be_visible()
    assert player.evaluate("notes") == heard > 0
    player.goto("/accounts/preferences/")
    expect(player.get_by_label("Play sounds")).not_to_be_checked()
    expect(player.get_by_label("Four-colour suits")).to_be_checked()


def test_a_panel_calls_you_back_to_your_turn_and_half_typed_chat_is_kept(person):
    player, other = two_at_a_table(person)
    button(other, "Chat").click()
    message = other.get_by_role("textbox", name="Message")
    message.press_sequentially("hmm, d1")

    draw_and_throw(player)

    expect(other.locator(".your-turn")).to_be_visible()
    expect(message).to_be_focused()
    before = revision(other)
    message.press("d")
    for name, panel in ("More", "#side"), ("Rules", "#rules"):
        button(other, name).click()
        expect(other.locator(panel)).to_be_visible()
        expect(other.locator("#main")).to_have_attribute("inert", "")
        button(other, re.compile("^Your turn")).click()
        expect(other.locator("#prompt")).to_be_focused()
        expect(other.locator(panel)).to_be_hidden()
    button(other, "Chat").click()
    expect(message).to_have_value("hmm, d1d")
    assert revision(other) == before
