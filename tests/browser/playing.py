"""What a person does at a table, in the words on its buttons."""

from playwright.sync_api import expect

PLAYABLE = "#stock:enabled, #hand button:enabled, #ready:enabled"


def button(page, name):
    return page.get_by_role("button", name=name)


def revision(page):
    return int(page.locator("#stamp").get_attribute("data-revision"))


def press(page, locator):
    """Press a button, twice if it asks, and wait for the table's answer.

    By keyboard, because the table ignores a quick second tap on one spot.
    """
    before = revision(page)
    expect(locator).to_be_enabled()
    locator.press("Enter")
    if page.locator("#knock.armed").count():
        page.keyboard.press("Enter")
    page.wait_for_selector(f"#stamp:not([data-revision='{before}'])", state="attached")


def open_table(host, *guests, preset="Quick"):
    """A waiting room by link, with everyone seated."""
    host.get_by_role("link", name="New table").click()
    host.get_by_role("radio", name=preset).check()
    button(host, "Open the table").click()
    address = host.get_by_label("Send them this link").input_value()
    for guest in guests:
        guest.goto(address)
        button(guest, "Take a seat").click()
        expect(host.locator("#room")).to_contain_text(guest.username)
    return address


def start(host, *guests):
    button(host, "Start the game").click()
    for page in (host, *guests):
        expect(page.locator("#hand .card").first).to_be_visible()
        page.wait_for_load_state()  # the cards show before the scripts have run


def next_move(page, knocking=True):
    """The button a hasty player would press now, if any."""
    wanted = ["#ready", "#hand button", "#stand", "#knock", "#stock"]
    for selector in wanted if knocking else ["#ready", "#hand button", "#stock"]:
        if (found := page.locator(f"{selector}:enabled")).count():
            return found.first
    return None


def play_to_the_end(*pages):
    for _ in range(2000):
        if pages[0].locator(".places").count():
            return
        for page in pages:
            if move := next_move(page):
                press(page, move)
    raise AssertionError("The game did not end.")


def two_at_a_table(person, **options):
    """Two people at the start of a round: the one to play, then the other."""
    pages = person("Rosa", **options), person("Walter", **options)
    open_table(*pages)
    start(*pages)
    while pages[0].locator(".verdict").count():  # someone was dealt 31
        for page in pages:
            press(page, page.locator("#ready"))
        for page in pages:
            expect(page.locator("#round")).not_to_have_text("Round 1")
    return pages if pages[0].locator(".your-turn").count() else pages[::-1]


def draw_and_throw(page):
    """A turn that leaves the hand as it was, so it cannot make 31."""
    press(page, page.locator("#stock"))
    press(page, page.locator("#card-4"))
