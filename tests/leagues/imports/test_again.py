"""Importing again adds nothing, however the club has been tidied since."""

from datetime import timedelta
from decimal import Decimal

import pytest

from accounts.deletion import delete_account
from core.refusal import Refusal
from leagues.clubs.services import deleting, members, merging, personal_data
from leagues.history.services.undo import undo
from leagues.imports.services import exporting, importing, retired
from leagues.imports.services.effect import effect_of
from leagues.imports.services.plan import plan_import
from leagues.imports.services.scoring import scoring_of
from leagues.journal import acting
from leagues.models import Alias, Kind, Member, Placing, Result, Season, Step, Table
from leagues.seasons.services import schedule, seasons
from leagues.sheets.reader import read_sheet
from leagues.standings.services import corrections
from leagues.standings.services.corrections import Correction
from leagues.standings.services.one_table import WhoPlayed
from leagues.standings.services.standings import books_of
from tests.leagues.factories import MemberFactory, NightFactory, SeasonFactory, played


def sheet(*tables):
    """Each table is "date number name name…", in finishing order. A _ is a space."""
    rows = [
        f"{day if ' ' in day.replace('_', ' ') else f'2026-01-{day}'},{number},{name},{place}"
        for day, number, *names in map(str.split, tables)
        for place, name in enumerate(names, 1)
    ]
    return "\n".join(["Date,Table,Player,Place", *rows]).replace("_", " ")


FORTNIGHT = ("13 1 Ann Bob Cat", "13 2 Dan Eve Flo", "20 1 Flo Ann Dan", "20 2 Bob Eve Cat")
RESULTS = sheet(*FORTNIGHT)
GRID = "Player,Week 1,Week 2\nAnn,5,1\nBob,3,2\nCat,1,4\nDan,0,7\nEve,2,2\nFlo,9,0\n"


@pytest.fixture
def season(db):
    season = SeasonFactory()
    MemberFactory(club=season.club, role="owner", name="Secretary")
    return season


def member(season, name):
    return season.club.members.get(name=name)


def plan(season, text, **answers):
    read = read_sheet(text.encode() if isinstance(text, str) else text)
    keys = {person.name.replace(" ", "_"): key for key, person in read.people.items()}
    given = {
        keys[name]: f"member {who.pk}" if isinstance(who, Member) else keys.get(who, who)
        for name, who in answers.items()
    }
    season = Season.objects.get(pk=season.pk)
    made = plan_import(season.club, season, read, given)
    made.answers = given
    return made


def bring(season, text, **answers):
    made, by = plan(season, text, **answers), member(season, "Secretary")
    upload = retired.keep(by, season, text.encode() if isinstance(text, str) else text)
    upload.answers = made.answers
    with acting(by):
        importing.import_upload(upload, made.fingerprint)
    season.refresh_from_db()
    return made


def assert_nothing_new(season, text):
    again = plan(season, text)
    assert (again.names.doubts, again.obstacles, again.differences) == ([], [], [])
    assert not again.adds
    return again


def standings(season):
    rows = (row for division in books_of(season).divisions() for row in division.rows)
    return [(row.rank, row.name, row.points, row.played) for row in rows]


def as_released():
    """Release 1.0.0 remembered nothing."""
    Alias.objects.all().delete()
    Result.objects.update(night_mark="")


def move(night, days, **details):
    night.refresh_from_db()
    start = (night.starts_at + timedelta(days=days)).replace(tzinfo=None)
    schedule.change_night(night, night.moves, start, timedelta(hours=4), **details)


def correct(season, table, *names, **who):
    places = {member(season, name).pk: place for place, name in enumerate(names, 1)}
    correction = Correction(table.result_id, "Misread", places, {}, WhoPlayed(**who))
    corrections.correct(table, correction, member(season, "Secretary"))


def first_table(season):
    return season.nights.first().tables.first()


def undo_import(season):
    return undo(Step.objects.filter(kind=Kind.IMPORTED).last(), member(season, "Secretary"))


TIDYING = {
    "moved a day": lambda season: move(season.nights.first(), 1),
    "moved a month": lambda season: move(season.nights.first(), -30),
    "all put off a week": lambda season: [move(night, 7) for night in season.nights.all()],
    "night renamed": lambda season: move(season.nights.first(), 0, name="Burns Night"),
    "removed": lambda season: members.remove(member(season, "Ann"), member(season, "Secretary")),
    "merged": lambda season: merging.merge(
        MemberFactory(club=season.club, name="Mrs Hart"), member(season, "Ann")
    ),
    "corrected": lambda season: correct(season, first_table(season), "Cat", "Bob", "Ann"),
    "voided": lambda season: correct(season, first_table(season)),
}


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("text", [RESULTS, GRID], ids=["results", "grid"])
@pytest.mark.parametrize("tidy", TIDYING)
def test_nothing_is_added_after_tidying(season, tidy, text, released):
    bring(season, text)
    if released:
        as_released()
    TIDYING[tidy](season)
    assert_nothing_new(season, text)


