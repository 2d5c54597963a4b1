from datetime import timedelta

import pytest
from django.test import Client

from accounts.deletion import delete_account
from accounts.guests.endings import merge
from accounts.models import User
from core.jobs.running import run_due
from core.refusal import Refusal
from games.history.rebuild import rebuild
from games.history.verify import disagreements
from games.models import Game, Rating, RatingChange
from games.services import chat
from hosting.models import StaffAction
from hosting.moderation import actions, pairs, undoing
from leagues.news.services import posts
from tests.factories import PASSWORD, GuestFactory, UserFactory
from tests.games.tables import waiting_room
from tests.hosting.desk.routes import rated_game
from tests.leagues.factories import MemberFactory


def act(desk, user, do, **form):
    """With the page's token, as a browser would send it twice."""
    form = {"do": do, "reason": "For a reason", "csrfmiddlewaretoken": "x"} | form
    for _ in range(2):
        page = desk.post(f"/host/people/{user.pk}/", form, follow=True)
    user.refresh_from_db()
    return page


def undo_latest(desk, user=None):
    page = desk.post(f"/host/log/{StaffAction.objects.first().pk}/undo/", follow=True)
    run_due()
    if user:
        user.refresh_from_db()
    return page


def sign_in(user):
    return Client().post("/accounts/login/", {"login": user.username, "password": PASSWORD})


def test_a_warning_reaches_their_inbox_and_undo_takes_it_back(desk, user, browser_of):
    act(desk, user, "warn")
    assert StaffAction.objects.count() == 1
    assert "For a reason" in browser_of(user).get("/inbox/").text
    assert "Undone by" in undo_latest(desk).text
    assert "For a reason" not in browser_of(user).get("/inbox/").text
    assert "undone already" in undo_latest(desk).text


def test_a_silence_stops_chat_posts_and_new_names_until_it_ends(
    desk, user, browser_of, time_machine
):
    room, member = waiting_room(user), MemberFactory(user=user, role="owner")
    act(desk, user, "silence", days=1)
    for attempt in lambda: chat.say(room.id, user.pk, "Hi"), lambda: posts.post(member, "News"):
        with pytest.raises(Refusal, match="silenced you until 2 January 2030, 12:00"):
            attempt()
    assert "silenced" in browser_of(user).post("/accounts/settings/", {"display_name": "X"}).text
    time_machine.shift(timedelta(days=1))
    chat.say(room.id, user.pk, "Hi")
    assert "time has run out" in undo_latest(desk).text


def test_words_for_an_action_that_has_been_overtaken_are_handed_back(desk, boss, user):
    actions.suspend(boss, user, "Spam", 1)
    assert "You had written: &lt;Mind&gt;" in act(desk, user, "warn", reason="<Mind>").text
    assert StaffAction.objects.count() == 1


def test_a_guest_cannot_shed_a_silence_by_signing_in(boss, user):
    own = actions.silence(boss, user, "Spam", 1)
    action = actions.silence(boss, guest := GuestFactory(), "Spam", 7)
    merge(guest, user)
    with pytest.raises(Refusal, match="until 8 January"):
        chat.say(waiting_room(user).id, user.pk, "Hi")
    undoing.undo(boss, action.pk)
    assert User.objects.get(pk=user.pk).silenced_until == own.until


def test_a_rename_reaches_their_seats_and_tells_them_how_to_sign_in(desk, browser_of):
    user, taken = UserFactory(username="rude", display_name="Ruder"), UserFactory()
    waiting_room(user)
    assert "Someone else has" in act(desk, user, "rename", username=taken.username.upper()).text
    act(desk, user, "rename", username="polite")
    assert user.seats.get().name == "polite"
    assert "Sign in as polite" in browser_of(user).get("/inbox/").text
    undo_latest(desk, user)
    assert (user.username, user.seats.get().name) == ("rude", "Ruder")
    assert "Sign in as rude" in browser_of(user).get("/inbox/").text


def test_a_suspended_person_reads_why_and_is_let_back_on_time(desk, user, time_machine):
    act(desk, user, "suspend", days=3)
    page = sign_in(user).text
    assert "For a reason" in page
    assert "come back from 4 January 2030, 12:00" in page
    time_machine.shift(timedelta(days=3, seconds=-1))
    run_due()
    assert sign_in(user).status_code == 403
    time_machine.shift(1)
    run_due()
    assert sign_in(user).status_code == 302


def test_an_earlier_suspensions_end_does_not_lift_a_later_one(desk, user, time_machine):
    act(desk, user, "suspend", days=1)
    act(desk, user, "lift")
    undo_latest(desk, user)
    assert user.suspended_until is not None
    act(desk, user, "lift", csrfmiddlewaretoken="y")
    act(desk, user, "suspend", days=0)
    time_machine.shift(timedelta(days=2))
    run_due()
    assert sign_in(user).status_code == 403
    undo_latest(desk)
    assert sign_in(user).status_code == 302


