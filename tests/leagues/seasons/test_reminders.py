from datetime import timedelta

import pytest
from django.db import DatabaseError
from django.utils import timezone

from accounts.deletion import delete_account
from core import jobs
from core.jobs.running import run_due
from core.models import Job
from games.hooks import clock_tick
from leagues.models import Member, Night
from leagues.seasons.services import reminders
from tests.factories import UserFactory
from tests.leagues.factories import MemberFactory, NightFactory

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture
def night():
    return NightFactory(starts_at=timezone.now() + 5 * HOUR)


@pytest.fixture
def ann(night):
    return MemberFactory(club=night.season.club, user=UserFactory(email="ann@example.org"))


@pytest.fixture
def later(time_machine):
    def later(time=HOUR):
        time_machine.move_to(timezone.now() + time)
        clock_tick.send(None)
        run_due()

    return later


def test_one_busy_reply_loses_nobody_their_reminder(night, smtp, later, monkeypatch):
    monkeypatch.setattr(reminders, "QUEUED_AT_ONCE", 2)
    addresses = [f"m{number}@example.org" for number in range(5)]
    for address in [*addresses, ""]:
        MemberFactory(club=night.season.club, email=address)
    smtp.replies = ["421 Busy"]
    later()
    assert len(smtp.accepted) == 4
    later()
    later()
    assert smtp.recipients == addresses
    assert all("/clubs/reminders/" in message["List-Unsubscribe"] for message in smtp.accepted)
    assert not Job.objects.exists()


def test_the_tick_itself_sends_nothing(ann, smtp):
    clock_tick.send(None)
    assert smtp.recipients == []
    run_due()
    assert smtp.recipients == ["ann@example.org"]


def test_a_night_is_marked_only_with_its_job(ann, monkeypatch):
    def refuse(*_, **__):
        raise DatabaseError

    monkeypatch.setattr(jobs, "enqueue", refuse)
    with pytest.raises(DatabaseError):
        reminders.on_tick()
    assert not Night.objects.get().reminded


MEANWHILE = {
    "cancelled": lambda night, ann: Night.objects.update(cancelled=True),
    "put off": lambda night, ann: Night.objects.update(starts_at=night.starts_at + HOUR),
    "removed": lambda night, ann: night.delete(),
    "opted out": lambda night, ann: Member.objects.update(reminders=False),
    "left": lambda night, ann: Member.objects.update(active=False),
    "not coming": lambda night, ann: night.attendance.create(member=ann, coming="absent"),
    "deleted": lambda night, ann: delete_account(ann.user),
}


@pytest.mark.parametrize("change", MEANWHILE)
def test_a_waiting_reminder_follows_what_happens_meanwhile(night, ann, smtp, later, change):
    smtp.replies = ["421 Busy"]
    later()
    assert Job.objects.get().task == reminders.remind.name
    MEANWHILE[change](night, ann)
    later()
    assert (smtp.recipients, Job.objects.count()) == ([], 0)


def test_no_reminder_goes_once_the_night_has_begun(ann, smtp, later):
    smtp.replies = ["421 Busy"]
    later()
    later(4.5 * HOUR)
    assert (smtp.recipients, Job.objects.count()) == ([], 0)


def test_one_address_gets_five_reminders_a_day(night, smtp, later):
    MemberFactory.create_batch(6, club=night.season.club, email="ann@example.org")
    later()
    assert len(smtp.accepted) == 5


@pytest.mark.parametrize("site", ["http://cards.example.org", "https://cards.example.org"])
def test_one_click_unsubscribing_is_offered_only_over_https(ann, smtp, later, settings, site):
    settings.SITE_URL = site
    later()
    [message] = smtp.accepted
    assert site in message["List-Unsubscribe"]
    assert ("List-Unsubscribe-Post" in message) == site.startswith("https")


def test_a_corrected_address_gets_the_reminders(client, ann, smtp, later):
    client.force_login(ann.user)
    client.post("/accounts/email/", {"email": "anne@example.org", "action_add": ""})
    later()
    sent = [each["To"] for each in smtp.accepted if each["Subject"].startswith("Reminder")]
    assert sent == ["anne@example.org"]
