import csv
import io
import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.test import Client, RequestFactory
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import Profile
from core import limits
from games.history import exports, history_context, listing
from games.history.filters import FilterForm
from games.models import Game, Seat
from games.services import absence
from tests.factories import UserFactory
from tests.games.results import played_out
from tests.games.tables import BOT, HIGH, LOW, finished, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def rosa():
    return UserFactory(username="rosa")


@pytest.fixture
def bo():
    return UserFactory(username="bo")


def get(viewer, address, **query):
    client = Client()
    if viewer:
        client.force_login(viewer)
    return client.get(address, query or None)


def ids(response):
    return [row.seat.game_id for row in response.context["history"]["rows"]]


def on_profile(viewer, player, **query):
    request = RequestFactory().get("/", query)
    request.user = viewer or AnonymousUser()
    return [row.seat.game_id for row in history_context(request, player)["history"]["rows"]]


def ended(game, *when):
    game.seats.update(finished_at=datetime(*when, tzinfo=UTC))
    return game


def download(viewer, player, view="history_csv", **query):
    return get(viewer, reverse(view, args=[player.username]), **query)


@async_to_sync
async def chunks(response):
    return [chunk.decode() async for chunk in response.streaming_content]


def sheet(response):
    return list(csv.DictReader(io.StringIO("".join(chunks(response)).removeprefix("\ufeff"))))


def rated_game(loser, winner):
    game = started(LOW, HIGH, players=[loser, winner], rated=True, turn_seconds=30)
    absence.resign(game.id, loser.pk, 1)
    return game


def test_history_is_for_those_signed_in_and_starts_with_an_invitation(rosa):
    assert get(None, "/history/").url.startswith(reverse("account_login"))
    assert "Play your first" in get(rosa, "/history/").text


def test_only_your_finished_games_are_listed_newest_first(rosa, bo):
    first, second = finished(players=[rosa, bo]), finished(players=[bo, rosa])
    started(LOW, HIGH, players=[rosa, bo])
    finished(public=True)
    assert ids(get(rosa, "/history/")) == [second.id, first.id]


def test_a_row_gives_the_place_and_the_rating_change(rosa, bo):
    change = rated_game(rosa, bo).seats.get(user=rosa).rating_change.change
    page = get(rosa, "/history/").text
    assert "<b>2nd</b> <small>of 2</small>" in page
    assert f"<b>{change:+}</b>" in page


def test_paging_keeps_the_filters_and_neither_skips_nor_repeats(rosa, bo, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    ended(finished(players=[bo, rosa]), 2026, 1, 1)
    lost = [ended(finished(players=[rosa, bo]), 2026, 1, 1).id for _ in range(4)]
    first = get(rosa, "/history/", result="lost")
    finished(players=[rosa, bo])
    second = get(rosa, f"/history/?{first.context['history']['older']}")
    assert ids(first) + ids(second) == lost[::-1]
    assert "Older games" not in second.text


def test_each_filter_keeps_its_games(rosa, bo):
    won = ended(finished(players=[bo, rosa]), 2026, 1, 1, 23, 59)
    rated = ended(rated_game(rosa, UserFactory()), 2026, 1, 2)
    bots = started(LOW, HIGH, "9C 8C KD", players=[rosa, BOT, BOT])
    Game.objects.filter(pk=bots.pk).update(status=Game.Status.FINISHED)
    ended(bots, 2026, 1, 3).seats.update(place=3)
    expected = {
        "opponent=BO": [won],
        "result=won": [won],
        "result=lost": [bots, rated],
        "size=3": [bots],
        "rated=yes": [rated],
        "rated=no": [bots, won],
        "bots=yes": [bots],
        "bots=no&result=lost": [rated],
        "since=2026-01-02": [bots, rated],
        "until=2026-01-01": [won],
    }
    found = {query: ids(get(rosa, f"/history/?{query}")) for query in expected}
    assert found == {query: [game.id for game in games] for query, games in expected.items()}


def test_a_day_is_the_viewers_day(rosa, bo):
    ended(finished(players=[rosa, bo]), 2026, 1, 1, 20)
    form = FilterForm({"since": "2026-01-02", "until": "2026-01-02"}, rosa, rosa.pk)
    assert form.is_valid()
    assert not rosa.seats.filter(form.condition()).exists()
    with timezone.override(ZoneInfo("Asia/Tokyo")):
        assert rosa.seats.filter(form.condition()).exists()


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("opponent=nobody", "No player was found"),
        ("opponent=rosa", "Nobody plays against themselves"),
        ("opponent=a%00", "Null characters"),
        ("size=99", "Choose one of the options"),
        ("since=2026-02-30", "Write a real date"),
        ("until=9999-12-31", "Choose a year from"),
        ("since=2026-02-02&until=2026-02-01", "cannot come before"),
    ],
)
def test_a_bad_filter_gets_a_sentence(rosa, query, sentence):
    assert sentence in get(rosa, f"/history/?{query}").text
    refused = get(rosa, f"/players/rosa/games.csv?{query}")
    assert refused.status_code == 400
    assert sentence in refused.text


def test_a_damaged_page_link_gives_the_newest_games(rosa, bo):
    game = finished(players=[rosa, bo])
    response = get(rosa, "/history/", before="9" * 40 + "-1")
    assert ids(response) == [game.id]
    assert "damaged" in response.text
    assert ids(get(rosa, "/history/", before=f"{'9' * 17}-{'9' * 18}")) == [game.id]


