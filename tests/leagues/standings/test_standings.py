"""The standings' pages and files, corrections, adjustments and the history."""

import io
from random import Random
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from games import hooks
from leagues.models import Club, Result, Table
from leagues.models.tournament import a_real_club
from leagues.standings.services import results
from leagues.standings.services.by_night import ByNight, rows_of
from leagues.standings.services.standings import books_of
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played, seated


@pytest.fixture
def club(db):
    """Ann beats Bob and Cy. Then Cy beats Bob and Ann, so that all have 12."""
    season = SeasonFactory()
    ann, bob, cy = (
        MemberFactory(club=season.club, name=name, role=role, user=UserFactory(), email="a@b.test")
        for name, role in [("Ann", "owner"), ("Bob", "organiser"), ("Cy", "member")]
    )
    first = played(NightFactory(season=season), ann, bob, cy)
    second = played(NightFactory(season=season), cy, bob, ann)
    return SimpleNamespace(season=season, ann=ann, bob=bob, cy=cy, first=first, second=second)


def visit(member, name, thing, /, query="", **posted):
    client = Client()
    client.force_login(member.user)
    address = reverse(name, args=[member.club.slug, thing.pk]) + query
    if not posted:
        return client.get(address)
    came_from = reverse("standings", args=[member.club.slug, member.club.seasons.get().pk])
    return client.post(address, posted, follow=True, HTTP_REFERER=came_from)


def points(season):
    return {row.name: row.points for row in rows_of(books_of(season)).values()}


def correct(by, table, *order, **more):
    """The form as it was opened when `table` was last read."""
    places = {f"value_{member.pk}": place for place, member in enumerate(order, 1)}
    posted = {"seen": table.result_id, "reason": "Misread slip", **places, **more}
    return visit(by, "table_correct", table, **posted)


def adjust(by, season, member, amount, **more):
    posted = {"member": member.pk, "points": amount, "reason": "Came late", "seen": 0, **more}
    return visit(by, "season_adjust", season, **posted)


def test_a_row_shows_movement_since_the_night_before(club):
    lines = visit(club.cy, "standings", club.season).context["divisions"][0]["lines"]
    assert [(line["name"], line["way"], line["steps"]) for line in lines] == [
        ("Ann", "", ""),
        ("Cy", "up", "2"),
        ("Bob", "down", "1"),
    ]


def test_a_row_gives_the_deciding_tie_break_with_its_figures(club):
    page = visit(club.cy, "standings", club.season, f"?member={club.bob.pk}").text
    assert "games won</b>: Bob 0, Ann 1, Cy 1." in page


def test_a_shared_rank_says_level_and_the_reasons_wait_until_asked_for(club):
    page = visit(club.cy, "standings", club.season).text
    table = page[page.index("<table") : page.index("</table>")]
    assert table.count("> level</span>") == 2
    assert "games won" not in table
    page = visit(club.cy, "standings", club.season, f"?member={club.ann.pk}").text
    assert "Still level with Cy on points and on every tie-break" in page


def test_a_row_strikes_out_dropped_scores_and_says_what_is_short(club):
    club.season.best, club.season.minimum_games = 1, 3
    club.season.save()
    page = visit(club.cy, "standings", club.season, f"?member={club.ann.pk}").text
    assert '<s>0</s><span class="visually-hidden"> dropped' in page
    assert "played 2 of the 3 games needed" in page


def test_the_race_ends_on_the_standings_points(club):
    club.season.adjustments.create(member=club.cy, points=2, reason="Bonus")
    progress = ByNight(club.season)
    assert progress.running_totals([rows_of(progress.books)[club.cy.pk]]) == [("Cy", [0, 14])]


def test_divisions_are_ranked_apart_and_a_final_scores_nothing(club):
    club.season.divisions = ["First", "Second"]
    club.season.entries.create(member=club.bob, division="First")
    played(NightFactory(season=club.season, final=True), club.cy, club.ann)
    divisions = books_of(club.season).divisions()
    assert [[(row.rank, row.name) for row in rows] for _, rows in divisions] == [
        [(1, "Bob")],
        [(1, "Ann"), (1, "Cy")],
    ]


def test_a_summary_names_the_best_of_the_night_and_the_climbers(club):
    page = visit(club.cy, "night_summary", club.second.night).text
    assert "Cy, with 12" in page
    assert "Cy, up 2 to 1st" in page


def test_the_public_link_shows_no_reasons_or_addresses_and_ends_when_renewed(club, client):
    adjust(club.ann, club.season, club.cy, -2, save="")
    link, query = (
        reverse("shared_standings", args=[club.season.share_code]),
        f"?member={club.cy.pk}",
    )
    pages = client.get(link).text + client.get(link + query).text
    assert "Adjustment" in pages
    assert "Came late" not in pages
    assert "a@b.test" not in pages
    assert "Came late" in visit(club.cy, "standings", club.season, query).text
    visit(club.ann, "renew_standings_link", club.season, go="")
    assert client.get(link).status_code == 404


def test_a_name_stays_text_in_both_kinds_of_file(club):
    club.ann.name = "=1+1\x07\uffff"
    club.ann.save()
    assert "1,'=1+1" in visit(club.cy, "standings", club.season, "?format=csv").text
    file = io.BytesIO(visit(club.cy, "standings", club.season, "?format=xlsx").content)
    row = load_workbook(file).active[2]
    assert [cell.value for cell in row] == [1, "=1+1", 12, 2, 1, 0, 12, 0]
    assert row[1].data_type == "s"


