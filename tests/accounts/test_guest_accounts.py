"""A guest's sign-in, their own pages, and the three ways that being a guest ends."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import guests, hooks
from accounts.guests import endings, middleware
from accounts.models import Block, Notice, User
from core import jobs
from core.jobs.running import run_due
from games.history.rebuild import rebuild
from games.models import HeadToHead, Stats
from games.services import seating
from tests.accounts import authenticator
from tests.factories import PASSWORD, GuestFactory, UserFactory
from tests.games.tables import BOT, HIGH, LOW, finished, load, play, started, waiting_room
from tests.guards.test_access import address, walk

KEPT = 397 * 24 * 60 * 60
NEW = {"username": "Jurgen", "password1": PASSWORD}


@pytest.fixture
def guest(client):
    guest = GuestFactory()
    client.force_login(guest)
    return guest


def figures():
    rivals = HeadToHead.objects.values_list(
        "user", "opponent", "with_bots", "games", "ahead", "behind"
    )
    return {(row.user_id, row.with_bots): row.totals for row in Stats.objects.all()}, set(rivals)


def assert_as_a_rebuild_would_have_it():
    before = figures()
    rebuild(lambda *_: None)
    assert before == figures()


def test_a_guests_sign_in_lasts_13_months_from_their_latest_visit(client):
    assert client.post("/games/bots/").cookies["sessionid"]["max-age"] == KEPT
    assert "sessionid" not in client.get("/").cookies
    User.objects.update(last_login=timezone.now() - timedelta(days=396))
    assert client.get("/").cookies["sessionid"]["max-age"] == KEPT
    assert User.objects.get().last_login > timezone.now() - timedelta(minutes=1)


def test_signing_out_warns_first_whichever_button_was_pressed(client, guest):
    assert "lose your games" in client.post("/accounts/logout/").text
    assert get_user(client) == guest
    client.post("/accounts/logout/", {"sure": "yes"})
    assert not get_user(client).is_authenticated


def test_a_guest_reaches_no_page_about_passwords_addresses_or_second_factors(client, guest):
    routes = {name: regex for name, regex in walk() if name.startswith(middleware.FOR_ACCOUNTS)}
    assert routes.keys() >= middleware.WAYS_IN | middleware.FOR_GUESTS_TOO
    shut = routes.keys() - middleware.WAYS_IN - middleware.FOR_GUESTS_TOO
    assert {"account_set_password", "account_email", "mfa_activate_totp", "passkey_add"} <= shut
    form = {"password1": PASSWORD, "password2": PASSWORD}
    for name in shut:
        assert client.post(address(routes[name]), form).url == "/accounts/", name
    assert not User.objects.get().has_usable_password()


def test_a_guests_own_pages_never_show_their_made_up_username(client, guest, ann):
    finished(players=[guest, ann])
    for page in "/accounts/", "/accounts/delete/", f"/players/{guest.username}/":
        assert guest.username not in strip_tags(client.get(page).text)


def test_a_guest_deletes_themselves_with_no_password_and_their_name_goes(client, guest, ann):
    game = finished(players=[guest, ann])
    client.post("/accounts/delete/")
    assert load(game).names == ("Deleted player", "Ann")


def test_signing_up_in_mid_game_keeps_the_seat_the_cards_and_the_history(client, guest, ann):
    over, game = finished(players=[guest, ann]), started(LOW, HIGH, players=[guest, ann])
    key, cards = client.session.session_key, load(game).state
    form = NEW | {"email": "J@example.org", "next": game.get_absolute_url()}
    assert client.post("/accounts/signup/", form).url == game.get_absolute_url()
    user = get_user(client)
    assert (user, user.guest, user.username) == (guest, False, "Jurgen")
    assert user.emailaddress_set.get().email == "j@example.org"
    assert client.session.session_key != key
    assert client.session.get_expiry_age() < KEPT
    assert load(over).names == load(game).names == ("Jürgen", "Ann")
    assert load(game).state == cards
    other = Client()
    other.post("/accounts/login/", {"login": "jurgen", "password": PASSWORD})
    assert get_user(other) == guest


@pytest.mark.parametrize("wrong", [{"username": "ann"}, {"password1": "short"}, {"email": "x"}])
def test_a_refused_sign_up_leaves_the_guest_as_they_were(client, guest, ann, wrong):
    assert client.post("/accounts/signup/", NEW | wrong).status_code == 200
    assert get_user(client).guest


def test_a_name_that_has_become_someones_username_is_given_up_with_the_mark(client, guest):
    User.objects.filter(pk=guest.pk).update(display_name="Leo")
    UserFactory(username="Leo")
    client.post("/accounts/signup/", NEW)
    assert get_user(client).name == "Jurgen"


def test_signing_in_brings_games_figures_blocks_and_notices_along(client, guest, ann, sign_in):
    leo, pest = UserFactory.create_batch(2)
    finished(players=[leo, ann])
    lost = finished(players=[guest, leo])
    finished(players=[leo, ann])
    finished(players=[leo, guest])
    finished(players=[leo, pest])
    running = started(LOW, HIGH, players=[guest, BOT])
    Block.objects.create(user=guest, blocked=pest)
    notice = Notice.objects.create(user=guest, kind="any", key="1")
    assert "move to your account" in client.get("/accounts/login/").text
    sign_in("ann")
    assert get_user(client) == ann
    assert load(lost).seats[0].user_id == load(running).game.host_id == ann.pk
    assert load(running).names[0] == "Ann"
    play(running, "stock")
    tally = ann.stats.get().tally
    assert (tally.games, tally.wins, tally.best_streak) == (4, 3, 2)
    assert_as_a_rebuild_would_have_it()
    assert Block.objects.get().user == Notice.objects.get(pk=notice.pk).user == ann
    assert User.objects.get(pk=guest.pk).deleted


def test_where_both_sat_the_guests_seat_stays_behind(client, guest, ann, sign_in):
    leo = UserFactory(username="Leo")
    over = finished(players=[guest, ann])
    finished(players=[leo, guest])
    running = started(LOW, HIGH, "9C 8C KD", players=[ann, guest, leo])
    room = waiting_room(guest, leo, ann)
    sign_in("ann")
    assert "except where the account had a seat" in client.get("/").text
    assert load(over).names == ("Jürgen (guest)", "Ann")
    assert [seat.resigned for seat in load(running).seats] == [False, True, False]
    assert (load(room).names, load(room).game.host_id) == (("Leo", "Ann"), ann.pk)
    assert ann.stats.get().tally.games == 2
    assert_as_a_rebuild_would_have_it()
    assert client.get("/players/Ann/").status_code == 200


def test_signing_in_is_no_way_round_a_hosts_removal(guest, ann, sign_in):
    host = UserFactory()
    without_ann, without_guest = waiting_room(host, ann, guest), waiting_room(host, guest)
    for room in without_ann, without_guest:
        seating.remove(room.id, host.pk, load(room).seats[1].pk)
    sign_in("ann")
    assert not ann.seats.exists()
    assert ann.pk in load(without_guest).game.barred


def test_nothing_moves_until_the_second_factor_is_given(client, guest, ann, sign_in):
    game = finished(players=[guest, UserFactory()])
    TOTP.activate(ann, "A" * 32)
    sign_in("ann", "wrong")
    assert sign_in("ann").url == reverse("mfa_authenticate")
    assert get_user(client) == guest == load(game).seats[0].user
    client.post(reverse("mfa_authenticate"), {"code": authenticator.code_for("A" * 32)})
    assert get_user(client) == ann == load(game).seats[0].user


def test_a_guest_can_reset_their_accounts_password_and_keep_their_games(
    client, guest, ann, mailed_link
):
    game = finished(players=[guest, UserFactory()])
    client.post("/accounts/password/reset/", {"email": ann.email})
    page = client.get(mailed_link()).url
    client.post(page, {"password1": "a new pass phrase", "password2": "a new pass phrase"})
    assert get_user(client) == ann == load(game).seats[0].user


def test_if_the_games_cannot_be_moved_they_stay_a_guest(client, guest, ann, sign_in):
    game = finished(players=[guest, UserFactory()])
    with patch.object(endings, "delete_account", side_effect=hooks.NotSaved):
        page = client.get(sign_in("ann").url)
    assert "you are still a guest" in page.text
    assert get_user(client) == guest == load(game).seats[0].user


def test_a_new_phones_link_adds_the_games_already_played_on_it(client, guest, ann):
    grandad = GuestFactory(display_name="Grandad")
    game = finished(players=[guest, ann])
    client.post(guests.new_phone_link(grandad))
    assert get_user(client) == grandad
    assert client.session.get_expiry_age() == KEPT
    assert load(game).names == ("Grandad (guest)", "Ann")


def test_a_guest_unused_for_13_months_is_cleared_and_others_history_stays_whole(client, ann):
    gone, lately = GuestFactory(), GuestFactory()
    game = finished(players=[gone, ann])
    client.force_login(ann)
    summary = reverse("game_summary", args=[game.id])
    before = figures(), load(game).names, load(game).seats[0].avatar
    User.objects.filter(pk=lately.pk).update(last_login=timezone.now() - timedelta(days=396))
    User.objects.update(date_joined=timezone.now() - timedelta(days=398))
    User.objects.filter(pk=ann.pk).update(last_login=None)
    jobs.enqueue(endings.clear_unused)
    run_due()
    assert list(User.objects.filter(is_active=False)) == [gone]
    assert (figures(), load(game).names, load(game).seats[0].avatar) == before
    for page in summary, "/history/", "/players/Ann/":
        assert "Jürgen (guest)" in client.get(page).text
    assert_as_a_rebuild_would_have_it()


def test_staff_can_rename_a_guest_but_give_them_no_password(staff, staff_action, guest):
    form = {"display_name": "Nicer", "is_staff": "on"}
    staff.post(f"/admin/accounts/user/{guest.pk}/change/", form)
    guest.refresh_from_db()
    assert (guest.name, guest.is_staff) == ("Nicer (guest)", False)
    assert "no password to reset" in staff_action("issue_reset_link", guest).text


def test_a_suspended_account_takes_nothing_from_a_guest(client, guest, ann, sign_in):
    game = finished(players=[guest, UserFactory()])
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert sign_in("ann").status_code == 403
    assert get_user(client) == guest == load(game).seats[0].user