def test_an_older_step_is_not_undone_under_a_newer_one_that_looks_the_same(boss, user):
    steps = []
    for days in None, 1:
        actions.suspend(boss, user, "Abuse", days)
        steps.append(actions.lift(boss, User.objects.get(pk=user.pk)))
    with pytest.raises(Refusal, match="changed again"):
        undoing.undo(boss, steps[0].pk)


def test_a_suspended_guest_reads_why_and_gets_their_games_back(
    desk, browser_of, django_capture_on_commit_callbacks
):
    guest = GuestFactory(display_name="", face="fox")
    phone, room = browser_of(guest), waiting_room(guest)
    assert f"/host/people/{guest.pk}/" in desk.get("/host/people/?q=Fox (guest)").text
    with django_capture_on_commit_callbacks(execute=True):
        act(desk, guest, "suspend", days=1)
    for page in phone.get(room.get_absolute_url()), phone.post("/games/bots/"):
        assert (page.status_code, "For a reason" in page.text) == (403, True)
    undo_latest(desk)
    assert phone.get(room.get_absolute_url()).context["mine"].user == guest


def test_a_suspension_in_the_administration_is_in_the_log_and_can_be_undone(desk, user):
    form = {"action": "suspend", "_selected_action": user.pk, "reason": "Rudeness"}
    desk.post("/admin/accounts/user/", form)
    assert f"Suspended {user.username} until it is lifted" in desk.get("/host/log/").text
    undo_latest(desk, user)
    assert user.is_active


def test_nobody_acts_on_themselves_and_only_an_administrator_on_staff(desk, boss, user, browser_of):
    act(desk, user, "appoint")
    moderator, other = browser_of(user), UserFactory()
    for client, target, do in (
        (desk, boss, "suspend"),
        (moderator, boss, "suspend"),
        (moderator, other, "appoint"),
    ):
        assert "nothing was done" in act(client, target, do, days=1).text
    assert "Only an administrator" in undo_latest(moderator).text
    undo_latest(desk)
    assert moderator.get("/host/").status_code == 403


def ratings():
    changes = RatingChange.objects.order_by("pk").values_list()
    return list(Rating.objects.order_by("pk").values_list()), list(changes)


def test_annulling_gives_the_points_back_exactly_and_agrees_with_a_rebuild(
    desk, time_machine, browser_of
):
    cheat, victim, friend, control, controls_friend = UserFactory.create_batch(5)
    for loser, winner in (
        (victim, cheat),
        (friend, victim),
        (controls_friend, control),
        (victim, cheat),
    ):
        rated_game(loser, winner)
        time_machine.shift(60)
    before = ratings()
    act(desk, cheat, "annul", days=0)
    run_due()
    points = dict(Rating.objects.values_list("user", "mu"))
    assert points == {
        **dict.fromkeys([victim.pk, control.pk], points[control.pk]),
        **dict.fromkeys([friend.pk, controls_friend.pk], points[controls_friend.pk]),
    }
    assert "have been annulled" in browser_of(victim).get("/inbox/").text
    assert browser_of(victim).get("/history/").text.count(">Annulled<") == 2
    assert not [fault for game in Game.objects.all() for fault in disagreements(game.pk)]
    annulled = ratings()
    rebuild(lambda *_: None)
    assert ratings() == annulled
    undo_latest(desk)
    assert ratings() == before


def test_a_game_between_two_cheats_stays_annulled_until_both_are_cleared(boss):
    one, other = UserFactory.create_batch(2)
    rated_game(one, other)
    first, second = (actions.annul(boss, each, "Arranged", 30) for each in (one, other))
    undoing.undo(boss, first.pk)
    assert Game.objects.get().annulled
    delete_account(other)
    undoing.undo(boss, second.pk)
    assert Game.objects.get().rated


def test_pairs_who_mostly_play_each_other_are_listed(desk, monkeypatch):
    monkeypatch.setattr(pairs, "LEAST_GAMES", 2)
    booster, helper, *regulars = UserFactory.create_batch(5)
    for _ in range(2):
        rated_game(helper, booster)
        for at in range(3):
            rated_game(regulars[at], regulars[at - 1])
    [found] = desk.get("/host/reports/").context["pairs"]
    assert found == (2, [(booster, 2, 2), (helper, 2, 0)])


def test_deleting_an_account_takes_its_names_out_of_the_log(desk):
    user = UserFactory(username="rude", display_name="Ruder")
    act(desk, user, "rename", username="polite", reason="Ruder is rude")
    delete_account(user)
    assert "rude" not in str(list(StaffAction.objects.values())).lower()
    assert "That account has been deleted" in desk.get("/host/log/").text
