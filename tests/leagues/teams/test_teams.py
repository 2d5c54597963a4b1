from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.nights.big_screen import board
from leagues.scoring.standings import Score
from leagues.scoring.teams import deal, team_standings
from leagues.standings.services.standings import books_of
from leagues.teams.services import teams
from leagues.teams.services.lineups import Lineups, team_table
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.person import Person, address


@pytest.fixture
def pairs(spring, players):
    """Ann and Bert are the Reds. A table of four is worth 4, 3, 2 and 1."""
    spring.ladder = {"4": ["4", "3", "2", "1"]}
    spring.save()
    ids = [each.pk for each in players]
    teams.add_teams(spring.pk, [teams.NewTeam("Reds", ids[:2]), teams.NewTeam("", ids[2:])])
    played(NightFactory(season=spring), *players)
    return list(spring.teams.all())


def points(season):
    season = type(season).objects.get(pk=season.pk)
    return {row.name: row.points for row in team_table(books_of(season))}


def move_page(person, season, member):
    return person.go(f"{address('season_teams', season)}players/{member.pk}/")


@given(
    st.lists(st.tuples(st.integers(0, 8), st.integers(0, 2), st.integers(-3, 9))),
    st.integers(1, 4),
)
def test_a_team_takes_its_best_players_of_each_night(games, best):
    scores = [Score(m, night, at, Fraction(p), 1) for at, (m, night, p) in enumerate(games)]
    for row in team_standings({0: "A", 1: "B"}, scores, lambda m, night: (m + night) % 3, best):
        total = 0
        for night in range(3):
            ours = [(m, p) for m, n, p in games if n == night and (m + n) % 3 == row.team]
            each = [sum(p for m, p in ours if m == who) for who in dict(ours)]
            total += sum(sorted(each)[-best:])
        assert row.points == total


@given(st.integers(2, 60), st.integers(2, 8))
def test_a_deal_places_everyone_once_in_teams_of_nearly_one_size(count, size):
    dealt = deal(range(count), size)
    assert sorted(member for team in dealt for member in team) == list(range(count))
    assert max(map(len, dealt)) - min(map(len, dealt)) <= 1


def test_only_the_best_count_once_the_rule_is_set(owner, spring, pairs):
    assert points(spring) == {"Reds": 7, "Cleo & Dan": 3}
    saved = owner.open("teams_setup", spring).press("Save", best="1")
    assert points(spring) == {"Reds": 4, "Cleo & Dan": 2}
    saved.press("Undo")
    assert points(spring) == {"Reds": 7, "Cleo & Dan": 3}


def test_a_transfer_leaves_past_points_and_can_be_undone(owner, spring, players, pairs):
    moved = move_page(owner, spring, players[0]).press("Save", team=pairs[1].pk)
    assert points(spring) == {"Reds": 7, "Ann & Cleo & Dan": 3}
    played(second := NightFactory(season=spring), *players)
    assert points(spring) == {"Reds": 10, "Ann & Cleo & Dan": 10}
    ann, bert, cleo, dan = (each.pk for each in players)
    assert teams.team_mates(spring.nights.first()) == [[ann, bert], [cleo, dan]]
    assert teams.team_mates(second) == [[ann, cleo, dan]]
    assert f"/teams/{pairs[0].pk}/" in moved.press("Undo").html  # back among the teams
    assert points(spring) == {"Reds": 14, "Cleo & Dan": 6}


def test_a_mistake_is_put_right_from_the_start(owner, spring, players, pairs):
    move_page(owner, spring, players[0]).press("Save", team=pairs[1].pk, when="start")
    assert points(spring) == {"Reds": 3, "Ann & Cleo & Dan": 7}


def test_a_stale_transfer_says_so(owner, deputy, spring, players, pairs):
    stale = move_page(deputy, spring, players[0])
    move_page(owner, spring, players[0]).press("Save", team="0")
    told = stale.press("Save", team=pairs[1].pk)
    assert "after you opened the page" in told.html
    told.press("Save")
    assert Lineups(spring).now[players[0].pk] == pairs[1].pk


@pytest.mark.parametrize("route", ["team_edit", "teams_setup"])
def test_removing_is_undone_whole(owner, spring, pairs, route):
    page = owner.go(f"/clubs/{spring.club.slug}/teams/{pairs[0].pk}/")
    page = page if route == "team_edit" else owner.open(route, spring)
    removed = page.press("Remove")
    assert "Reds" not in points(spring)
    removed.press("Undo")
    assert points(spring) == {"Reds": 7, "Cleo & Dan": 3}


def test_a_double_tap_adds_one_team(owner, spring, players):
    page = owner.open("team_new", spring)
    for _ in range(2):
        done = page.press("Add the team", players=[players[0].pk, players[1].pk])
    assert points(spring) == {"Ann & Bert": 0}
    assert "sent twice" in done.said


def test_renaming_and_adding_a_player(owner, spring, pairs):
    page = owner.go(f"/clubs/{spring.club.slug}/teams/{pairs[1].pk}/")
    assert "already a team called" in page.press("Save", name="reds").html
    page.press("Save", name="Blues", players=[owner.member.pk])
    assert points(spring) == {"Reds": 7, "Blues": 3}
    assert Lineups(spring).now[owner.member.pk] == pairs[1].pk


def test_pasting_keeps_nothing_until_every_line_is_right(owner, spring, players):
    page = owner.open("teams_paste", spring)
    wrong = page.press("Add the teams", lines="Reds: ann, Bert\nCleo, Zed")
    assert "Line 2: No current member is called" in wrong.html
    assert points(spring) == {}
    wrong.press("Add the teams", lines="Reds: ann, Bert\nCleo\tDan")
    assert set(points(spring)) == {"Reds", "Cleo & Dan"}


def test_an_even_draw_joins_the_best_to_the_worst(owner, spring, players):
    played(NightFactory(season=spring), *players)
    ticked = [each.pk for each in players]
    owner.open("teams_deal", spring).press("Draw the teams", players=ticked, even="on")
    assert set(points(spring)) == {"Ann & Dan", "Bert & Cleo"}


def test_a_new_season_takes_the_old_teams(owner, spring, pairs):
    summer = SeasonFactory(club=spring.club, name="Summer")
    owner.open("teams_setup", summer).press("Use the teams of Spring")
    assert points(summer) == {"Reds": 0, "Cleo & Dan": 0}


def test_the_table_is_on_the_public_link_the_big_screen_and_in_a_file(client, spring, pairs):
    spring.teams.filter(name="Reds").update(name="=Reds")
    shared = f"/clubs/shared/teams/{spring.share_code}/"
    assert shared in client.get(f"/clubs/shared/standings/{spring.share_code}/").text
    assert "Ann <b>4</b>" in client.get(shared, {"team": pairs[0].pk}).text
    assert client.get(shared, {"team": "x"}).url == shared
    assert """1,'=Reds,"Ann, Bert",7,7""" in client.get(shared, {"format": "csv"}).text
    assert "Cleo &amp; Dan" in board(spring.nights.first())


def test_members_read_and_outsiders_do_not(spring, pairs):
    member, outsider = Person(spring.club, "member"), Person(MemberFactory().club)
    assert "Reds" in member.open("season_teams", spring).html
    assert member.client.post(address("teams_clear", spring)).status_code == 403
    assert outsider.client.get(address("season_teams", spring)).status_code == 404
