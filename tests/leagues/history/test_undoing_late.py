"""A step undone from the history, after other things have happened."""

import sqlite3
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.deletion import delete_account
from core.refusal import Refusal
from games.models import Game
from leagues import journal
from leagues.clubs.services import clubs, members, merging
from leagues.history.services.undo import undo
from leagues.models import Attendance, Kind, Member, Step
from leagues.nights.services import closing_time, in_person, online
from leagues.scoring.counter import Taps
from leagues.seasons.services import schedule, seasons
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played, seated
from tests.leagues.history.books import books
from tests.leagues.history.test_undoing import fresh, imported


def refused(step, person):
    before = books()
    with pytest.raises(Refusal) as refusal:
        undo(step, person.member)
    assert books() == before
    return refusal.value.code


def settings(season, **changed):
    seasons.change_settings(season.pk, fresh(season).version, **changed)
    return Step.objects.last()


def place(season, member, division):
    seasons.set_divisions(season.pk, fresh(season).version, {member.pk: division})
    return Step.objects.last()


@pytest.mark.parametrize("since", ["demoted", "removed", "promoted"])
def test_undoing_a_merge_does_not_overrule_a_later_role(spring, owner, deputy, players, since):
    role = "member" if since == "promoted" else "owner"
    merging.merge(players[0], MemberFactory(club=spring.club, user=UserFactory(), role=role))
    merge = Step.objects.last()
    if since == "removed":
        members.remove(players[0], owner.member)
    else:
        members.set_role(players[0], "owner" if since == "promoted" else "member")

    assert refused(merge, deputy) == "overtaken"


def test_an_organiser_cannot_remove_an_owner_by_an_old_step(spring, owner, deputy):
    member = MemberFactory(club=spring.club, user=UserFactory())
    members.remove(member, deputy.member)
    brought_back = undo(Step.objects.last(), deputy.member).step
    members.set_role(member, "owner")

    assert refused(brought_back, deputy) == "overtaken"


def test_someone_removed_since_is_not_left_holding_a_role(owner, deputy):
    members.set_role(deputy.member, "member")
    demotion = Step.objects.last()
    members.remove(deputy.member, owner.member)

    assert refused(demotion, owner) == "overtaken"


def test_a_removal_is_still_undone_for_someone_who_has_rejoined(spring, owner, deputy):
    members.remove(deputy.member, owner.member)
    removal = Step.objects.last()
    clubs.join(spring.club, deputy.member.user)

    undo(removal, owner.member)
    assert fresh(deputy.member).role == "organiser"


def test_no_address_is_put_back_on_a_record_that_was_merged_away(spring, owner, players):
    spare = MemberFactory(club=spring.club, email="old@example.org")
    members.edit_details(spare, email="")
    cleared = Step.objects.last()
    merging.merge(players[0], spare)

    assert refused(cleared, owner) == "overtaken"


def test_a_deleted_account_leaves_no_address_with_a_record_it_once_held(spring, owner, players):
    joined = MemberFactory(club=spring.club, user=UserFactory(), email="lee@example.org")
    merging.merge(players[0], joined)
    merge = Step.objects.last()
    members.edit_details(players[0], name="Anne")
    undo(merge, owner.member)

    delete_account(joined.user)
    assert "lee@" not in repr([*Step.objects.values_list(), *Member.with_deleted.values_list()])


def test_a_merge_that_set_a_closed_seasons_division_stays(spring, owner, players):
    ann, bert, cleo, _ = players
    settings(spring, divisions=["Top", "Low"])
    place(spring, cleo, "Top")
    played(NightFactory(season=spring), ann, bert)
    merging.merge(ann, cleo)
    merge = Step.objects.last()
    seasons.close_season(spring.pk)

    assert refused(merge, owner) == "season_closed"


