import io
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from core.refusal import Refusal
from leagues.clubs.services import clubs
from leagues.imports.services import importing
from leagues.limits import MAX_DIVISIONS, MAX_GAMES, MAX_POINTS
from leagues.models import Chair, Placing, Table, Upload
from leagues.nights.services import check_in
from leagues.sheets.reader import read_sheet
from leagues.sheets.scores import standings_of
from leagues.standings.services import results
from leagues.standings.services.standings import books_of
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played, seated

SAMPLES = Path(__file__).parents[2] / "samples" / "leagues"
TABLE = "date,table,player,place\n2026-01-13,1,{},1\n2026-01-13,1,{},2\n"


@pytest.fixture
def season(client, user):
    season = SeasonFactory()
    MemberFactory(club=season.club, user=user, role="organiser", name="Secretary")
    client.force_login(user)
    return season


def upload(client, season, sheet):
    sent = {"text": sheet} if isinstance(sheet, str) else {"file": SimpleUploadedFile("a", sheet)}
    return client.post(
        reverse("import_sheet", args=[season.club.slug, season.pk]), sent, follow=True
    )


def post(client, page, **fields):
    return client.post(page.request["PATH_INFO"], fields, follow=True)


def confirm(client, page):
    url = page.request["PATH_INFO"]
    return client.post(url, {"fingerprint": page.context["plan"].fingerprint})


def bring(client, season, sheet):
    confirm(client, upload(client, season, sheet))
    season.refresh_from_db()


def standings(season):
    books = books_of(season)
    return [
        (division.name, row.rank, books.names[row.member], row.points, row.played, row.wins)
        for division in books.divisions()
        for row in division.rows
    ]


def export(client, season, ending):
    url = reverse("export_results", args=[season.club.slug, season.pk])
    return client.get(url, {"format": ending}).content


def test_results_become_published_tables_with_chairs_on_closed_nights(client, season):
    page = upload(client, season, (SAMPLES / "results.xlsx").read_bytes())
    assert "14 new members" in page.text
    assert not Table.objects.exists()
    confirm(client, page)
    assert [night.closed for night in season.nights.all()] == [True] * 6
    assert Chair.objects.filter(table__published=True).count() == Placing.objects.count() == 73
    assert standings(season)[0][2] == "Zoë Hart"
    assert not Upload.objects.exists()


@pytest.mark.parametrize("sample", ["results-windows.csv", "points-grid.csv"])
def test_importing_twice_adds_nothing(client, season, sample):
    bring(client, season, (SAMPLES / sample).read_bytes())
    before = standings(season)
    page = upload(client, season, (SAMPLES / sample).read_bytes())
    assert "Nothing to add" in page.text
    assert "differ" not in page.text
    confirm(client, page)
    assert standings(season) == before


def test_a_table_that_differs_is_shown_and_the_stored_one_stays(client, season):
    bring(client, season, TABLE.format("Ann", "Bob"))
    page = upload(client, season, TABLE.format("Bob", "Ann"))
    assert "Ann 1, Bob 2" in page.text
    assert "Bob 1, Ann 2" in page.text
    confirm(client, page)
    assert standings(season)[0][2] == "Ann"


def test_nights_are_matched_by_the_clubs_own_date(client, season):
    season.club.time_zone = "America/Chicago"
    season.club.save()
    night = NightFactory(season=season, starts_at=datetime(2026, 1, 14, 1, 30, tzinfo=UTC))
    bring(client, season, TABLE.format("Ann", "Bob"))
    assert Table.objects.get().night == night


def test_a_night_still_being_played_stays_open(client, season):
    seated(NightFactory(season=season), *MemberFactory.create_batch(2, club=season.club))
    bring(client, season, TABLE.format("Ann", "Bob").replace(",1,", ",2,"))
    assert (Table.objects.count(), season.nights.get().closed) == (2, False)


def test_weeks_become_undated_nights_in_order(client, season):
    bring(client, season, "Player,Week 10,Week 2\nAnn,3,0\n")
    bring(client, season, "Player,Wk 1\nAnn,4.5\n")
    assert [str(night) for night in season.nights.filter(dated=False)] == [
        "Week 1",
        "Week 2",
        "Week 10",
    ]
    assert standings(season) == [("", 1, "Ann", 7.5, 3, 0)]


def test_dates_that_read_both_ways_are_asked_about(client, season):
    page = upload(client, season, TABLE.format("Ann", "Bob").replace("2026-01-13", "01/02/2026"))
    assert "which comes first" in page.text
    confirm(client, post(client, page, order="month"))
    assert str(season.nights.get()) == "2 Jan 2026"