def test_others_see_public_and_shared_games_and_those_they_sat_in(rosa, bo, user):
    public = finished(players=[rosa, UserFactory()], public=True).id
    shared = finished(players=[rosa, UserFactory()], shared=True).id
    with_bo = finished(players=[rosa, bo]).id
    by_link = finished(players=[rosa, UserFactory()]).id
    everything = [by_link, with_bo, shared, public]
    for viewer, games in (rosa, everything), (bo, everything[1:]), (user, everything[2:]):
        assert on_profile(viewer, rosa) == games
        assert [row["Link"].split("/")[-2] for row in sheet(download(viewer, rosa))] == games
        assert "".join(chunks(download(viewer, rosa, "history_records"))).count("\n") == len(games)
    assert on_profile(None, rosa) == [shared, public]
    assert on_profile(user, rosa, opponent="bo") == []
    assert download(None, rosa).url.startswith(reverse("account_login"))


def test_a_private_history_is_its_owners_alone(rosa, bo, user):
    game = finished(players=[rosa, bo], public=True)
    Profile.objects.filter(user=rosa).update(private=True)
    for other in bo, user:
        assert game.id not in get(other, "/players/rosa/").text
        assert download(other, rosa).status_code == 403
        assert download(other, rosa, "history_records").status_code == 403
    assert on_profile(user, bo, opponent="rosa") == []
    assert ids(get(bo, "/history/", opponent="rosa")) == [game.id]
    assert len(sheet(download(rosa, rosa))) == 1


@pytest.mark.parametrize("games", [1, 5])
def test_the_list_takes_the_same_queries_however_many_games(
    client, rosa, bo, games, django_assert_num_queries
):
    for _ in range(games):
        finished(players=[rosa, bo])
    client.force_login(rosa)
    with django_assert_num_queries(6) as made:
        client.get("/history/")
    counting = [query["sql"] for query in made if "COUNT(" in query["sql"]]
    assert [sql for sql in counting if 'FROM "accounts_notice"' not in sql] == []


def test_the_spreadsheet_is_filtered_and_names_stay_text(rosa, bo):
    finished(players=[bo, rosa])
    game = ended(rated_game(rosa, bo), 2026, 3, 4, 5, 6)
    Seat.objects.filter(user=bo).update(name="=1+1")
    [row] = sheet(download(rosa, rosa, result="lost"))
    assert (row["Finished"], row["Place"], row["Opponents"]) == ("2026-03-04 05:06", "2", "'=1+1")
    assert int(row["Rating change"]) == game.seats.get(user=rosa).rating_change.change < 0


def test_records_stream_in_batches_and_replay(rosa, bo, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(exports, "RECORD_BATCH", 2)
    finished(players=[rosa, bo])
    finished(players=[bo, rosa])
    rated_game(rosa, bo)
    response = download(rosa, rosa, "history_records")
    assert response.is_async
    parts = chunks(response)
    assert [part.count("\n") for part in parts] == [2, 1]
    (file := tmp_path / "games.jsonl").write_text("".join(parts))
    call_command("replay", str(file))
    replayed = capsys.readouterr().out.splitlines()
    assert list(map(json.loads, replayed)) == list(map(json.loads, file.read_text().splitlines()))


def test_downloads_are_limited(rosa):
    allowed, _ = limits.HISTORY_EXPORTS.rate
    statuses = [download(rosa, rosa).status_code for _ in range(allowed + 1)]
    assert statuses == [200] * allowed + [429]


@pytest.mark.parametrize("typed", ["Zoë van der Berg-Østergaard", "ZOË  van der berg-østergaard"])
def test_an_opponent_is_found_by_the_name_that_the_list_shows(rosa, bo, user, typed):
    name = "Zoë van der Berg-Østergaard"
    namesakes = UserFactory.create_batch(2, display_name=name)
    games = [finished(players=[rosa, each], public=True).id for each in namesakes]
    finished(players=[rosa, bo], public=True)
    page = get(rosa, "/history/", opponent=typed)
    assert ids(page) == on_profile(user, rosa, opponent=typed) == games[::-1]
    assert page.text.count(f'<option value="{name}">') == 1
    assert len(sheet(download(rosa, rosa, opponent=typed))) == 2
    Profile.objects.filter(user=namesakes[0]).update(private=True)
    assert on_profile(user, rosa, opponent=typed) == games[1:]
    assert on_profile(namesakes[0], rosa, opponent=typed) == games[::-1]


def test_every_name_in_the_list_works_as_a_filter(rosa, bo):
    played_out([rosa, BOT], house_rules={"lives": 1})
    finished(players=[rosa, bo])
    delete_account(bo)
    rows = get(rosa, "/history/").context["history"]["rows"]
    assert [row.opponents for row in rows] == [["Deleted player"], ["Ada (bot)"]]
    for row in rows:
        assert ids(get(rosa, "/history/", opponent=row.opponents[0])) == [row.seat.game_id]
    assert ids(get(rosa, "/history/", opponent="ada")) == [rows[1].seat.game_id]


def test_an_exact_username_is_that_person_alone(rosa, bo):
    real = finished(players=[rosa, bo])
    other = finished(players=[rosa, UserFactory(display_name="Bo")])
    assert ids(get(rosa, "/history/", opponent="bo")) == [real.id]
    assert ids(get(rosa, "/history/", opponent="Bo")) == [other.id, real.id]