def test_after_all_of_it_next_weeks_file_adds_only_next_week(season):
    bring(season, RESULTS)
    correct(season, first_table(season), "Dan", "Bob", "Cat", elsewhere="swap")
    members.edit_details(member(season, "Bob"), name="Robert Lowe")
    for tidy in ("merged", "all put off a week", "moved a day"):
        TIDYING[tidy](season)
    done = bring(season, sheet(*FORTNIGHT, "30 1 Ann Bob"))
    assert (done.already, len(done.tables), done.names.new, done.differences) == (4, 1, [], [])
    assert [one.member.name for one in Table.objects.latest("pk").result.placings.all()] == [
        "Mrs Hart",
        "Robert Lowe",
    ]
    said = " ".join(done.warnings)
    assert "13 Jan 2026 was imported or entered before, and is now 21 Jan 2026" in said
    assert "left as they now stand: 13 Jan 2026, table 1; 13 Jan 2026, table 2." in said


def test_a_sheet_that_was_mended_too_follows_the_nights_new_dates(season):
    bring(season, RESULTS)
    TIDYING["all put off a week"](season)
    assert_nothing_new(season, RESULTS.replace("-20", "-27").replace("-13", "-20"))


def test_a_new_table_joins_its_moved_night_unless_the_date_has_another(season):
    bring(season, sheet("13 1 Ann Bob"))
    moved = season.nights.get()
    move(moved, -7)
    assert list(plan(season, sheet("13 2 Cat Dan")).nights.values()) == [moved]
    other = NightFactory(season=season, starts_at=moved.starts_at)
    assert list(plan(season, sheet("13 1 Bob Ann")).nights.values()) == [other]


def test_an_export_is_known_after_its_night_has_moved(season):
    night = NightFactory(season=season)
    played(night, *MemberFactory.create_batch(3, club=season.club))
    exported = exporting.as_csv(season)
    move(night, 1)
    assert_nothing_new(season, exported)


def test_two_friends_may_repeat_a_result_and_are_only_warned(season):
    bring(season, sheet("13 1 Ann Bob"))
    as_released()
    move(season.nights.get(), 0, place="The Bell")
    again = plan(season, sheet("20 1 Ann Bob"))
    assert len(again.tables) == 1
    assert "already has points for 13 Jan 2026" in effect_of(again, season).doubles[0]


def test_a_date_with_no_year_joins_the_seasons_night(season):
    night = NightFactory(season=season)
    bring(season, sheet("13_Jan 1 Ann Bob"))
    assert Table.objects.get().night == night
    move(night, 40)
    assert_nothing_new(season, sheet("Jan_13 1 Ann Bob"))


def test_adding_the_year_to_a_date_makes_no_second_night(season):
    bring(season, sheet("13_Jan 1 Ann Bob"))
    assert_nothing_new(season, sheet("13 1 Ann Bob"))


@pytest.mark.parametrize(("counts", "back"), [("game", True), ("void", False)])
def test_the_preview_says_when_a_cancelled_night_is_put_back(season, counts, back):
    NightFactory(season=season, cancelled=True)
    rows = "".join(f"2026-01-13,1,{seat},{counts}\n" for seat in ("Ann,1", "Bob,2"))
    done = bring(season, f"Date,Table,Player,Place,Counts as\n{rows}")
    assert any("puts it back on" in warning for warning in done.warnings) == back
    assert season.nights.get().cancelled != back


def test_a_name_changed_since_the_first_release_is_asked_about_once(season):
    bring(season, RESULTS)
    as_released()
    ann = member(season, "Ann")
    members.edit_details(ann, name="Mrs Hart")
    (doubt,) = plan(season, RESULTS).names.doubts
    assert doubt.likely == f"member {ann.pk}"
    assert bring(season, RESULTS, Ann=ann).only_answers
    assert_nothing_new(season, RESULTS)


@pytest.mark.parametrize("released", [False, True])
def test_a_roster_with_both_names_of_a_merge_makes_no_duplicate(season, released):
    roster = "Name\nRosa Quil\nRosa Quill\n"
    bring(season, roster)
    if released:
        as_released()
    merging.merge(member(season, "Rosa Quill"), member(season, "Rosa Quil"))
    assert_nothing_new(season, roster)


