import pytest
from django.test import Client
from django.urls import reverse

from accounts.deletion import delete_account
from accounts.models import Profile
from core import limits
from games.models import Turn
from games.services import absence
from tests.games.tables import HIGH, LOW, finished, idle, load, play, player, started

pytestmark = pytest.mark.django_db


def browser(viewer):
    client = Client()
    if viewer:
        client.force_login(viewer)
    return client


def summary(viewer, game):
    return browser(viewer).get(reverse("game_summary", args=[game.id]))


def share(viewer, game, shared="yes"):
    address = reverse("game_share", args=[game.id])
    return browser(viewer).post(address, {"shared": shared}, follow=True)


def test_the_page_tells_who_won_and_how_each_round_ended():
    game = finished()
    response = summary(game.host, game)
    loser, winner = load(game).names
    assert f"{winner} wins" in response.text
    assert f"{loser} knocked on 4 and had the lowest hand." in response.text
    assert "king of spades" in response.text
    assert response.context["lives"] == [(loser, [1, None]), (winner, [1, 1])]
    assert reverse("game_record", args=[game.id]) in response.text


def test_a_round_links_to_its_deal_and_its_showdown():
    game = started(LOW, HIGH, house_rules={"lives": 1, "free_ride": False})
    idle(game, 2)
    play(game, "knock", "stand")
    page = summary(game.host, game).text
    for move in 0, 6:
        assert reverse("replay_at", args=[game.id, 1, move]) in page


def test_a_game_ended_by_resignation_shows_no_hands_but_the_rating_changes():
    game = started(LOW, HIGH, rated=True, turn_seconds=30)
    absence.resign(game.id, game.host_id, 1)
    page = summary(game.host, game).text
    assert "Resigned" in page
    assert "The game ended before the hands were shown." in page
    assert all(f"<b>{seat.rating_change.change:+}</b>" in page for seat in game.seats.all())


def test_a_stand_ins_turns_are_noted():
    game = finished()
    assert "stand-in played" not in summary(game.host, game).text
    Turn.objects.filter(seat__number=1).update(stand_in=True)
    assert summary(game.host, game).text.count("A stand-in played 1 turn<") == 2


def test_private_and_deleted_players_have_no_link():
    game = finished(public=True)
    assert summary(None, game).text.count('href="/players/') == 2
    Profile.objects.filter(user=game.host).update(private=True)
    player(game, 1).delete()
    assert 'href="/players/' not in summary(None, game).text


@pytest.mark.parametrize(
    ("options", "statuses"),
    [({}, [200, 200, 403, 302]), ({"public": True}, [200] * 4), ({"shared": True}, [200] * 4)],
)
def test_who_may_open_a_summary(user, options, statuses):
    game = finished(**options)
    viewers = game.host, player(game, 1), user, None
    assert [summary(viewer, game).status_code for viewer in viewers] == statuses


def test_a_visitor_at_the_games_address_reaches_the_summary_only_if_it_is_open(client):
    shared, by_link = finished(shared=True), finished()
    assert client.get(shared.get_absolute_url()).url == reverse("game_summary", args=[shared.id])
    assert client.get(by_link.get_absolute_url()).url.startswith(reverse("account_login"))


def test_a_running_game_has_no_summary(user):
    game = started(LOW, HIGH, spectators=True)
    for viewer in game.host, user, None:
        assert summary(viewer, game).url == game.get_absolute_url()


def test_the_tables_end_links_to_the_summary():
    game = finished()
    page = browser(game.host).get(game.get_absolute_url()).text
    assert reverse("game_summary", args=[game.id]) in page


def test_any_player_can_share_and_any_can_stop_it():
    game = finished()
    assert "Stop sharing" in share(player(game, 1), game).text
    assert summary(None, game).status_code == 200
    assert "Share this game" in share(game.host, game, "no").text
    assert summary(None, game).status_code == 302


def test_nobody_else_can_change_the_sharing(user):
    game = finished(shared=True)
    assert "Stop sharing" not in summary(user, game).text
    assert share(user, game, "no").status_code == 403
    assert share(None, game, "no").redirect_chain[0][0] == reverse("account_login")
    assert load(game).game.shared


def test_only_a_finished_game_by_link_can_be_shared():
    running, public = started(LOW, HIGH), finished(public=True)
    assert "only after its end" in share(running.host, running).text
    assert "anyone can see it" in share(public.host, public).text
    assert not load(running).game.shared


def test_sharing_is_limited():
    game = finished()
    client, address = browser(game.host), reverse("game_share", args=[game.id])
    statuses = [client.post(address).status_code for _ in range(limits.SHARES.rate[0] + 1)]
    assert statuses[-2:] == [302, 429]


def test_the_summary_takes_a_fixed_number_of_queries(client, django_assert_num_queries):
    game = finished(public=True)
    with django_assert_num_queries(6):
        client.get(reverse("game_summary", args=[game.id]))


def test_a_private_players_rating_is_theirs_alone_and_a_deleted_players_nobodys():
    game = started(LOW, HIGH, rated=True, turn_seconds=30, public=True)
    absence.resign(game.id, game.host_id, 1)
    Profile.objects.filter(user=game.host).update(private=True)
    viewers = game.host, player(game, 1), None
    assert ["<b>-79</b>" in summary(each, game).text for each in viewers] == [True, False, False]
    assert "<b>+79</b>" in summary(None, game).text
    delete_account(player(game, 1))
    assert "<b>+79</b>" not in summary(None, game).text


@pytest.mark.parametrize(
    ("free_ride", "levels"), [(True, ["Out", "Free ride", "1"]), (False, ["Out", "1"])]
)
def test_the_chart_tells_the_free_ride_from_out(free_ride, levels):
    game = started(LOW, HIGH, house_rules={"lives": 1, "free_ride": free_ride})
    absence.resign(game.id, game.host_id, 1)
    chart = summary(game.host, game).context["chart"]
    assert [label for _, label in chart.y_ticks] == levels
    assert chart.lines[0].end[1] == pytest.approx(chart.y_ticks[0][0], abs=2)


def test_summaries_and_records_share_a_limit(client):
    game = finished(public=True)
    record = reverse("game_record", args=[game.id])
    assert {client.get(record).status_code for _ in range(limits.FINISHED_GAMES.rate[0])} == {200}
    assert client.get(record).status_code == summary(None, game).status_code == 429
