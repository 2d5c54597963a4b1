"""Pages that follow the evening without losing what their reader was doing."""

import pytest
from playwright.sync_api import expect

from tests.browser.nights import open_as, stage
from tests.browser.test_season import check_in, follow, tap

NAMES = ["Olive", "Ann", "Bob", "Zoë O’Dell", *(f"Guest {n}" for n in range(20))]


@pytest.fixture
def arrive(visitor, server):
    def at(night, who, path="night"):
        return open_as(visitor(), server, night["cookies"][who], night[path])

    return at


def mark(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.slow
def test_two_organisers_and_a_player_follow_a_night(server, arrive):
    night = stage(server, NAMES)
    door, desk, player = arrive(night, 0), arrive(night, 0), arrive(night, 1)
    desk.get_by_label("Someone new").fill("Half a na")
    desk.get_by_label("Find a member").fill("zoe odell")
    expect(desk.locator(".check-in li:visible")).to_have_count(1)

    check_in(door, "Zoë O’Dell", "Ann", "Guest 0")
    door.evaluate("scrollTo(0, 0)")
    expect(mark(door, "Draw the tables")).to_be_in_viewport(ratio=1)
    expect(mark(desk, "Zoë O’Dell: room")).to_have_attribute("aria-pressed", "true")
    expect(desk.get_by_text("3 checked in.")).to_be_visible()
    mark(door, "Bob: room").dblclick(delay=80)
    expect(desk.get_by_text("4 checked in.")).to_be_visible()
    tap(door, "Guest 0: room")
    expect(mark(door, "Guest 0: room")).to_have_attribute("aria-pressed", "false")

    tap(door, "Draw the tables")
    expect(desk.get_by_role("link", name="Review and publish")).to_be_visible()
    tap(door, "Publish")
    expect(player.get_by_role("heading", name="Your table")).to_be_visible()
    expect(desk.locator(".table-card li")).to_have_count(3)
    expect(desk.get_by_label("Someone new")).to_have_value("Half a na")
    expect(desk.get_by_label("Find a member")).to_be_focused()
    expect(desk.locator(".check-in li:visible")).to_have_count(1)
    expect(player.locator(".check-in")).to_have_count(0)

    follow(door, "Table 1")
    tap(door, "Bob", "Ann", "Zoë O’Dell", "Send the result")
    for page in desk, player:
        expect(page.locator(".table-card")).to_contain_text("1st Bob")


@pytest.mark.slow
def test_a_half_entered_order_outlasts_a_table_mates(server, arrive):
    night = stage(server, NAMES[:3], table=True)
    ann, bob = arrive(night, 1, "table"), arrive(night, 2, "table")
    tap(ann, "Bob", "Ann")
    follow(bob, "Keep score with the lives counter")
    bob.get_by_role("group", name="Olive").get_by_label("Lowest").check()
    tap(bob, "Score the round")
    bob.goto(night["table"] + "?way=order")
    tap(bob, "Bob", "Ann", "Olive", "Send the result")
    expect(ann.get_by_role("heading", name="Bob’s entry")).to_be_visible()
    expect(ann.get_by_label("Place of Ann")).to_have_value("2")
    expect(mark(ann, "Ann")).to_be_focused()
    tap(ann, "Olive", "Send the result")
    expect(ann.locator("main .tag")).to_have_text("Finished")


@pytest.mark.slow
def test_the_lives_counter_forgets_ticks_and_remembers_the_game(visitor):
    page = visitor()
    page.goto("/lives/")
    expect(page.get_by_role("link", name="Carry on counting")).to_be_hidden()
    page.get_by_label("Who is playing?").fill("Ann\n<b>Bob")
    tap(page, "Start counting")

    def lose(rounds):
        for number in rounds:
            expect(page.get_by_role("heading", name=f"Round {number}")).to_be_visible()
            page.get_by_role("group", name="Ann").get_by_label("Lowest").check()
            with page.expect_navigation():
                tap(page, "Score the round")

    lose([1, 2])
    page.go_back()
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(page.locator(".taps :checked")).to_have_count(0)
    page.goto("/lives/")
    expect(page.locator("#carry-on p")).to_have_text("Round 3: Ann and <b>Bob")
    follow(page, "Carry on counting")
    lose([3, 4])
    expect(page.get_by_role("heading", name="The game is over after 4 rounds")).to_be_visible()
    follow(page, "New players")
    expect(page.get_by_role("link", name="Carry on counting")).to_be_hidden()


@pytest.mark.slow
def test_a_page_with_no_socket_still_catches_up(server, visitor, arrive):
    night = stage(server, NAMES[:3])
    page = visitor()
    page.route_web_socket("**/page/", lambda socket: None)  # it opens, and never speaks
    page.clock.install()
    open_as(page, server, night["cookies"][0], night["night"])
    check_in(arrive(night, 0), "Ann")
    expect(mark(page, "Ann: room")).to_have_attribute("aria-pressed", "false")
    page.clock.fast_forward("01:30")
    expect(mark(page, "Ann: room")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_choices_last_warnings_show_and_an_undone_table_says_so(server, arrive):
    night = stage(server, NAMES)
    door, desk, player = arrive(night, 0), arrive(night, 0), arrive(night, 1)
    check_in(door, "Ann", "Bob", "Guest 0")
    door.get_by_label("Games to draw").select_option("2")
    check_in(door, "Guest 1")
    expect(door.get_by_text("4 checked in.")).to_be_visible()
    expect(door.get_by_label("Games to draw")).to_have_value("2")
    tap(door, "Draw the tables")
    tap(door, "Publish")
    follow(player, "Game 1, table 1")

    expect(desk.locator(".table-card")).to_have_count(2)
    tap(desk, "Bob: out")
    warning = "Out, but still has a seat"
    expect(door.get_by_text(warning)).to_be_in_viewport()
    follow(desk, "Fix their seat")
    expect(desk.get_by_text(warning)).to_be_in_viewport()

    tap(door, "Undo")
    expect(player.get_by_role("alert")).to_contain_text("not in the seating", timeout=15_000)