def test_undoing_a_merge_parts_the_names_again(season):
    bring(season, RESULTS)
    TIDYING["merged"](season)
    undo(Step.objects.last(), member(season, "Secretary"))
    assert member(season, "Ann").pk in assert_nothing_new(season, RESULTS).names.who.values()


def test_any_name_can_be_any_member_and_is_remembered_for_the_club(season):
    rosa = MemberFactory(club=season.club, name="Rosa Quill")
    bring(season, sheet("13 1 Mum Bob"), Mum=rosa)
    later = plan(SeasonFactory(club=season.club), sheet("20 1 Bob Mum"))
    assert (later.names.doubts, later.names.new) == ([], [])
    assert later.names.recognised == ["Mum is Rosa Quill, already in the club."]
    assert len(plan(SeasonFactory(), sheet("20 1 Bob Mum")).names.new) == 2


def test_a_changed_answer_stands_until_its_import_is_undone(season):
    rosa, ida = MemberFactory.create_batch(2, club=season.club)
    bring(season, sheet("13 1 Mum Bob"), Mum=rosa)
    bring(season, sheet("20 1 Mum Bob"), Mum=ida)
    assert ida.pk in plan(season, "Name\nMum").names.who.values()
    undo_import(season)
    assert rosa.pk in plan(season, "Name\nMum").names.who.values()


def test_namesakes_are_kept_apart_and_told_apart(season):
    old = MemberFactory(club=season.club, name="Dave")
    bring(season, sheet("13 1 Dave Bob"), Dave="new")
    new = season.club.members.filter(name="Dave").last()
    assert (old.placings.count(), new.placings.count()) == (0, 1)
    again = plan(season, sheet("13 1 Bob Dave"))
    assert again.names.recognised == [f"Dave is Dave (no. {new.pk}), already in the club."]
    assert again.differences[0].in_sheet == f"Bob 1, Dave (no. {new.pk}) 2"


def test_a_name_that_someone_else_has_taken_is_asked_about(season):
    bring(season, sheet("13 1 Dave Bob"))
    members.edit_details(member(season, "Dave"), name="David Lowe")
    beside = plan(season, sheet("20 1 Dave David_Lowe"))
    assert [beside.sheet.people[key].name for key in beside.names.new] == ["Dave"]
    MemberFactory(club=season.club, name="Dave")
    (doubt,) = plan(season, sheet("20 1 Dave Bob")).names.doubts
    assert len(doubt.choices) == 2


def test_the_sites_own_marks_find_their_members(season, user):
    one = MemberFactory(club=season.club, name="Dave")
    two = MemberFactory(club=season.club, name="Dave", user=user)
    bring(season, sheet(f"13 1 Dave_(no._{one.pk}) Dave_(@{user.username})"))
    assert [placing.member for placing in Placing.objects.all()] == [one, two]
    (doubt,) = plan(season, f"Name\nZed (no. {one.pk})").names.doubts
    assert doubt.likely is None
    assert plan(season, f"Name\nDave (no. {MemberFactory(name='Dave').pk})").names.new


def test_answers_that_point_at_each_other_make_one_member(season):
    bring(season, sheet("13 1 Mum Bob", "20 1 Rosa Bob"), Mum="Rosa", Rosa="Mum")
    assert season.club.members.count() == 3


def test_people_from_an_old_season_can_be_former_members(season):
    by, read = member(season, "Secretary"), read_sheet(sheet("13 1 Ann Secretary").encode())
    importing.NewRows(plan_import(season.club, season, read, {}, former=True), season, by).save()
    assert dict(season.club.members.values_list("name", "active")) == {
        "Ann": False,
        "Secretary": True,
    }


def test_a_cleared_address_and_division_stay_cleared(season):
    roster = "Name,E-mail,Division\nAnn,ann@example.org,Top\nBob,,Lower"
    bring(season, roster)
    members.edit_details(member(season, "Ann"), email="")
    seasons.set_divisions(season.pk, season.version, {member(season, "Bob").pk: ""})
    assert_nothing_new(season, roster)


def test_an_undone_adjustment_stays_undone(season):
    text = "Date,Table,Player,Place,Points,Counts as,Reason\n,,Ann,,3,adjustment,Tea\n"
    bring(season, text)
    corrections.undo_adjustment(season.adjustments.get(), member(season, "Secretary"))
    TIDYING["merged"](season)
    assert_nothing_new(season, text)


