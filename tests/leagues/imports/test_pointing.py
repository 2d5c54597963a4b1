"""The import page: pointing at a sheet, and what the club remembers of it."""

import io
import subprocess
from datetime import timedelta

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from core import jobs
from core.jobs.running import run_due
from leagues.clubs.services import deleting
from leagues.imports.services import retired, shapes, uploads
from leagues.imports.services.plan import plan_import
from leagues.models import Season, SheetShape, Table, Upload
from leagues.sheets import files, isolation
from leagues.sheets.choices import Choices
from leagues.sheets.sheet import Unreadable
from tests.leagues.factories import MemberFactory, SeasonFactory
from tests.leagues.imports.test_importing import standings
from tests.leagues.person import Person

RESULTS = "Date,Table,Player,Place\n2026-01-13,1,Ann,1\n2026-01-13,1,Bob,2\n"
TWO_NAMES = "Player,Known as,Week 1\nAnn Lee,Annie,12\nBob Roy,Bobby,30\n"
NEXT_WEEK = (
    "Player,Known as,Week 1,Week 2\nAnn Lee,Annie,12,24\nBob Roy,Bobby,30,0\nCy Fox,Cy,,40\n"
)
ACROSS = "Date,Ann,Bob,Cy\n2026-03-03,1,2,3\n2026-03-10,2,3,1\n"
POLISH = "Name\nŁukasz Żółć\nMałgorzata Świątek\n"
UPDATE, REMEMBERED = "Update the result", "were remembered"


@pytest.fixture
def season(db):
    return SeasonFactory()


@pytest.fixture
def rosa(season):
    return Person(season.club, "owner", name="Rosa")


def shown(person, season, sheet):
    file = SimpleUploadedFile("sheet", sheet.encode() if isinstance(sheet, str) else sheet)
    return person.open("import_sheet", season).press("Preview", file=file)


def by_nickname(person, season):
    return shown(person, season, TWO_NAMES).press(UPDATE, **{"column-1": "player"})


def sent_by(tab):
    fields = next(button.data for button in tab.buttons() if button.label == UPDATE)
    return {name: value for name, [value] in fields.items()}


def meanings(tab):
    return [value for name, value in sent_by(tab).items() if name.startswith("column-")]


def points(season):
    return {name: total for _, _, name, total, *_ in standings(season)}


