import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.clubs.services import merging
from leagues.honours.services.annals import Annals
from leagues.honours.services.head_to_head import rivalries
from leagues.honours.services.rankings import all_time, records
from leagues.models import Club, Result
from leagues.seasons.services.seasons import close_season
from leagues.standings.services import results
from leagues.teams.services import teams
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played
from tests.leagues.person import Person, address


@pytest.fixture
def club(spring):
    return spring.club


def annals(club):
    return Annals(Club.objects.get(pk=club.pk))


def board(club):
    return [(t.year, t.kind, [each.name for each in t.winners]) for t in annals(club).titles]


def finished(season, *members):
    played(NightFactory(season=season), *members)
    close_season(season.pk)


def test_a_champion_and_the_top_team_go_up_at_closing(owner, club, spring, players):
    teams.add_teams(spring.pk, [teams.NewTeam("Reds", [players[1].pk])])
    played(NightFactory(season=spring), *players)
    assert board(club) == []
    close_season(spring.pk)
    assert board(club) == [(2026, "league", ["Ann"]), (2026, "team", ["Bert"])]
    owner.open("season_manage", spring).press("Reopen")
    assert board(club) == []


def test_a_cup_goes_up_once_decided_and_follows_a_correction(club, players):
    cup = SeasonFactory(club=club, format="cup")
    table = played(NightFactory(season=cup), *players)
    assert board(club) == [(2026, "cup", ["Ann"])]
    places = {each.pk: place for place, each in enumerate(reversed(players), 1)}
    results.stand(results.enter(table, places, Result.Source.CORRECTED))
    assert board(club) == [(2026, "cup", ["Dan"])]
    assert annals(club).careers[players[3].pk].points == 0


def test_someone_long_gone_is_on_the_board_and_not_the_roster(owner, club):
    page = owner.open("honour_new", club)
    for _ in range(2):
        page.press("Add to the board", year="1987", name="<Alf>")
    assert board(club) == [(1987, "league", ["<Alf>"])]
    assert club.members.count() == 1
    assert "<Alf>" not in owner.open("club_honours", club).html
    owner.open("honour_edit", club.honours.get()).press("Save", year="1986", kind="cup", name="Alf")
    removed = owner.open("honour_edit", club.honours.get()).press("Take off")
    assert board(club) == []
    removed.press("Undo")
    assert board(club) == [(1986, "cup", ["Alf"])]


def test_a_pasted_list_finds_members_and_skips_what_is_there(owner, club, players):
    lines = "1987 Alf\n\n1999/00: ann & Alf"
    owner.open("honours_paste", club).press("Add to the board", lines=lines)
    more = owner.open("honours_paste", club).press("Add to the board", lines=f"{lines}\n1950\tTed")
    assert more.said == "Winners added: 1."
    assert board(club)[0] == (2000, "league", ["Ann", "Alf"])
    table = [(rank, each.name, each.member, each.titles) for rank, each in all_time(annals(club))]
    assert table == [(1, "Alf", None, 2), (2, "Ann", players[0].pk, 1), (2, "Ted", None, 1)]


@pytest.mark.parametrize("line", ["Alf", "1987", "9999 Alf", "19877 Alf", "1987 " + "x" * 500])
def test_a_bad_line_is_named_and_nothing_is_added(owner, club, line):
    page = owner.open("honours_paste", club).press("Add to the board", lines=f"1986 Ted\n{line}")
    assert "Line 2: " in page.html
    assert board(club) == []


def test_records_and_head_to_head(club, spring, players):
    ann, bert, cleo, dan = players
    played(NightFactory(season=spring), ann, bert, cleo)
    played(NightFactory(season=spring), ann, bert, cleo, places=[1, 2, 2])
    played(NightFactory(season=spring, final=True), cleo, bert)
    void = played(NightFactory(season=spring), dan, bert)
    Result.objects.filter(table=void).update(void=True)
    met = [each[1:] for each in rivalries(annals(club), bert.pk)]
    assert met == [("Cleo", 3, 1, 1, 1), ("Ann", 2, 0, 0, 2)]
    held = {r.name: (r.figure, [h.career.name for h in r.holders]) for r in records(annals(club))}
    assert held["Most wins in a row"] == (2, ["Ann"])
    assert held["Most games played"] == (2, ["Ann", "Bert", "Cleo"])
    assert "Most titles and cups" not in held


def test_merged_records_count_as_one_person(owner, club, spring, players):
    ann, bert, annie, _ = players
    finished(spring, annie, bert)
    played(NightFactory(season=SeasonFactory(club=club)), annie, bert)
    assert annals(club).careers[annie.pk].wins == 2
    merging.merge(ann, annie)
    career = annals(club).careers[ann.pk]
    assert (career.titles, career.wins) == (1, 2)
    assert [each[1:4] for each in rivalries(annals(club), bert.pk)] == [("Ann", 2, 0)]
    assert owner.open("member_career", annie).address == address("member_career", ann)


def test_a_deleted_season_counts_for_nothing(club, spring, players):
    finished(spring, *players)
    assert board(club)
    club.seasons.update(deleted_at=spring.created_at)
    assert (board(club), rivalries(annals(club), players[0].pk)) == ([], [])


def test_more_seasons_take_no_more_queries(owner, club, players):
    counts = []
    for _ in range(2):
        finished(SeasonFactory(club=club), *players)
        owner.open("club_honours", club)
        with CaptureQueriesContext(connection) as queries:
            owner.open("club_honours", club)
            owner.open("club_all_time", club, "?by=points&page=x")
            owner.open("member_career", players[0])
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_downloads(owner, club, spring, players):
    finished(spring, *players)
    for route, line in (
        ("club_honours", "2026,Champion,Spring,,Ann"),
        ("club_all_time", "1,Ann,1,0"),
    ):
        assert line in owner.client.get(address(route, club), {"format": "csv"}).text
        assert owner.client.get(address(route, club), {"format": "xlsx"}).content[:2] == b"PK"


def test_who_sees_what(client, club, spring, players):
    finished(spring, *players[:3])
    member, outsider = Person(club, "member"), Person(MemberFactory().club)
    assert "No results yet" in member.open("member_career", players[3]).html
    assert "Add a past winner" not in member.open("club_honours", club).html
    assert member.client.get(address("honour_new", club)).status_code == 403
    assert outsider.client.get(address("club_honours", club)).status_code == 404
    Club.objects.update(public=True)
    assert "Head-to-head" in client.get(address("member_career", players[0])).text
    assert client.get(address("member_career", players[3])).status_code == 404
