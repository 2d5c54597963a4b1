import json
from datetime import timedelta
from random import Random

import pytest
from django.test import Client

from accounts.deletion import delete_account
from accounts.guests.endings import merge
from accounts.models import Block, Profile
from core.jobs.running import run_due
from games.bots import expert
from games.history.verify import disagreements
from games.learning import daily, days_table, own_data
from games.models import DailyDeal, DailyEntry, Game, Stats
from games.services import absence, moves
from lobby.people import friends
from tests.factories import GuestFactory, UserFactory
from tests.games.learning.playing import hasty, play_through

LOOKING_BACK = ("summary/", "replay/", "review/", "record.json")


def played(user, choose=hasty):
    return play_through(daily.play(user), choose).game


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def decks(game):
    return list(game.rounds.values_list("dealer", "deck"))


def test_everyone_gets_the_same_five_rounds_and_playing_as_expert_scores_as_expert(user):
    one, other = played(user), played(UserFactory(), expert.choose)
    assert len(decks(one)) == 5
    assert decks(one) == decks(other)
    assert daily.lost_by_round(other.seats.get(number=0)) == DailyDeal.objects.get().expert_lost
    assert user.daily_entries.get().lives_lost == 9 - one.seats.get(number=0).lives > 0
    assert disagreements(one.id) == []
    assert not Stats.objects.exists()


def test_the_decks_come_from_the_shuffler_and_not_from_the_date(user, monkeypatch):
    daily.play(user)
    first = DailyDeal.objects.get().decks
    DailyDeal.objects.all().delete()
    monkeypatch.setattr(moves, "rng", Random(2))
    daily.play(user)
    assert not set(first) & set(DailyDeal.objects.get().decks)


def test_it_is_played_once_with_no_hints(client, me):
    first, second = (client.post("/learn/daily/play/").url for _ in range(2))
    game = Game.objects.get()
    assert first == second == game.get_absolute_url()
    assert 'id="hint"' not in client.get(first).text
    assert client.get(f"{first}hint/?version={game.version}").status_code == 403
    assert "Go on playing" in client.get("/learn/daily/").text
    play_through(game)
    assert client.post("/learn/daily/play/").url == "/learn/daily/"
    assert ">Play again<" not in client.get("/history/").text + client.get("/").text
    for route in "again", "rematch":
        assert "played only once" in client.post(f"{first}{route}/", follow=True).text
    assert Game.objects.count() == 1


def test_the_result_stands_beside_experts_with_a_line_that_gives_nothing_away(client, me):
    played(me)
    run_due()
    page, lost = client.get("/learn/daily/"), me.daily_entries.get().lives_lost
    assert page.context["expert_lost"] == sum(DailyDeal.objects.get().expert_lost)
    line = page.text.partition("readonly>")[2].partition("<")[0]
    accuracy = round(me.seats.get().accuracy)
    assert line == (
        f"Thirty-One daily deal, 1 January: I lost {lost} lives, with {accuracy}% accuracy. "
        "http://testserver/learn/daily/"
    )


@pytest.mark.parametrize("page", LOOKING_BACK)
def test_a_game_is_closed_to_those_yet_to_play_until_the_day_is_over(user, page, time_machine):
    url = played(user).get_absolute_url() + page
    done, halfway, absent = UserFactory.create_batch(3)
    played(done)
    game = daily.play(halfway)
    assert browser_of(halfway).get(url).status_code == 403
    absence.resign(game.id, halfway.pk, 1)
    browsers = [*map(browser_of, (done, halfway, absent)), Client()]
    assert [each.get(url).status_code for each in browsers] == [200, 403, 403, 302]
    time_machine.shift(timedelta(hours=12, minutes=29))
    assert browsers[2].get(url).status_code == 403
    time_machine.shift(timedelta(minutes=1))
    assert browsers[2].get(url).status_code == 200
    Profile.objects.filter(user=user).update(private=True)
    assert browsers[2].get(url).status_code == 403