@pytest.mark.parametrize(
    ("members", "written"),
    [(["Rosa Quill"], "Rosa Quil"), (["Zoë Hart"], "Hart, Zoe"), (["Dave", "Dave"], "Dave")],
)
def test_near_matches_and_namesakes_are_the_organisers_to_decide(client, season, members, written):
    *_, meant = (MemberFactory(club=season.club, name=name) for name in members)
    page = upload(client, season, TABLE.format(f'"{written}"', "Bob"))
    (question,) = page.context["form"].fields
    confirm(client, post(client, page, **{question: f"member {meant.pk}"}))
    assert meant.placings.get().place == 1


def test_an_answer_cannot_name_another_clubs_member(client, season):
    MemberFactory(club=season.club, name="Rosa Quill")
    page = upload(client, season, TABLE.format("Rosa Quil", "Bob"))
    (question,) = page.context["form"].fields
    assert post(client, page, **{question: f"member {MemberFactory().pk}"}).context["form"].errors


def test_many_doubtful_names_are_asked_a_hundred_at_a_time(client, season):
    for number in range(110):
        MemberFactory(club=season.club, name=f"Rosa Quill {number:03}")
    page = upload(client, season, "\n".join(f"Rosa Quil {number:03}" for number in range(110)))
    page = post(client, page, **dict.fromkeys(page.context["form"].fields, "new"))
    assert len(page.context["form"].fields) == 10


def test_nothing_is_imported_if_the_club_changed_since_the_preview(client, season):
    page = upload(client, season, TABLE.format("Ann", "Bob"))
    MemberFactory(club=season.club, name="Ann")
    confirm(client, page)
    assert not Table.objects.exists()


