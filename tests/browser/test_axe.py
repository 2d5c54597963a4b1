"""axe-core finds nothing serious on any page, light or dark. A new page joins one list below."""

import json

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import get_resolver, resolve

from accounts.validators import USERNAME_MAX_LENGTH
from tests.browser import clubs, scenes
from tests.browser.conftest import DESKTOP, PHONE
from tests.hosting.desk import routes as desk_routes
from tests.leagues import routes
from tests.leagues.groups import routes as group_routes
from tests.leagues.tournaments import routes as tournament_routes

pytestmark = pytest.mark.slow

SIGNED_OUT = [
    "/",
    "/lives/",
    "/about/",
    "/privacy/",
    "/terms/",
    "/learn/",
    "/learn/insights/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/new-phone/expired/",
    "/accounts/inactive/",
    "/accounts/confirm-email/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-expired/",
    "/accounts/password/reset/key/done/",
]
SIGNED_IN = [
    "/",
    "/rules/",
    "/learn/",
    "/learn/puzzles/",
    "/learn/daily/",
    "/learn/guide/",
    "/games/new/",
    "/play/",
    "/leaderboard/",
    "/players/",
    "/friends/",
    "/blocked/",
    f"/players/{'Axea'.ljust(USERNAME_MAX_LENGTH, 'm')}/",
    f"/players/{'Axea'.ljust(USERNAME_MAX_LENGTH, 'm')}/opponents/",
    "/history/",
    "/inbox/",
    "/inbox/choices/",
    "/inbox/e-mail/expired/",
    "/accounts/",
    "/accounts/email/",
    "/accounts/confirm-email/expired/",
    "/accounts/logout/",
    "/accounts/preferences/",
    "/accounts/settings/",
    "/accounts/delete/",
    "/accounts/password/change/",
    "/accounts/reauthenticate/",
    "/accounts/two-factor/",
]
# Each needs the step before it, so test_two_factor.py reads them on its way through.
TWO_FACTOR = """mfa_activate_totp mfa_view_recovery_codes mfa_generate_recovery_codes
    mfa_authenticate mfa_reauthenticate mfa_deactivate_totp"""
# These need mail or a host name, which test_without_a_password.py has.
NO_PASSWORD = """account_request_login_code account_confirm_login_code passkeys passkey passkey_add
    mfa_reauthenticate_webauthn account_forgotten_password account_new_password"""
GAMES = ["room", "4 turn", "4 four", "4 showdown", "4 offer", "4 end", "4 watching"]
NOT_PAGES = {
    "play_bots": "takes a POST only",
    "game_sit": "leads to the table’s link, which test_guests.py reads as a visitor",
    "learn_coached": "takes a POST only",
    "learn_coached_leave": "takes a POST only",
    "learn_ladder": "takes a POST only",
    "daily_play": "takes a POST only",
    "daily_on": "is the daily deal’s page",
    "puzzle_next": "leads to a puzzle",
    "puzzle_today": "leads to a puzzle",
    "mistake_next": "leads to a mistake",
    "mistake": "is a puzzle’s page",
    "site_invitation": "leads to signing up",
    "game_act": "takes a POST only",
    "queue_join": "takes a POST only",
    "queue_leave": "takes a POST only",
    "queue_confirm": "takes a POST only",
    "game_leave": "takes a POST only",
    "game_rematch": "takes a POST only",
    "game_again": "takes a POST only",
    "game_share": "takes a POST only",
    "history_csv": "is a download",
    "history_records": "is a download",
    "account_download": "takes a POST only",
    "for_you": "is a part of the home page",
    "inbox_poll": "is JSON for every page",
    "inbox_read": "takes a POST only",
    "inbox_push_on": "takes a POST only",
    "inbox_push_off": "takes a POST only",
    "game_say": "takes a POST only",
    "game_hint": "is JSON for the table’s page",
    "mfa_download_recovery_codes": "is a download",
    "manifest": "is JSON for the home screen",
    "friend_ask": "takes a POST only",
    "friend_accept": "takes a POST only",
    "friend_decline": "takes a POST only",
    "friend_withdraw": "takes a POST only",
    "unfriend": "takes a POST only",
    "block": "takes a POST only",
    "unblock": "takes a POST only",
    "invite_player": "takes a POST only",
    "invitation_accept": "takes a POST only",
    "invitation_decline": "takes a POST only",
    "to_invite": "is a part of the waiting room",
    "game_poll": "sends parts of the table's page",
    "player_accuracy": "is a part of the profile",
    "game_record": "is a JSON download",
    "account_set_password": "redirects, since every account has a password",
    "passkey_sign_in": "is JSON for the sign-in page, and takes its POST",
    "account_request_reauthentication_code": "redirects, since an e-mailed code is not proof",
    "account_confirm_reauthentication_code": "redirects, since an e-mailed code is not proof",
}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SERIOUS = """async (tags) => {
  const found = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  return found.violations.filter((rule) => ["serious", "critical"].includes(rule.impact))
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}`));
}"""


