"""Every route has a declared rule, and each rule is tried. A new route joins one list below."""

import runpy
from http.client import HTTPConnection
from unittest.mock import patch

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, path, resolve, reverse
from django.utils.regex_helper import normalize

from config import asgi
from config.asgi import sockets
from games.history import reviews
from games.learning import daily, mistakes
from games.learning.puzzles import collection
from hosting.server import health
from tests.factories import PASSWORD, UserFactory
from tests.games.tables import HIGH, LOW, finished, player, session_cookie, started
from tests.hosting.desk import routes as desk
from tests.leagues import routes as clubs
from tests.leagues.factories import MemberFactory, NightFactory
from tests.leagues.groups import routes as groups
from tests.leagues.tournaments import routes as tournaments

# "halfway" has given a password but no code; "player" sits at the private game in question.
ANYONE = {"visitor", "halfway", "outsider", "player"}
SIGNED_IN = {"outsider", "player"}
ADMITS = [
    (
        ANYONE,
        """home rules manifest lives_counter clubs account_signup account_logout
        account_inactive account_email_verification_sent account_reset_password
        account_reset_password_done account_reset_password_from_key_done""",
    ),
    (
        SIGNED_IN,
        """account account_settings account_download account_delete account_email preferences
        account_change_password account_set_password account_reauthenticate mfa_index
        mfa_reauthenticate mfa_activate_totp mfa_deactivate_totp mfa_view_recovery_codes
        mfa_generate_recovery_codes mfa_download_recovery_codes new_table history
        history_csv history_records leaderboard player player_opponents player_accuracy club_new""",
    ),
    (
        SIGNED_IN,
        """players friends blocked friend_ask friend_accept friend_decline friend_withdraw unfriend
        block unblock invite_player invitation_accept invitation_decline""",
    ),
    ({"player"}, "to_invite"),
    (
        {"player"},
        """game game_act game_poll game_hint game_rematch game_say game_leave game_record
        game_summary game_share game_again replay replay_at review try_again""",
    ),
    (SIGNED_IN, "for_you inbox inbox_poll inbox_read inbox_choices inbox_push_on inbox_push_off"),
    (SIGNED_IN, "queue queue_join queue_leave queue_confirm"),
    (ANYONE, "play_bots game_sit"),  # these make a guest, or lead on to the table
    (ANYONE, "learn learn_coached learn_coached_leave learn_ladder insights guide daily daily_on"),
    (ANYONE, "daily_play puzzles puzzle_next puzzle_today puzzle puzzle_answer"),
    (SIGNED_IN, "mistake_next"),
    ({"player"}, "mistake"),
    (ANYONE, "about privacy terms site_invitation"),
    ({"outsider"}, "report_player"),  # nobody reports themselves
    ({"player"}, "report_message"),
    # A step of signing in sends anyone who is already signed in on their way.
    (ANYONE - {"halfway"}, "account_login"),
    (ANYONE - {"visitor"}, "mfa_authenticate"),
    (
        SIGNED_IN,
        """account_confirm_login_code account_request_reauthentication_code
        account_confirm_reauthentication_code""",
    ),
    (SIGNED_IN, "passkeys passkey passkey_add passkey_sign_in mfa_reauthenticate_webauthn"),
    (SIGNED_IN, "account_forgotten_password account_new_password"),
    (ANYONE - {"halfway"}, "account_request_login_code"),
]
RULES = {name: people for people, names in ADMITS for name in names.split()}
BY_SECRET = {"account_confirm_email", "account_reset_password_from_key"}
BY_SECRET |= {"guest_new_phone"}  # tried in tests/accounts/test_guests.py
BY_SECRET |= {"inbox_mail_off"}  # tried in tests/accounts/inbox/test_mail.py
BY_CLUB = {*clubs.LEAST_ROLE, *clubs.BY_SECRET}  # tried in tests/leagues/test_every_route.py
BY_CLUB |= groups.NAMES  # tried in tests/leagues/groups/test_access.py
BY_CLUB |= tournaments.NAMES  # tried in tests/leagues/tournaments/test_pages.py
BY_SECRET |= {"host_claim"}  # tried in tests/hosting/desk/test_first_start.py
BY_CLUB |= {"report_club"}  # tried in tests/hosting/desk/test_reports.py
DESK = set(desk.ROUTES)  # tried in tests/hosting/desk/test_desk.py
STAFF = "admin:"  # the whole namespace
SOCKETS = {
    "TableConsumer": ("/ws/games/{game}/", {"player"}),
    "LobbyConsumer": ("/ws/lobby/", SIGNED_IN),
    "InboxConsumer": ("/ws/inbox/", SIGNED_IN),
    "QueueConsumer": ("/ws/queue/", SIGNED_IN),
    "ScreenConsumer": ("/ws/nights/{night}/", {"player"}),  # a member of the private club
    "NightPageConsumer": ("/ws/nights/{night}/page/", {"player"}),
    # Not for a club's night. A tournament's is tried in tests/leagues/tournaments/test_socket.py.
    "TournamentConsumer": ("/ws/tournaments/{night}/", set()),
    "NoSuchSocket": ("/ws/anything/else/", set()),
}
BEFORE_DJANGO = {"/healthz", "/healthz/"}  # for anyone
STEPS_OF_SIGNING_IN = ("/accounts/login/", "/accounts/two-factor/authenticate/", "/admin/login/")


def walk(patterns=None, prefix="", namespace=""):
    """Each route's name, if it has one, and its whole regular expression."""
    for each in patterns or get_resolver().url_patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from walk(each.url_patterns, regex, inner)
        else:
            yield namespace + (each.name or regex), regex