def test_a_preview_shows_who_moves_and_saves_nothing(club):
    moves = correct(club.ann, club.first, club.bob, club.ann, club.cy).context["moves"]
    assert [(now.name, was.rank, now.rank, now.points) for was, now in moves] == [
        ("Bob", 3, 1, 18),
        ("Cy", 1, 2, 12),
        ("Ann", 1, 3, 6),
    ]
    assert club.first.results.count() == 1


def test_a_correction_sent_twice_is_made_once_and_members_read_what_it_replaced(club):
    for _ in range(2):
        assert "Saved." in correct(club.ann, club.first, club.bob, club.ann, club.cy, save="").text
    assert club.first.results.count() == 2
    assert points(club.season) == {"Bob": 18, "Cy": 12, "Ann": 6}
    history = visit(club.cy, "season_history", club.season, "?changes")
    assert len(history.context["entries"]) == 1
    assert "Was: 1st Ann, 2nd Bob, 3rd Cy" in history.text


def test_a_stale_correction_is_refused_and_shows_what_changed(club):
    correct(club.ann, club.first, club.bob, club.ann, club.cy, save="")
    page = correct(club.bob, club.first, club.cy, club.bob, club.ann, save="").text
    assert "yours was not saved" in page
    assert "Now:</b> 1st Bob, 2nd Ann, 3rd Cy" in page
    assert club.first.results.count() == 2


def test_a_correction_can_change_who_played(club):
    dee = MemberFactory(club=club.season.club, name="Dee")
    correct(club.ann, club.first, club.ann, club.bob, added=dee.pk, added_value=2, save="")
    assert points(club.season) == {"Ann": 12, "Cy": 12, "Bob": 9, "Dee": 3}
    assert {chair.member for chair in club.first.chairs.all()} == {club.ann, club.bob, dee}


def test_nobody_is_corrected_onto_two_tables_of_one_game(club):
    dee, eve = MemberFactory.create_batch(2, club=club.season.club)
    played(club.first.night, dee, eve)
    page = correct(club.ann, club.first, club.ann, dee, save="").text
    assert "has a result at table 2" in page


@pytest.mark.parametrize(
    "wrong", [{"reason": " "}, {"seen": "x"}, {"added_value": 1}, {"added": "9" * 30}]
)
def test_a_faulty_correction_is_explained_and_changes_nothing(club, wrong):
    assert 'role="alert"' in correct(club.ann, club.first, club.cy, club.ann, save="", **wrong).text
    assert club.first.results.count() == 1


def test_a_void_result_counts_for_nothing_until_it_is_restored(club):
    correct(club.ann, club.first, query="?void", save="")
    assert points(club.season) == {"Cy": 12, "Bob": 6, "Ann": 0}
    table = Table.objects.get(pk=club.first.pk)
    form = visit(club.ann, "table_correct", table).context["form"]
    correct(club.ann, table, save="", **{each.name: each.value() for each in form.player_fields})
    assert points(club.season) == {"Ann": 12, "Bob": 12, "Cy": 12}


def test_the_points_from_a_grid_can_be_corrected(club):
    table = seated(NightFactory(season=club.season))
    result = table.results.create(source=Result.Source.IMPORTED)
    result.placings.create(member=club.bob, points=5)
    results.stand(result)
    correct(club.ann, table, save="", **{f"value_{club.bob.pk}": "0.5"})
    assert points(club.season)["Bob"] == 12.5


def test_an_adjustment_is_previewed_and_added_once_however_often_it_is_sent(club):
    assert "12 to <b>10</b>" in adjust(club.ann, club.season, club.cy, -2).text
    assert points(club.season)["Cy"] == 12
    for _ in range(2):
        adjust(club.ann, club.season, club.cy, -2, save="")
    assert points(club.season)["Cy"] == 10


def test_a_second_organiser_is_told_of_the_first_ones_adjustment(club):
    adjust(club.ann, club.season, club.cy, -2, save="")
    assert "Ann adjusted Cy by -2" in adjust(club.bob, club.season, club.cy, -2, save="").text
    assert points(club.season)["Cy"] == 10


def test_a_closed_season_cannot_be_adjusted(club):
    club.season.closed_at = timezone.now()
    club.season.save()
    assert "season is closed" in adjust(club.ann, club.season, club.cy, 1, save="").text
    assert not club.season.adjustments.exists()


def test_the_demo_adds_one_club_in_mid_season_with_replays(client, db):
    players = UserFactory.create_batch(12)
    for _ in range(2):
        hooks.demo_filled.send(None, players=players, rng=Random(1))
    season = Club.objects.get(a_real_club()).seasons.get(format="league")
    assert len(ByNight(season).nights) == 6
    assert season.nights.filter(starts_at__gt=timezone.now()).count() == 4
    assert season.club.members.get(role="owner").user == players[0]
    table = Table.objects.filter(online=True, night__season=season).first()
    winner = table.result.placings.first().member
    assert table.game.seats.get(user=winner.user).place == 1
    page = visit(winner, "standings", season, f"?member={winner.pk}").text
    assert reverse("replay", args=[table.game_id]) in page
    client.force_login(players[0])
    assert ">League</span>" in client.get("/history/?league=yes").text