@pytest.fixture(scope="session")
def paths(server):
    return scenes.stage(server, "Axe", (4,))


def violations(page, addresses):
    """Each page is read light on a phone, then dark on a desktop."""
    found = []
    for address in addresses:
        page.goto(address)
        page.evaluate(AXE_SCRIPT)
        for scheme, size in (("light", PHONE), ("dark", DESKTOP)):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.set_viewport_size(size)
            found += [f"{address} {scheme}: {rule}" for rule in page.evaluate(SERIOUS, WCAG_22_AA)]
    return found


def test_pages_before_signing_in(visitor):
    assert violations(visitor(), [*SIGNED_OUT, "/no-such-page/"]) == []


def test_pages_after_signing_in(visitor, server, paths):
    page = scenes.sign_in(visitor(), server, paths["cookie"])
    assert violations(page, SIGNED_IN + [paths[name] for name in GAMES]) == []


def test_a_games_summary(visitor, server, paths):
    page = scenes.sign_in(visitor(), server, paths["cookie"])
    assert violations(page, [f"{paths['4 end']}summary/"]) == []


def test_a_replay(visitor, server, paths):
    page = scenes.sign_in(visitor(), server, paths["cookie"])
    start = f"{paths['4 end']}replay/"
    assert violations(page, [start, f"{start}1/0/?cards=all"]) == []


def test_a_review_and_its_puzzles(visitor, server, paths):
    page = scenes.sign_in(visitor(), server, paths["cookie"])
    start = f"{paths['4 end']}review/"
    puzzles = [f"{start}again/1/", f"{start}again/1/?command=stock", f"{start}again/1/?seat=1"]
    assert violations(page, [start, *puzzles]) == []


def test_a_puzzle_its_answer_and_the_coach(visitor):
    page = visitor()
    page.goto("/learn/puzzles/today/")
    puzzle = page.url
    page.locator("button[name=command]").first.click()
    page.goto("/learn/")
    page.get_by_role("button", name="Teach me").click()
    page.wait_for_url("**/games/**")
    assert violations(page, [page.url, puzzle, f"{puzzle}answer/"]) == []


@pytest.fixture(scope="session")
def club_paths(server):
    return clubs.stage(server)


def test_every_page_of_a_club(visitor, server, club_paths):
    page = scenes.sign_in(visitor(), server, club_paths["cookie"])
    answers = {name: page.request.get(club_paths[name]) for name in routes.NAMES}
    pages = [
        club_paths[name]
        for name, answer in answers.items()
        if answer.ok and answer.body().lstrip().lower().startswith(b"<!doctype html")
    ]
    assert len(pages) > 30
    assert violations(page, pages) == []


def test_every_page_of_a_group(visitor, server):
    staged = server.shell("from tests.browser.groups import stage; print(stage())")
    cookie, found = json.loads(staged.splitlines()[-1])
    page = scenes.sign_in(visitor(), server, cookie)
    pages = [address for address in found.values() if page.request.get(address).ok]
    assert len(pages) >= 9
    assert violations(page, pages) + violations(visitor(), [found["group_link"]]) == []


def test_axe_knows_wcag_22_and_reports_a_breach(visitor):
    page = visitor()
    tiny = '<button style="display: block; width: 9px; height: 9px; padding: 0">x</button>'
    page.set_content(tiny * 2)
    page.evaluate(AXE_SCRIPT)
    assert any("target-size" in rule for rule in page.evaluate(SERIOUS, WCAG_22_AA))


def test_every_page_is_listed_or_excused():
    # The admin has a namespace, so its names are not among these.
    named = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    listed = {resolve(path).url_name for path in [*SIGNED_OUT, *SIGNED_IN, "/games/any/"]}
    listed |= {"game_summary", *TWO_FACTOR.split(), *NO_PASSWORD.split()}
    listed |= {
        "replay",
        "replay_at",
        "review",
        "try_again",
        "puzzle",
        "puzzle_answer",
        *routes.NAMES,
    }
    listed |= group_routes.NAMES
    # Read in test_desk.py.
    listed |= {*desk_routes.ROUTES, "host_claim", "report_player", "report_message", "report_club"}
    listed |= tournament_routes.NAMES  # read in test_tournament.py
    assert named - listed == set(NOT_PAGES)