def test_lives_counted_follow_a_merge_for_when_the_night_is_reopened(spring, owner, players):
    ann, bert, cleo, _ = players
    table = seated(NightFactory(season=spring), cleo, bert)
    in_person.score_round(table, owner.member, "0:", Taps(frozenset([cleo.pk])))
    lives = in_person.count_at(fresh(table)).lives
    closing_time.close_night(table.night)
    before = books()
    merging.merge(ann, cleo)
    undo(Step.objects.last(), owner.member)
    assert books() == before

    merging.merge(ann, cleo)
    closing_time.reopen_night(table.night)
    assert in_person.count_at(fresh(table)).lives == lives


def test_house_rules_do_not_go_back_under_a_lives_counter(spring, owner, players):
    more_lives = settings(spring, house_rules={"lives": 5})
    table = seated(NightFactory(season=spring), *players)
    in_person.score_round(table, owner.member, "0:", Taps(frozenset([players[0].pk])))

    assert refused(more_lives, owner) == "counter_open"


def test_nobody_is_left_in_a_division_that_is_not_there(spring, owner, players):
    settings(spring, divisions=["Top", "Low"])
    place(spring, players[0], "Top")
    moved_down = place(spring, players[0], "Low")
    renamed = settings(spring, divisions=["Premier", "Low"])
    assert refused(moved_down, owner) == "overtaken"

    place(spring, players[1], "Premier")
    assert refused(renamed, owner) == "overtaken"


def test_dropping_a_division_is_undone_and_done_again(spring, owner, players):
    settings(spring, divisions=["Top", "Low"])
    place(spring, players[0], "Low")
    back = undo(settings(spring, divisions=["Top"]), owner.member).step
    undo(back, owner.member)
    assert fresh(spring).divisions == ["Top"]


def test_a_game_being_played_is_not_voided_by_undoing_a_reopening(spring, owner, deputy):
    table = seated(NightFactory(season=spring), owner.member, deputy.member, online=True)
    online.sync_game(table)
    closing_time.close_night(table.night)
    closing_time.reopen_night(table.night)
    Game.objects.update(status=Game.Status.PLAYING, started_at=timezone.now())

    assert refused(Step.objects.last(), owner) == "game_under_way"


def test_an_import_is_not_done_again_on_top_of_a_later_one(spring, owner):
    imported(owner, spring).press("Undo")
    taken_back = Step.objects.last()
    imported(owner, spring)

    assert refused(taken_back, owner) == "overtaken"


def test_a_night_is_not_added_again_where_another_now_is(spring, owner):
    evening = spring.pk, [datetime.fromisoformat("2040-01-10 19:30")], timedelta(hours=4)
    schedule.add_nights(*evening)
    taken_back = undo(Step.objects.last(), owner.member).step
    schedule.add_nights(*evening)

    assert refused(taken_back, owner) == "overtaken"


@pytest.fixture
def few_values(db):
    """Most builds of SQLite take 32,766 in a statement, and a full club's redraw has more rows."""
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 1000)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_a_step_with_more_rows_than_one_statement_takes_is_undone(spring, owner, few_values):
    night = NightFactory(season=spring)
    crowd = Member.objects.bulk_create(Member(club=spring.club, name="M") for _ in range(1001))
    with journal.recorded(Kind.EXPECTED, night, journal.night_rows(night)):
        Attendance.objects.bulk_create(Attendance(night=night, member=each) for each in crowd)

    undo(Step.objects.last(), owner.member)
    assert not night.attendance.exists()


def as_an_earlier_release_wrote(step, label, lacking):
    change = step.changes[label]
    at = change["columns"].index(lacking)
    for cells in (change["columns"], *change["before"].values(), *change["after"].values()):
        del cells[at]
    step.save()


def test_a_step_from_before_a_column_was_added_is_undone(spring, owner):
    step = settings(spring, best=3)
    as_an_earlier_release_wrote(step, "leagues.season", lacking="scoring")
    settings(spring, scoring={"lives": "2"})

    undo(step, owner.member)
    assert (fresh(spring).best, fresh(spring).scoring) == (None, {"lives": "2"})


def test_a_step_with_a_column_that_has_gone_is_refused(spring, owner):
    step = settings(spring, best=3)
    step.changes["leagues.season"]["columns"][-1] = "retired"
    step.save()

    assert refused(step, owner) == "upgraded"