def test_a_failure_halfway_adds_nothing(client, season, monkeypatch):
    page = upload(client, season, TABLE.format("Ann", "Bob"))
    monkeypatch.setattr(importing.NewRows, "_save_entries_and_adjustments", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        confirm(client, page)
    assert (season.club.members.count(), season.nights.count()) == (1, 0)


def test_an_upload_is_its_organisers_alone_and_for_a_day(client, season):
    upload(client, season, "Ann\nBob")
    kept = Upload.objects.get()
    assert not importing.uploads_of(MemberFactory(club=season.club, role="owner"))
    Upload.objects.update(created_at=kept.created_at - timedelta(hours=25))
    assert not importing.uploads_of(kept.member)


def test_a_club_takes_a_roster_and_sends_results_to_a_season(client, season):
    url = reverse("import_roster", args=[season.club.slug])
    page = client.post(url, {"text": TABLE.format("Ann", "Bob")}, follow=True)
    assert "Open a season" in page.text
    confirm(client, client.post(url, {"text": "Name\tE-mail\nAnn\tann@example.org"}, follow=True))
    assert season.club.members.get(name="Ann").email == "ann@example.org"


@pytest.fixture
def full_season(client, season):
    bring(client, season, "Name,Division\n=1+1,Top\n'@Ann,Top\nIdle,Lower")
    formula, idle = (season.club.members.get(name=name) for name in ("=1+1", "Idle"))
    bring(client, season, "Player,Week 1\n=1+1,-1.333333\n")
    daves = MemberFactory.create_batch(2, club=season.club, name="Dave", email="d@example.org")
    night = NightFactory(season=season)
    results.void(played(night, idle, daves[0]), "corrected", None, "-Misdeal")
    played(night, formula, *daves, places=[1, 2, 2])
    played(NightFactory(season=season, starts_at=night.starts_at), *daves)
    played(NightFactory(season=season, final=True), daves[1], formula)
    for _ in range(2):
        season.adjustments.create(member=daves[1], points=Decimal("-1.5"), reason="+Late")
    return season


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_export_imports_to_the_same_standings(client, user, full_season, ending, elsewhere):
    exported = export(client, full_season, ending)
    copy = SeasonFactory() if elsewhere else SeasonFactory(club=full_season.club)
    if elsewhere:
        MemberFactory(club=copy.club, user=user, role="owner", name="Secretary")
    bring(client, copy, exported)
    assert standings(copy) == standings(full_season)
    assert copy.nights.filter(final=True).count() == 1
    assert Table.objects.get(night__season=copy, result__void=True).result.reason == "-Misdeal"
    assert "Nothing to add" in upload(client, full_season, exported).text
    offline = {(row.name, row.points) for row in standings_of(read_sheet(exported))}
    assert offline == {(name, points) for _, _, name, points, *_ in standings(full_season)}


def test_an_id_outranks_a_name(client, full_season):
    exported = export(client, full_season, "csv")
    full_season.club.members.filter(name="Idle").update(name="Renamed")
    copy = SeasonFactory(club=full_season.club)
    bring(client, copy, exported)
    assert standings(copy) == standings(full_season)


def test_an_export_holds_no_formula_and_no_email(client, full_season):
    text = export(client, full_season, "csv").decode()
    assert ",'=1+1," in text
    assert "example.org" not in text
    page = openpyxl.load_workbook(io.BytesIO(export(client, full_season, "xlsx"))).active
    assert {cell.data_type for row in page for cell in row if cell.value == "=1+1"} == {"s"}


@pytest.mark.parametrize(("hours", "closed"), [(1, False), (5, True)])
def test_an_import_closes_a_night_only_once_it_is_past(client, user, time_machine, hours, closed):
    night = NightFactory()
    time_machine.move_to(night.starts_at + timedelta(hours=hours))
    MemberFactory(club=night.season.club, user=user, role="organiser")
    client.force_login(user)
    bring(client, night.season, TABLE.format("Ann", "Bob"))
    night.refresh_from_db()
    assert (night.tables.count(), night.closed) == (1, closed)


def test_an_import_does_not_bring_back_a_final_that_was_replaced(client, season):
    old = NightFactory(season=season, final=True, cancelled=True)
    final = NightFactory(season=season, final=True)
    page = upload(client, season, TABLE.format("Ann", "Bob"))
    assert "stays cancelled" in page.text
    confirm(client, page)
    assert old.tables.exists()
    assert season.nights.get(cancelled=False) == final


def test_a_formula_with_no_saved_value_is_named():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Week 1", "Week 2"], ["Ann", 12, "=6+6"], ["Bob", None, 4]):
        book.active.append(row)
    book.save(file)
    assert "starting with Sheet!C2. " in read_sheet(file.getvalue()).warnings[0]


def test_a_full_club_refuses_imports_and_newcomers_alike(client, season, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 1)
    assert "1 members at most" in upload(client, season, TABLE.format("Ann", "Bob")).text
    with pytest.raises(Refusal, match="1 members at most"):
        check_in.add_newcomer(NightFactory(season=season), "Ann")


GRID = "Player,{}\nAnn,12\nBob,0\n"
RESULTS = TABLE.format("Ann", "Bob")
SECOND_GAME = "date,game,table,player,place\n2026-01-13,2,1,Ann,1\n2026-01-13,2,1,Bob,2\n"


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        (RESULTS, GRID.format("Week 1"), True),
        (GRID.format("Week 1"), RESULTS, True),
        (RESULTS, GRID.format("2026-01-18"), True),
        (GRID.format("2026-01-13"), SECOND_GAME, True),
        (RESULTS, GRID.format("2026-01-20"), False),
        (RESULTS, RESULTS.replace("-13", "-14"), False),
        (GRID.format("Week 1"), GRID.format("Week 2"), False),
    ],
)
def test_the_preview_warns_of_nights_counted_twice_and_shows_the_totals(
    client, season, first, second, warned
):
    bring(client, season, first)
    page = upload(client, season, second)
    assert ("may count nights twice" in page.text) == warned
    assert "12 to <b>24</b>" in page.text


def test_the_totals_in_the_preview_are_those_after_the_import(client, season):
    season.best = 4
    season.save()
    page = upload(client, season, (SAMPLES / "results.csv").read_bytes())
    confirm(client, page)
    promised = [(now.name, now.points, now.played) for _, now in page.context["effect"].totals]
    assert promised == [row[2:5] for row in standings(season)]


@pytest.mark.parametrize(
    ("members", "written", "chosen"),
    [
        (["Zoë Hart", "Zoe Harte"], "ZOE HART", True),
        (["Søren Łuk"], "Soren Luk", True),
        (["Zoë Hart", "Zoé Hart"], "Zoe Hart", False),
        (["Rosa Quill"], "Rosa Quil", False),
    ],
)
def test_a_match_but_for_accents_or_case_is_already_chosen(
    client, season, members, written, chosen
):
    meant, *_ = [MemberFactory(club=season.club, name=name) for name in members]
    page = upload(client, season, TABLE.format(written, "Bob"))
    (question,) = page.context["form"]
    assert question.value() == (f"member {meant.pk}" if chosen else None)
    assert f"The same person as {meant}, already in the club" in page.text