TOTALS = "Rank,Player,Total\n1,Ann,12\n2,Bob,6\n3,Cat,0\n"


@pytest.mark.parametrize("text", [TOTALS, "Player,Week 1,Adjustment\nAnn,3,12\nBob,1,6\n"])
def test_totals_are_carried_forward_once_until_they_are_undone(season, text):
    bring(season, text)
    TIDYING["merged"](season)
    assert_nothing_new(season, text)
    more = text.replace("12", "15")
    assert "Ann already has 12 carried forward" in assert_nothing_new(season, more).warnings[-1]
    corrections.undo_adjustment(season.adjustments.first(), member(season, "Secretary"))
    assert_nothing_new(season, text)
    assert [one.points for one in plan(season, more).adjustments] == [15]


def test_a_seasons_own_totals_add_nothing_and_later_ones_are_warned_of(season):
    bring(season, sheet("13 1 Ann Bob Cat"))
    assert_nothing_new(season, TOTALS)
    later = plan(season, TOTALS.replace("12", "15"))
    assert "already has results for Ann, Bob" in effect_of(later, season).doubles[0]


@pytest.mark.parametrize(("order", "warned"), [("Ann Bob Cat", True), ("Cat Ann Bob", False)])
def test_the_games_behind_carried_totals_are_warned_of(season, order, warned):
    bring(season, TOTALS)
    assert bool(effect_of(plan(season, sheet(f"13 1 {order}")), season).doubles) == warned


def test_a_player_swapped_in_does_not_score_again_at_a_new_table(season):
    bring(season, sheet("13 1 Ann Bob"))
    MemberFactory(club=season.club, name="Cat")
    correct(season, first_table(season), "Ann", "Cat")
    again = plan(season, sheet("13 1 Ann Bob", "13 2 Cat Dan"))
    assert (again.tables, again.already, len(again.differences)) == ([], 1, 1)


def test_an_answer_cannot_score_a_member_twice_in_a_game(season):
    rosa = MemberFactory(club=season.club, name="Rosa")
    with pytest.raises(Refusal, match="twice in one game"):
        bring(season, sheet("13 1 Rosa Bob", "13 2 Mum Dan"), Mum=rosa)
    assert not Table.objects.exists()


def test_a_second_table_for_one_player_becomes_a_further_game(season):
    text = sheet("13 1 Ann Bob", "13 2 Ann Cat", "13 3 Ann Dan")
    assert "table 2 becomes game 2" in " ".join(bring(season, text).warnings)
    assert [table.game_number for table in Table.objects.all()] == [1, 2, 3]
    assert_nothing_new(season, text)
    assert not plan(season, sheet("13 1 Ann Bob", "13 2 Cat Ann", "13 3 Ann Dan")).tables
    Table.objects.update(game_number=1)
    as_released()
    assert_nothing_new(season, text)


def test_undo_takes_the_memory_away_and_redo_brings_it_back(season):
    bring(season, RESULTS)
    assert undo_import(season).staying == 0
    assert (Alias.objects.count(), season.club.members.count()) == (0, 1)
    undo_import(season)
    members.edit_details(member(season, "Ann"), name="Mrs Hart")
    move(season.nights.first(), 1)
    assert_nothing_new(season, RESULTS)


def test_a_deleted_accounts_names_are_erased_and_do_not_come_back(season, user):
    rosa = MemberFactory(club=season.club, name="Rosa Quill", user=user)
    text = sheet("13 1 Rosie Bob")
    bring(season, text, Rosie=rosa)
    assert personal_data.collect(user)["clubs"][0]["names_in_spreadsheets"] == ["Rosie"]
    delete_account(user, keep_name=False)
    assert_nothing_new(season, text)
    bring(season, sheet("13 1 Rosie Bob", "20 1 Bob Rosie"))
    assert rosa.placings.count() == 2
    assert "Ros" not in str([*Alias.objects.values(), *Step.objects.values()])
    undo(Step.objects.filter(kind=Kind.IMPORTED).first(), member(season, "Secretary"))
    assert rosa.placings.count() == 1


def test_names_outlive_a_season_and_go_with_the_club(season):
    bring(season, RESULTS)
    deleting.delete_season(season)
    season.delete()
    assert Alias.objects.count() == 6
    season.club.delete()
    assert not Alias.objects.exists()


OWN = {
    "ladder": {"3": ["5", "2.5", "-1"]},
    "best": 1,
    "minimum_games": 2,
    "tie_breaks": ["head_to_head"],
}


