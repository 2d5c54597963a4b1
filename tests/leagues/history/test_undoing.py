"""Undo, reopen and restore, through the pages."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from core import jobs
from core.jobs.running import run_due
from leagues.clubs.services import deleting, members
from leagues.history.services import undo
from leagues.models import Club, Member, Night, Placing, Result, Season, Step
from leagues.nights.services import closing_time, online
from leagues.scoring.counter import Taps
from leagues.seasons.services import reminders
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory, played, seated
from tests.leagues.history.books import books
from tests.leagues.person import Person, address

SHEET = b"""Date,Table,Player,Place,Email
2025-03-25,1,Ann,1,ann@example.org
2025-03-25,1,Ivy Quill,2,
2025-04-01,1,Ugo Zampa,1,
2025-04-01,1,Ivy Quill,2,
"""


def fresh(thing):
    return type(thing)._base_manager.get(pk=thing.pk)


def tomorrow(season):
    return NightFactory(season=season, starts_at=timezone.now() + timedelta(hours=20))


def imported(person, season):
    upload = SimpleUploadedFile("sheet.csv", SHEET)
    return person.open("import_sheet", season).press("Preview", file=upload).press("Import")


def undo_page(person, step=None):
    return person.go((step or Step.objects.last()).get_absolute_url())


def test_an_import_is_undone_and_done_again(spring, owner, deputy, players):
    before = books()
    done = imported(owner, spring)
    after = books()
    assert Placing.objects.count() == 4

    assert done.press("Undo").said == "Undone: A spreadsheet was imported."
    assert books() == before
    assert not Result.objects.exists()
    assert done.press("Undo").said == "That has been undone already."

    undo_page(deputy).press("Do it again")
    assert books() == after
    history = Person(spring.club, "member").open("season_history", spring).html
    assert "<b>Undone:</b>" in history
    assert "Olive · " in history
    assert "Dev · " in history
    assert "Undo…" not in history


def test_undoing_an_import_keeps_a_new_member_who_has_played_since(spring, owner, players):
    done = imported(owner, spring)
    table = played(tomorrow(spring), Member.objects.get(name="Ivy Quill"), players[1])

    assert "were kept: 1" in done.press("Undo").said
    assert list(Member.objects.filter(name__in=["Ivy Quill", "Ugo Zampa"])) == [
        table.chairs.first().member
    ]


def test_an_import_with_a_later_result_on_its_table_is_left_whole(spring, owner):
    done = imported(owner, spring)
    table = spring.nights.first().tables.get()
    owner.open("table_correct", table, "?void").press("See who moves").press("Save")
    before = books()

    assert "Undo the later steps first" in done.press("Undo").said
    assert not undo_page(owner, Step.objects.first()).offers("Undo it")
    assert books() == before


def test_a_merge_is_undone_with_the_account_results_and_answers(spring, owner, players):
    ann, bert = players[:2]
    twin = MemberFactory(club=spring.club, name="Annie", user=UserFactory(), role="organiser")
    played(NightFactory(season=spring), twin, bert)
    tomorrow(spring).attendance.create(member=twin, coming="room")
    spring.adjustments.create(member=twin, points=2, entered_by=twin)
    spring.finalists.add(twin, bert)
    before = books()

    page = owner.open("member_merge", ann, f"?with={twin.pk}")
    done = page.press("Merge")
    assert fresh(ann).user == twin.user
    assert "now one" in page.press("Merge").said
    assert "Annie was merged into Ann." in owner.open("season_history", spring).html
    assert "merged into Ann" in owner.open("club_member", twin).said

    done.press("Undo")
    assert books() == before


def test_a_merge_stays_once_a_season_has_closed_on_it(spring, owner, players):
    ann, bert, cleo, _ = players
    played(NightFactory(season=spring), cleo, bert)
    done = owner.open("member_merge", ann, f"?with={cleo.pk}").press("Merge")
    owner.open("season_close", spring).press("Close")

    assert done.press("Undo").said == "Spring has closed since. Reopen it first."


def test_a_removal_is_undone_with_the_account_role_and_answers(spring, owner, deputy):
    tomorrow(spring).attendance.create(member=deputy.member, coming="online")
    before = books()
    done = owner.open("club_member", deputy.member).press("Remove")
    assert books() != before

    other = Person(spring.club)
    assert "Only an owner can undo that." in undo_page(other).html
    other.member.delete()
    done.press("Undo")
    assert books() == before


def test_nobody_is_brought_back_who_left_by_choice(spring, owner, deputy):
    done = owner.open("club_member", deputy.member).press("Remove")
    deputy.go(reverse("club_invitation", args=[spring.club.invite_code])).press("Join")
    members.leave(fresh(deputy.member))

    assert done.press("Undo").said == "That can no longer be undone."
    assert "can no longer be undone" in undo_page(owner).html


def test_a_deleted_account_leaves_no_name_or_address_in_any_step(spring, owner, players):
    joined = Person(spring.club, "member", name="Annabel Lee").member
    imported(owner, spring)
    owner.open("club_member", joined).press("Save", email="lee@example.org")
    owner.open("member_merge", joined, f"?with={players[0].pk}").press("Merge")

    delete_account(joined.user)

    kept = repr([*Step.objects.values_list(), *Member.with_deleted.values_list()])
    assert "Ann" not in kept + owner.open("club_history", spring.club).html
    assert "@example.org" not in kept
    assert Step.objects.first().changes


def test_an_adjustment_is_undone_once_and_both_stay_in_the_history(spring, owner, players):
    before = books()
    preview = owner.open("season_adjust", spring).press("See", member=players[0].pk, points=2)
    done = preview.press("Save")

    done.press("Undo")
    history = done.press("Undo")
    assert books() == before
    assert spring.adjustments.count() == 2
    assert "Since undone" in history.html


def test_added_nights_are_taken_away_except_one_with_an_answer(spring, owner):
    done = owner.open("season_add_nights", spring).press("Add", day="2040-03-26")
    answered = spring.nights.first()
    answered.attendance.create(member=owner.member, coming="room")

    done.press("Undo")
    assert list(spring.nights.all()) == [answered]


def test_a_step_cannot_be_undone_after_thirty_days(spring, owner):
    done = owner.open("club_members", spring.club).press("Add", name="Ivy")
    Step.objects.update(at=timezone.now() - timedelta(days=31))
    undo.clear_old_changes.run()

    assert done.press("Undo").said == "That can no longer be undone."
    assert "Ivy was added" in owner.open("club_history", spring.club).html


def test_reopening_a_night_takes_back_what_closing_time_decided(
    spring, owner, deputy, players, django_capture_on_commit_callbacks
):
    night = NightFactory(season=spring)
    finished, counting = played(night, *players[:2]), seated(night, *players[2:])
    counting.counter = [str(Taps(frozenset([players[2].pk])))]
    counting.save()
    waiting = seated(night, owner.member, deputy.member, online=True)
    online.sync_game(waiting)
    closing_time.close_due_nights()
    assert not night.tables.filter(result=None).exists()
    assert "still closed" in owner.open("night_edit", night).press("Save").said

    with django_capture_on_commit_callbacks(execute=True):
        owner.open("night", night).press("Reopen it")
    closing_time.close_due_nights()

    assert not fresh(night).closed
    assert list(night.tables.exclude(result=None)) == [finished]
    assert fresh(waiting).game.status == "waiting"
    history = owner.open("season_history", spring).html
    assert "was reopened" in history
    assert "The site · " in history


def test_reopening_a_season_puts_back_its_nights_and_takes_back_the_title(spring, owner, players):
    played(NightFactory(season=spring), *players)
    tomorrow(spring)
    Night.objects.filter(pk=tomorrow(spring).pk).update(cancelled=True)
    before = books()

    done = owner.open("season_close", spring).press("Close")
    assert list(spring.champions.all()) == players[:1]
    done.press("Undo")
    assert books() == before


def test_a_season_closed_before_steps_were_kept_reopens_too(spring, owner):
    night = tomorrow(spring)
    owner.open("season_close", spring).press("Close")
    Step.objects.all().delete()

    owner.open("season_manage", spring).press("Reopen")
    owner.open("night_edit", night).press("Put it back on")
    assert (fresh(spring).closed_at, fresh(night).closed, fresh(night).cancelled) == (
        None,
        False,
        False,
    )


@pytest.mark.parametrize("what", ["season", "club"])
def test_what_is_deleted_is_out_of_sight_until_it_is_restored(spring, owner, players, client, what):
    Club.objects.update(public=True)
    night = tomorrow(spring)
    table = played(night, *players)
    Member.objects.update(email="someone@example.org")
    links = [
        *(address(route, night) for route in ("night", "night_summary")),
        *(address(route, spring) for route in ("season", "standings")),
        address("league_table", table),
        address("night_screen", night) + f"?code={spring.members_code}",
        reverse("season_calendar", args=[spring.members_code]),
        reverse("shared_standings", args=[spring.share_code]),
    ]
    if what == "club":
        links.append(reverse("club_invitation", args=[spring.club.invite_code]))
        links.append(reverse("club_claim", args=[players[0].claim_code]))
    before = books()

    page = owner.open(f"{what}_delete", spring if what == "season" else spring.club)
    page.press("Delete")
    listed = page.press("Delete")
    assert {client.get(link).status_code for link in links} == {404}
    assert reminders.claim_due(timezone.now()) == []

    listed.press("Restore")
    assert {client.get(link).status_code for link in links} == {200}
    assert books() == before
    assert "was restored" in owner.open("club_history", spring.club).html


def test_restoring_a_club_leaves_a_season_deleted_before_it(spring, owner):
    deleting.delete_season(spring)
    owner.open("club_delete", spring.club).press("Delete").press("Undo")
    assert Club.objects.exists()
    assert not Season.objects.exists()


@pytest.mark.parametrize(("days", "left"), [(29, 1), (31, 0)])
def test_a_deleted_club_is_erased_after_thirty_days(spring, owner, players, days, left):
    imported(owner, spring)
    spring.adjustments.create(member=players[0], points=1, entered_by=owner.member)
    owner.open("member_merge", players[1], f"?with={players[2].pk}").press("Merge")
    deleting.delete_club(spring.club)
    long_ago = timezone.now() - timedelta(days=days)
    for model in (Club, Season):
        model.with_deleted.update(deleted_at=long_ago)

    jobs.enqueue(deleting.erase_deleted)
    run_due()

    assert Club.with_deleted.count() == left
    assert Member.with_deleted.exists() == Placing.objects.exists() == bool(left)
    assert owner.go(reverse("clubs")).offers("Restore") == bool(left)