def workbook(**pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in pages.items():
        page = book.create_sheet(title)
        for line in text.splitlines():
            page.append(line.split(","))
    book.save(file)
    return file.getvalue()


def test_the_page_shows_the_cells_as_text_with_each_columns_meaning(rosa, season):
    tab = shown(rosa, season, RESULTS.replace("Ann", "<i>Ann</i>"))
    assert meanings(tab) == ["date", "table", "player", "place"]
    assert sent_by(tab).items() >= {("layout", "results"), ("header_row", "1")}
    assert "<td>&lt;i&gt;Ann&lt;/i&gt;</td>" in tab.html


def test_a_sheet_that_is_not_recognised_opens_and_can_be_pointed_out(rosa, season):
    tab = shown(rosa, season, "Pryd,Pwy,Safle\n2026-01-13,Ann,1\n2026-01-13,Bob,2\n")
    assert "<td" in tab.html
    assert not tab.offers("Import")
    tab = tab.press(UPDATE, layout="results").press(UPDATE, header_row="1")
    tab.press(UPDATE, **{"column-0": "date", "column-1": "player", "column-2": "place"}).press(
        "Import"
    )
    assert points(season) == {"Ann": 12, "Bob": 0}


def test_a_sheet_with_no_header_is_read_once_its_layout_is_chosen(rosa, season):
    tab = shown(rosa, season, "2026-03-03,Ann,Bob,Cy\n2026-03-10,Ann,Cy,Bob\n")
    tab.press(UPDATE, layout="games").press("Import")
    assert points(season) == {"Ann": 24, "Bob": 6, "Cy": 6}


def test_a_doubt_is_settled_before_anything_is_imported(rosa, season):
    tab = shown(rosa, season, ACROSS)
    assert not tab.offers("Import")
    plan = plan_import(season.club, season, retired.sheet_in(Upload.objects.get()), {})
    rosa.client.post(tab.address, {"fingerprint": plan.fingerprint})
    assert not Table.objects.exists()
    tab.press("Places").press("Import")
    assert points(season) == {"Ann": 18, "Cy": 12, "Bob": 6}


def test_another_worksheet_is_read_afresh(rosa, season):
    tab = shown(rosa, season, workbook(Spring=RESULTS, Autumn=TWO_NAMES))
    tab = tab.press(UPDATE, worksheet="Spring").press(UPDATE, **{"column-1": "ignore"})
    tab.press(UPDATE, worksheet="Autumn").press("Import")
    assert points(season) == {"Ann Lee": 12, "Bob Roy": 30}


def test_saved_as_is_chosen_remembered_and_not_forced_on_unicode(rosa, season):
    shown(rosa, season, POLISH.encode("cp1250")).press(UPDATE, encoding="cp1250").press("Import")
    assert season.club.members.filter(name="Łukasz Żółć").exists()
    for encoding in ("cp1250", "utf-8"):
        tab = shown(rosa, season, f"{POLISH}Paweł Bąk\n".encode(encoding))
        assert "<dd>Paweł Bąk</dd>" in tab.html


def test_a_file_is_parsed_once(rosa, season, monkeypatch):
    tab = shown(rosa, season, TWO_NAMES)
    monkeypatch.delattr(uploads, "open_book")
    tab.press(UPDATE, **{"column-1": "player"}).press("Import")
    assert points(season) == {"Annie": 12, "Bobby": 30}


def test_next_weeks_file_is_one_tap_for_any_organiser(rosa, season):
    by_nickname(rosa, season).press("Import")
    tab = shown(Person(season.club), season, NEXT_WEEK)
    assert REMEMBERED in tab.html
    tab.press("Import")
    assert points(season) == {"Annie": 36, "Bobby": 30, "Cy": 40}
    assert SheetShape.objects.count() == 1


def test_remembered_columns_follow_their_headings(rosa, season):
    by_nickname(rosa, season).press("Import")
    moved = "Rank,Player,Known as,Week 1,Week 2\n1,Ann Lee,Annie,12,24\n2,Bob Roy,Bobby,30,0\n"
    shown(rosa, season, moved).press("Import")
    assert points(season) == {"Annie": 36, "Bobby": 30}


def test_choices_are_not_used_for_another_shape_or_another_club(rosa, season):
    by_nickname(rosa, season).press("Import")
    for other in (RESULTS, TWO_NAMES.replace("Known as", "Town"), "Player,Known as\nAnn,Annie\n"):
        assert REMEMBERED not in shown(rosa, season, other).html
    elsewhere = SeasonFactory()
    assert REMEMBERED not in shown(Person(elsewhere.club), elsewhere, NEXT_WEEK).html


def test_choices_are_remembered_only_once_imported_and_can_be_forgotten(rosa, season):
    assert "<dd>Ann Lee, Bob Roy" in by_nickname(rosa, season).press("Drop my changes").html
    assert not SheetShape.objects.exists()
    by_nickname(rosa, season).press("Import")
    tab = shown(rosa, season, NEXT_WEEK)
    for _ in range(2):
        assert meanings(tab.press("Forget them")) == ["player", "ignore", "score", "score"]
    assert REMEMBERED not in shown(rosa, season, NEXT_WEEK).html


def test_what_is_remembered_names_nobody_and_goes_with_the_club(rosa, season, time_machine):
    shown(rosa, season, workbook(Annabel=ACROSS)).press("Places").press("Import")
    assert "Ann" not in repr(SheetShape.objects.values().get())
    deleting.delete_club(season.club)
    time_machine.move_to(timezone.now() + timedelta(days=31))
    jobs.enqueue(deleting.erase_deleted)
    run_due()
    assert not SheetShape.objects.exists()


def test_only_the_newest_shapes_are_kept(rosa, season, monkeypatch):
    monkeypatch.setattr(shapes, "MAX_SHAPES", 1)
    by_nickname(rosa, season).press("Import")
    shown(rosa, season, ACROSS.replace("Ann,Bob,Cy", "Di,Ed,Flo")).press("Places").press("Import")
    assert SheetShape.objects.get().choices["values"] == "places"


def test_an_old_page_imports_what_it_showed_and_only_once(rosa, season):
    old = shown(rosa, season, TWO_NAMES)
    for _ in range(2):
        assert "<dd>Annie, Bobby" in old.press(UPDATE, **{"column-1": "player"}).html
    done = old.press("Import")
    assert "no longer waiting" in old.press("Import").said
    assert points(season) == {"Ann Lee": 12, "Bob Roy": 30}
    assert "Undone" in done.press("Undo").said
    assert points(season) == {}


@pytest.mark.parametrize("change", [{"column-1": "player"}, {"former": "yes"}])
def test_a_change_that_was_not_yet_shown_is_kept_and_nothing_is_imported(rosa, season, change):
    tab = shown(rosa, season, TWO_NAMES)
    assert "Check it, and import again" in tab.press("Import", **change).said
    assert not Table.objects.exists()
    assert sent_by(rosa.go(tab.address)).items() >= change.items()


def test_any_name_is_matched_to_any_member_and_the_rest_come_in_as_former(rosa, season):
    hilda = MemberFactory(club=season.club, name="Hilda Marsh")
    tab = shown(rosa, season, RESULTS).press(UPDATE, former="yes")
    assert "valid choice" in tab.press("Match", who=f"member {MemberFactory().pk}").html
    tab.press("Match", who=f"member {hilda.pk}").press("Import")
    assert points(season) == {"Hilda Marsh": 12, "Bob": 0}
    assert not season.club.members.get(name="Bob").active


@pytest.mark.parametrize(
    "sent",
    [
        {"shown": "[]"},
        {"shown": "{"},
        {"worksheet": "Gone", "header_row": "99999", "layout": "x", "column-0": "x"},
        {"header_row": "²", "encoding": "rot13", "settle": "layout"},
    ],
)
def test_nonsense_changes_nothing(rosa, season, sent):
    tab = shown(rosa, season, RESULTS)
    tab.press(UPDATE, **sent)
    rosa.go(tab.address).press("Import")
    assert points(season) == {"Ann": 12, "Bob": 0}


def test_the_members_page_takes_just_the_names_from_a_table_of_points(rosa, season):
    tab = rosa.open("import_roster", season.club)
    tab.press("Preview", file=None, text="Name,Points\nAnn,4\nBob,2\n").press("Import")
    tab = tab.press("Preview", file=None, text=RESULTS.replace("Ann", "Cy"))
    assert not tab.offers("Import")
    tab.press(UPDATE, layout="roster").press("Import")
    assert [member.name for member in season.club.members.all()] == ["Ann", "Bob", "Cy", "Rosa"]


def test_a_season_closed_or_deleted_meanwhile_takes_no_import(rosa, season):
    tab = shown(rosa, season, RESULTS)
    Season.objects.update(closed_at=timezone.now())
    assert not rosa.go(tab.address).offers("Import")
    deleting.delete_season(season)
    assert "no longer waiting" in tab.press("Import").said
    in_place = rosa.client.post(tab.address, headers={"HX-Request": "true"})
    assert in_place["HX-Redirect"] == season.club.get_absolute_url()


def test_an_upload_of_the_first_release_opens_with_its_answers(rosa, season):
    data = RESULTS.replace("2026-01-13", "01/02/2026").encode()
    upload = Upload.objects.create(member=rosa.member, season=season, data=data, day_first=False)
    rosa.go(reverse("import_preview", args=[season.club.slug, upload.pk])).press("Import")
    assert str(season.nights.get()) == "2 Jan 2026"


def test_a_program_is_still_refused_a_sheet_that_cannot_be_read(rosa, season):
    with pytest.raises(Unreadable, match="Open a season"):
        retired.keep(rosa.member, None, RESULTS.encode())
    assert not Upload.objects.exists()


def test_uploads_go_after_a_day_or_with_their_account(rosa, season):
    other = Person(season.club)
    for person in (rosa, other):
        shown(person, season, RESULTS)
    Upload.objects.filter(member=rosa.member).update(
        created_at=timezone.now() - timedelta(hours=25)
    )
    uploads.clear_old_uploads.run()
    assert Upload.objects.get().member == other.member
    delete_account(other.member.user)
    assert not Upload.objects.exists()


def test_only_the_nights_that_gain_something_are_counted_and_listed(rosa, season):
    first = "Date,Player,Round,Points\n2026-03-03,Ann,1,9\n2026-03-03,Ann,2,3\n"
    shown(rosa, season, first).press("Import")
    tab = shown(rosa, season, first + "2026-03-10,Ann,1,5\n2026-03-10,Ann,2,7\n")
    assert "Points for 1 night<" in tab.html
    assert "<dd>10 Mar 2026 </dd>" in tab.html


def test_former_members_and_totals_are_called_what_they_are(rosa, season):
    tab = shown(rosa, season, "Player,Points\nAnn,48\nBob,32\n").press(UPDATE, former="yes")
    assert "<dt>2 former members</dt>" in tab.html
    assert "<dt>2 totals</dt>" in tab.html


def test_the_order_of_dates_is_asked_in_one_place_and_can_then_be_changed(rosa, season):
    tab = shown(rosa, season, RESULTS.replace("2026-01-13", "01/02/2026"))
    assert "dates" not in sent_by(tab)
    assert "2 Jan 2026" in tab.press("Continue", order="day").press(UPDATE, dates="month").html


def test_a_sheet_that_is_not_recognised_leads_to_its_layout(rosa, season):
    tab = shown(rosa, season, "Pryd,Pwy,Safle\n2026-01-13,Ann,1\n2026-01-13,Bob,2\n")
    assert 'href="#id_layout"' in tab.html
    assert 'href="#id_layout"' not in tab.press(UPDATE, layout="results").html


def test_a_question_about_namesakes_says_how_to_write_them(rosa, season):
    first, _ = MemberFactory.create_batch(2, club=season.club, name="<i>Ann")
    tab = shown(rosa, season, RESULTS.replace("Ann", "<i>Ann"))
    assert f"such as “&lt;i&gt;Ann (no. {first.pk})”" in tab.html


def test_an_empty_file_is_refused_in_plain_words(rosa, season):
    assert "There is nothing in that file." in shown(rosa, season, b"").html


def test_a_sheet_that_only_differs_is_not_spoken_of_as_a_roster(rosa, season):
    shown(rosa, season, RESULTS).press("Import")
    tab = shown(rosa, season, RESULTS.replace("Ann,1", "Ann,2").replace("Bob,2", "Bob,1"))
    assert "1 table differs" in tab.html
    assert "Everyone in this sheet" not in tab.html


def test_taking_the_names_from_results_does_not_make_them_a_roster_in_a_season(rosa, season):
    tab = rosa.open("import_roster", season.club).press("Preview", file=None, text=RESULTS)
    tab = tab.press(UPDATE, layout="roster")
    assert "remembers these changes" not in tab.html
    tab.press("Import")
    shown(rosa, season, RESULTS).press("Import")
    assert points(season) == {"Ann": 12, "Bob": 0}


@pytest.mark.parametrize(("text", "advised"), [(RESULTS, True), (ACROSS, False)])
def test_names_only_is_advised_where_one_column_has_the_names(rosa, season, text, advised):
    tab = rosa.open("import_roster", season.club).press("Preview", file=None, text=text)
    assert "That holds results" in tab.html
    assert ("just the people" in tab.html) == advised


def test_new_members_with_one_name_are_listed_apart(rosa, season):
    tab = shown(rosa, season, "Name,Email\nDave,a@example.com\nDave,b@example.com\n")
    assert "<dd>Dave (a@example.com), Dave (b@example.com)</dd>" in tab.html


def test_prose_is_asked_about_before_it_becomes_members(rosa, season):
    tab = shown(rosa, season, "Dear all,\nThe next night is on Tuesday, bring biscuits.\nThanks")
    assert "looks like a sentence" in tab.html
    assert not tab.offers("Import")
    assert tab.press("That is right").offers("Import")


def test_a_player_at_two_tables_is_not_also_said_to_score_twice(rosa, season):
    html = shown(rosa, season, f"{RESULTS},2,Ann,1\n,,Cy,2\n").html
    assert "Ann is at 2 tables in one game on 13 Jan 2026, and was read as one person." in html
    assert "Nobody scores twice" in html
    assert "Each counts" not in html


def test_an_old_tab_leads_to_the_season_that_its_sheet_was_for(rosa, season):
    other = SeasonFactory(club=season.club)
    replaced, imported = shown(rosa, other, RESULTS), shown(rosa, season, RESULTS)
    imported.press("Import")
    assert rosa.go(imported.address).address == season.get_absolute_url()
    assert replaced.press("Import").address == other.get_absolute_url()
    in_place = rosa.client.post(imported.address, headers={"HX-Request": "true"})
    assert in_place["HX-Redirect"] == season.get_absolute_url()


LONG_ROSTER = (POLISH + "Paweł Bąk\n" * 4000).encode("cp1250")


def remember_encodings(club):
    shapes.remember(club, files.open_book(POLISH.encode("cp1250")), Choices(), "cp1250")
    for encoding in ("cp1251", "cp1253", "cp1254", "mac_roman"):
        shapes.remember(
            club, files.open_book(f"Player,{encoding}\nA,B".encode()), Choices(), encoding
        )


def test_remembered_shapes_are_tried_on_the_top_of_a_file_alone(rosa, season, monkeypatch):
    remember_encodings(season.club)
    whole = []

    def read_whole(data, encoding, since):
        whole.append(encoding)
        return files.read_text(data, encoding)

    monkeypatch.setattr(files, "read_isolated", read_whole)
    monkeypatch.delattr(shapes, "understand")
    upload = uploads.receive(rosa.member, season, LONG_ROSTER)
    assert whole == ["", "cp1250"]
    assert uploads.book_of(upload).pages[""][-1] == (4003, ["Paweł Bąk"])


def test_opening_a_file_again_gets_only_the_time_that_is_left(rosa, season, monkeypatch):
    remember_encodings(season.club)
    now, allowed = [100.0], []

    def slowly(data, encoding, seconds):
        allowed.append(seconds)
        now[0] += 1.5
        if seconds < 1.5:
            raise subprocess.TimeoutExpired("", seconds)
        return files.read_text(data, encoding)

    monkeypatch.setattr(isolation, "SECONDS", 2)
    monkeypatch.setattr(isolation, "_read", slowly)
    for module in (isolation, uploads):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    upload = uploads.receive(rosa.member, season, LONG_ROSTER)
    assert allowed == [2, 0.5]
    assert (upload.recalled, uploads.book_of(upload).guessed) == (None, True)