@pytest.fixture
def scored(season):
    seasons.change_settings(season.pk, season.version, **OWN)
    bring(season, sheet(*FORTNIGHT, "27 1 Gus Ann Bob"))
    return season


@pytest.mark.parametrize("write", [exporting.as_csv, exporting.as_xlsx])
def test_an_export_brings_its_scoring_to_an_empty_season(scored, write):
    copy = SeasonFactory(club=scored.club)
    usual, effect = scoring_of(copy), effect_of(plan(copy, write(scored)), copy)
    (said,) = bring(copy, write(scored)).warnings
    assert "takes the sheet’s scoring in place of its own: points of 5, 2.5, -1; the best" in said
    assert standings(copy) == standings(scored)
    assert [now.points for _, now in effect.totals] == [row[2] for row in standings(copy)]
    undo_import(copy)
    copy.refresh_from_db()
    assert scoring_of(copy) == usual


def test_a_season_with_results_keeps_its_scoring(scored):
    other = SeasonFactory(club=scored.club)
    other.adjustments.create(member=member(scored, "Ann"), points=Decimal(1))
    assert "keeps its own scoring" in bring(other, exporting.as_csv(scored)).warnings[0]
    assert (other.ladder, other.best) == ({}, None)


@pytest.mark.parametrize("wrong", ["best 0", "best 99999", "best ²", "points 1 2", "points 1/0 0"])
def test_scoring_that_the_settings_would_refuse_is_left_out(scored, wrong):
    text = exporting.as_csv(scored).decode().replace("best 1", wrong)
    made = plan(SeasonFactory(club=scored.club), text)
    assert made.new_scoring is None
    assert "was not understood" in made.warnings[0]


@pytest.mark.parametrize("in_calendar", [True, False])
def test_a_date_with_no_year_is_not_taken_for_the_seasons_other_nights(season, in_calendar):
    bring(season, RESULTS)
    if in_calendar:
        NightFactory(season=season, starts_at=season.nights.last().starts_at + timedelta(days=7))
    later = plan(season, sheet("27_Jan 1 Ann Bob"))
    assert effect_of(later, season).doubles == []
    assert any("added with no date: 27 Jan." in one for one in later.warnings) != in_calendar


def test_an_old_sheet_asks_which_namesake_when_its_tables_are_the_others(season):
    bring(season, sheet("13 1 Dave Bob"))
    first = member(season, "Dave")
    bring(season, sheet("20 1 Bob Dave"), Dave="new")
    assert_nothing_new(season, sheet("20 1 Bob Dave"))
    (doubt,) = plan(season, sheet("13 1 Dave Bob")).names.doubts
    assert len(doubt.choices) == 2
    answered = plan(season, sheet("13 1 Dave Bob"), Dave=first)
    assert (answered.already, answered.differences) == (1, [])


def test_a_mistyped_mark_is_asked_about_and_a_right_one_needs_no_remark(season):
    one, two = MemberFactory.create_batch(2, club=season.club, name="Dave")
    (doubt,) = plan(season, f"Name\nDave (no. {two.pk + 99})").names.doubts
    assert set(doubt.choices) == {f"member {one.pk}", f"member {two.pk}"}
    assert plan(season, f"Name\nDave (no. {two.pk})").names.recognised == []


def test_a_grid_of_nights_that_have_tables_is_compared_by_its_points(season):
    bring(season, RESULTS)
    grid = "Player,2026-01-13,2026-01-20\nAnn,12,6\nBob,6,12\nDan,12,0\n"
    same = assert_nothing_new(season, grid)
    assert (same.already, same.warnings) == (2, [])
    assert assert_nothing_new(season, grid.replace("Bob,6", "Bob,7")).warnings == [
        "13 Jan 2026 has tables here, and they stand. Bob has 6 here and 7 in the sheet."
    ]


def test_a_grid_does_not_repeat_the_adjustments_that_it_sums(season):
    bring(season, RESULTS)
    for points in (3, -1):
        season.adjustments.create(member=member(season, "Ann"), points=points, reason="Hosting")
    grid = "Player,Adjustment,2026-01-13,2026-01-20\nAnn,2,12,6\nBob,0,6,12\n"
    assert assert_nothing_new(season, grid).warnings == []
    assert assert_nothing_new(season, grid.replace("Ann,2", "Ann,3")).warnings == [
        "The adjustments for Ann come to 2 here, so the sheet’s 3 is left out."
    ]
    assert len(plan(season, grid.replace("Bob,0", "Bob,5")).adjustments) == 1