def test_it_is_left_out_of_the_profiles_accuracy(client, me):
    played(me)
    run_due()
    assert me.seats.get().accuracy is not None
    assert client.get(f"/players/{me.username}/accuracy/").context["seats"] == []


def test_it_cannot_be_shared_or_exported_by_others_before_then(client, me, time_machine):
    game = played(me)
    share = f"/games/{game.id}/share/"
    page = client.post(share, {"shared": "yes"}, follow=True).text
    assert "once the day is over" in page
    assert "Share this game" not in page
    assert not Game.objects.get().shared
    other = browser_of(UserFactory())
    assert game.id not in other.get(f"/players/{me.username}/").text
    waiting = other.get("/learn/daily/")
    assert "standing" not in waiting.context
    assert "1 person has finished" in waiting.text
    time_machine.shift(timedelta(days=1))
    client.post(share, {"shared": "yes"})
    assert Game.objects.get().shared


def test_the_days_table_ranks_by_lives_and_names_nobody_private_or_blocked(user):
    friend, private, blocked, stranger = others = UserFactory.create_batch(4)
    friends.ask(user, friend)
    friends.accept(friend, user)
    Profile.objects.filter(user=private).update(private=True)
    Block.objects.create(user=user, blocked=blocked)
    for player, lost in zip((user, *others), (2, 3, 0, 1, 2), strict=True):
        daily.play(player)
        player.daily_entries.update(lives_lost=lost)
    standing = days_table.standing(daily.today(), user.pk)
    assert (standing.players, standing.own_place) == (5, 3)
    assert [(at, each.user) for at, each in standing.best] == [
        (3, user),
        (3, stranger),
        (5, friend),
    ]
    assert [each.user for _, each in standing.friends] == [user, friend]


def test_resigning_or_finishing_late_earns_no_place(client, me, time_machine):
    absence.resign(daily.play(me).id, me.pk, 1)
    assert "You resigned" in client.get("/learn/daily/").text
    just_in_time, late = (daily.play(UserFactory()) for _ in range(2))
    time_machine.shift(timedelta(hours=12, minutes=20))
    play_through(just_in_time)
    time_machine.shift(timedelta(minutes=10))
    play_through(late)
    assert DailyEntry.objects.exclude(lives_lost=None).get().seat.game == just_in_time
    assert "Play today’s deal" in client.get("/learn/daily/").text
    assert "1 person in all" in client.get("/learn/daily/2030-01-01/").text


@pytest.mark.parametrize("day", ["2029-12-31", "2030-01-02", "2030-13-45", "x"])
def test_a_day_with_no_deal_is_not_found(client, day):
    assert client.get(f"/learn/daily/{day}/").status_code == 404


def test_of_a_guests_go_and_the_accounts_the_first_counts(user, time_machine):
    guest = GuestFactory()
    first = played(guest)
    time_machine.shift(1)
    played(user, expert.choose)
    merge(guest, user)
    assert DailyEntry.objects.get(user=user).seat.game == first
    assert DailyEntry.objects.count() == 1


@pytest.mark.parametrize("resigned", [False, True])
def test_a_guests_unfinished_go_never_replaces_a_result(user, resigned):
    guest = GuestFactory()
    left = daily.play(guest)
    if resigned:
        absence.resign(left.id, guest.pk, 1)
    result = played(user)
    merge(guest, user)
    assert DailyEntry.objects.get().seat.game == result
    assert not Game.objects.filter(status="playing").exists()


def test_it_is_in_the_download_and_goes_with_the_account(user):
    game = played(user)
    run_due()
    sections = own_data.collect(user)
    found = json.loads(json.dumps({key: list(sections[key]) for key in sections}, default=str))
    assert found["daily_deals"][0]["game"] == found["reviews"][0]["game"] == game.id
    assert found["mistakes"][0]["habit"] == "knocks_early"
    delete_account(user)
    assert not any(list(rows) for rows in own_data.collect(user).values())