def final_on(day, counts="final"):
    return f"2026-03-{day},1,Ann,1,{counts}\n2026-03-{day},1,Bob,2,{counts}\n"


@pytest.mark.parametrize(
    ("scheduled", "rows", "tables"),
    [
        (True, final_on(17), 0),
        (False, final_on(17) + final_on(24), 0),
        (True, final_on(17, "void final"), 1),
        (False, final_on(17, "void final") + final_on(24), 2),
    ],
)
def test_an_import_never_makes_a_second_final(client, season, scheduled, rows, tables):
    if scheduled:
        NightFactory(season=season, final=True)
    page = upload(client, season, f"date,table,player,place,counts as\n{rows}")
    assert ("The sheet has" in page.text) == (not tables)
    confirm(client, page)
    assert Table.objects.count() == tables
    assert season.nights.filter(final=True, cancelled=False).count() == (scheduled or tables > 0)


def test_a_season_with_the_most_divisions_exports_and_imports(client, season):
    season.divisions = [f"Division {number}" for number in range(MAX_DIVISIONS)]
    season.save()
    for name in season.divisions:
        season.entries.create(member=MemberFactory(club=season.club), division=name)
    copy = SeasonFactory(club=season.club)
    bring(client, copy, export(client, season, "csv"))
    assert copy.divisions == season.divisions


@pytest.mark.parametrize("games", [MAX_GAMES, MAX_GAMES + 8])
def test_a_night_can_be_edited_with_all_the_games_it_has(client, season, games):
    bring(client, season, SECOND_GAME.replace(",2,1,", f",{games},1,"))
    page = client.get(reverse("night_edit", args=[season.club.slug, season.nights.get().pk]))
    fields = page.context["form"].initial | {"place": "The Bell"}
    assert "games" in post(client, page, **fields | {"games": games + 1}).context["form"].errors
    post(client, page, **fields)
    assert (season.nights.get().place, season.nights.get().games) == ("The Bell", games)


def test_the_most_points_that_import_can_be_corrected(client, season):
    bring(client, season, f"Player,Week 1\nAnn,{MAX_POINTS}\nBob,1")
    page = client.get(reverse("table_correct", args=[season.club.slug, Table.objects.get().pk]))
    bob = season.club.members.get(name="Bob")
    fields = page.context["form"].initial | {"reason": "Misread", f"value_{bob.pk}": 2}
    post(client, page, **fields, save="")
    assert [row[3] for row in standings(season)] == [MAX_POINTS, 2]


@pytest.mark.parametrize("route", ["export_results", "standings"])
def test_no_name_corrupts_a_workbook(client, season, route):
    players = [MemberFactory(club=season.club, name=name) for name in ("A\uffffnn", "Bob")]
    played(NightFactory(season=season), *players)
    file = client.get(reverse(route, args=[season.club.slug, season.pk]), {"format": "xlsx"})
    assert "Ann" in list(openpyxl.load_workbook(io.BytesIO(file.content)).active.values)[1]


def meanwhile(monkeypatch, change):
    """Make this change between the planning of an import and its lock."""
    prepare, changes = importing.NewRows, [change]

    def overtaken(*args):
        rows = prepare(*args)
        if changes:
            changes.pop()()
        return rows

    monkeypatch.setattr(importing, "NewRows", overtaken)


def test_an_import_overtaken_by_its_own_second_tap_adds_nothing(client, season, monkeypatch):
    page = upload(client, season, RESULTS)
    meanwhile(monkeypatch, lambda: confirm(client, page))
    confirm(client, page)
    assert (Table.objects.count(), season.club.members.count()) == (1, 3)


def test_an_import_overtaken_by_a_result_for_its_table_adds_nothing(client, season, monkeypatch):
    night = NightFactory(season=season)
    players = [MemberFactory(club=season.club, name=name) for name in ("Ann", "Bob")]
    page = upload(client, season, RESULTS)
    meanwhile(monkeypatch, lambda: played(night, *players))
    confirm(client, page)
    assert Table.objects.get().result.source == "entered"


def test_an_import_overtaken_by_something_else_is_planned_again(client, season, monkeypatch):
    page = upload(client, season, RESULTS)
    meanwhile(monkeypatch, lambda: MemberFactory(club=season.club, name="Someone else"))
    confirm(client, page)
    assert Table.objects.get().result.source == "imported"