def undeclared(patterns=None):
    names = {name for name, _ in walk(patterns) if not name.startswith(STAFF)}
    return names - {*RULES, *BY_SECRET, *BY_CLUB, *DESK}


def address(regex, **values):
    template, keys = normalize(regex)[0]
    return "/" + template % {key: values.get(key, 1) for key in keys}


def answers(client, url):
    """To a GET and a POST, where allowed. Whatever they change is undone."""
    for ask in client.get, client.post:
        cookies = client.cookies.output(attrs=[], header="", sep=";")
        with transaction.atomic():
            response = ask(url, query_params={"version": 1})
            if "/reauthenticate/code/" in url:  # these only lead on to the password's page
                response = client.get(response.url)
            transaction.set_rollback(True)
        client.cookies.load(cookies)
        assert response.status_code < 500, url
        if response.status_code != 405:
            yield response


def sent_to_sign_in(response):
    return response.headers.get("Location", "").startswith(STEPS_OF_SIGNING_IN)


def admitted(client, url):
    return any(
        response.status_code not in (403, 404) and not sent_to_sign_in(response)
        for response in answers(client, url)
    )


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert undeclared() == set()
    assert {*RULES, *BY_SECRET, *BY_CLUB, *DESK} <= {name for name, _ in walk()}


def test_a_route_with_no_rule_is_found_even_if_it_has_no_name():
    assert len(undeclared([path("a/", print, name="new"), path("b/", print)])) == 2


@pytest.fixture
def site(db):
    over = finished()
    people = {"player": player(over, 0), "outsider": UserFactory()}
    for user in people.values():
        TOTP.activate(user, "A" * 32)
        RecoveryCodes.activate(user)
    browsers = {who: browser_of(user) for who, user in people.items()}
    browsers |= {"visitor": Client(), "halfway": Client()}
    form = {"login": people["player"].username, "password": PASSWORD}
    browsers["halfway"].post("/accounts/login/", form)
    running = started(LOW, HIGH, players=[people["player"], "steady"])
    return browsers, people["player"], over, running


def test_each_route_admits_exactly_those_its_rule_names(site):
    browsers, user, over, running = site
    reviews.with_accuracy(user.seats.filter(game=over))
    learning = {"day": daily.today(), "puzzle_id": next(iter(collection.puzzles()))}
    wrong = {}
    for name, regex in walk():
        if name in RULES:
            game = running if name == "game_hint" else over
            url = address(regex, game_id=game.id, username=user.username, move=0, **learning)
            if name == "mistake":
                url = reverse(name, args=[mistakes.of(user.pk).get().pk])
            assert resolve(url).url_name == name
            found = {who for who, client in browsers.items() if admitted(client, url)}
            if found != RULES[name]:
                wrong[name] = found
    assert wrong == {}


def test_the_admin_is_for_staff(admin_client, user):
    urls = {address(regex, app_label="games") for name, regex in walk() if name.startswith(STAFF)}
    assert len(urls) > 30
    visitor, outsider = Client(), browser_of(user)
    for url in urls - {"/admin/logout/"}:  # which only sends them to the admin's door
        assert resolve(url).namespace == "admin"
        assert not admitted(visitor, url), url
        assert not admitted(outsider, url), url
    assert admitted(admin_client, "/admin/accounts/user/")


def test_a_secret_link_works_and_a_guess_does_not(user):
    email = EmailAddress.objects.create(user=user, email="ann@example.org")
    secrets = {
        "account_confirm_email": ([], EmailConfirmationHMAC(email).key),
        "account_reset_password_from_key": (
            [user_pk_to_url_str(user)],
            default_token_generator.make_token(user),
        ),
    }
    for name in secrets:
        known, secret = secrets[name]
        for key, works in (secret, True), (secret[:-4], False):
            page = Client().get(reverse(name, args=[*known, key]), follow=True)
            assert ("no longer works" not in page.text) == works, name


def test_the_health_check_is_for_anyone(server):
    assert set(health.PATHS) == BEFORE_DJANGO
    for url in BEFORE_DJANGO:
        monitor = HTTPConnection("127.0.0.1", server.port, timeout=20)
        monitor.request("GET", url)
        assert b'"database"' in monitor.getresponse().read()
        monitor.close()


def test_every_socket_has_a_rule():
    """The map is built afresh, since the wrappers round the live router hide it."""
    with patch("games.live.routing.URLRouter") as router:
        runpy.run_path(asgi.__file__)
    found = [route.callback.consumer_class.__name__ for route in router.call_args.args[0]]
    assert sorted(found) == sorted(SOCKETS)


@pytest.mark.django_db(transaction=True)
def test_each_socket_admits_exactly_those_its_rule_names():
    game, night = started(LOW, HIGH), NightFactory()
    MemberFactory(club=night.season.club, user=game.host)
    cookies = {
        "visitor": "",
        "outsider": session_cookie(UserFactory()),
        "player": session_cookie(game.host),
    }

    @async_to_sync
    async def opens(url, cookie):
        headers = {b"host": b"site", b"origin": b"http://site", b"cookie": cookie.encode()}
        socket = WebsocketCommunicator(sockets, url, list(headers.items()))
        accepted, _ = await socket.connect(20)
        if accepted:
            await socket.receive_from(20)
        await socket.disconnect(timeout=20)
        return accepted

    for template, rule in SOCKETS.values():
        url = template.format(game=game.id, night=night.pk)
        assert {who for who, cookie in cookies.items() if opens(url, cookie)} == rule, url
