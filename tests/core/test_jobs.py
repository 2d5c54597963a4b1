import asyncio
import threading
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.models import Group
from django.db import OperationalError, connection, connections, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core import jobs
from core.jobs import runner, running
from core.models import Job

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)
done = []


@jobs.task()
def note(what="it"):
    done.append(what)


@jobs.task(urgent=True)
def note_first(what):
    done.append(what)


@jobs.task(tries=4)
def fail(card=""):
    done.append(timezone.now())
    raise KeyError(card)


@jobs.task(atomic=True)
def make_group(name, then_fail=False):
    Group.objects.create(name=name)
    if then_fail:
        raise jobs.TryAgain("Later")


@jobs.task()
def where():
    done.append((threading.current_thread().name, connection.in_atomic_block))


@pytest.fixture(autouse=True)
def _clean(monkeypatch):
    done.clear()
    monkeypatch.setattr(jobs, "recurring", {})


@pytest.fixture
def wait(time_machine):
    """Moves the clock on, and runs what is then due."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def wait(time):
        time_machine.shift(time)
        running.run_due()

    return wait


def test_a_job_runs_once_and_leaves_no_row():
    jobs.enqueue(note, what={"a": [1]})
    assert done == []
    running.run_due()
    running.run_due()
    assert (done, Job.objects.count()) == ([{"a": [1]}], 0)


def test_a_job_is_undone_with_its_cause():
    with transaction.atomic():
        jobs.enqueue(note)
        transaction.set_rollback(True)
    running.run_due()
    assert done == []


def test_jobs_go_in_order_the_urgent_first_and_none_early(wait):
    jobs.enqueue(note, what="later", due_at=timezone.now() + DAY)
    jobs.enqueue(note, what="one")
    jobs.enqueue(note, what="two")
    jobs.enqueue(note_first, what="urgent")
    wait(DAY - timedelta(seconds=1))
    assert done == ["urgent", "one", "two"]
    wait(1)
    assert done[3:] == ["later"]


def test_a_key_replaces_a_waiting_job_but_not_one_that_has_started():
    jobs.enqueue(note, key="k", what="replaced")
    jobs.enqueue(note, key="k", what="started")
    started = running.claim()
    jobs.enqueue(note, key="k", what="meanwhile")
    running.run(started)
    running.run_due()
    assert done == ["started", "meanwhile"]


def test_a_failure_is_retried_ever_later_then_kept_without_its_text(wait, caplog):
    jobs.enqueue(fail, card="ace of spades")
    for _ in range(50):
        wait(10)
    assert [(moment - done[0]).seconds for moment in done] == [0, 30, 90, 210]
    job = Job.objects.get()
    assert (job.due_at, job.failed_at, job.tries) == (None, done[-1], 4)
    assert (job.reason, job.arguments) == ("KeyError", {"card": "ace of spades"})
    assert "failed for good" in caplog.text
    assert "spades" not in caplog.text


def test_old_failures_are_cleared_and_nothing_else(wait, monkeypatch):
    monkeypatch.setattr(running, "CLEARED_AT_ONCE", 2)
    for days in (29, 31, 31, 31):
        Job.objects.create(task=f"{days} days", failed_at=timezone.now() - days * DAY)
    jobs.enqueue(note, due_at=timezone.now() + DAY)
    jobs.enqueue(running.clear_old_failures)
    wait(0)
    assert sorted(Job.objects.values_list("task", flat=True)) == ["29 days", note.name]


def test_a_claimed_job_is_left_alone_until_its_lease_ends(wait):
    jobs.enqueue(note)
    running.claim()
    wait(note.lease - timedelta(seconds=1))
    assert done == []
    wait(1)
    assert done == ["it"]


def test_a_job_that_always_kills_its_worker_is_given_up(wait, time_machine):
    jobs.enqueue(fail)
    for _ in range(fail.tries):
        assert running.claim()
        time_machine.shift(fail.lease)
    wait(0)
    assert (done, Job.objects.get().reason) == ([], "Interrupted")


def test_an_atomic_job_is_done_once_even_by_a_worker_that_overran(wait, time_machine):
    jobs.enqueue(make_group, name="once")
    slow = running.claim()
    time_machine.shift(make_group.lease)
    other = running.claim()
    running.run(slow)
    assert not Group.objects.exists()
    running.run(other)
    assert (Group.objects.count(), Job.objects.count()) == (1, 0)


@pytest.fixture
def outage(monkeypatch, time_machine):
    """Call with how long the database refuses to remove a row. Each refusal takes ten seconds."""
    monkeypatch.setattr(running, "ASK_AGAIN_SECONDS", 0)
    time_machine.move_to(timezone.now(), tick=False)

    def outage(length):
        ends_at = timezone.now() + length

        def refuse(execute, sql, *rest):
            if sql.startswith("DELETE") and timezone.now() < ends_at:
                time_machine.shift(10)
                raise OperationalError
            return execute(sql, *rest)

        return connection.execute_wrapper(refuse)

    return outage


@pytest.mark.django_db(transaction=True)
def test_a_job_is_not_done_again_because_the_database_was_away_as_it_ended(outage, wait):
    jobs.enqueue(note)
    with outage(note.lease / 2):
        running.run_due()
    wait(DAY)
    assert (done, Job.objects.count()) == (["it"], 0)


@pytest.mark.django_db(transaction=True)
def test_a_worker_waits_for_the_database_no_longer_than_its_lease(outage):
    jobs.enqueue(note)
    with outage(DAY):
        running.run_due()
    assert Job.objects.get().reason == "OperationalError"


def test_an_atomic_job_that_fails_leaves_only_its_row():
    jobs.enqueue(make_group, name="never", then_fail=True)
    running.run_due()
    job = Job.objects.get()
    assert (Group.objects.count(), job.reason, job.failed_at) == (0, "Later", None)


@pytest.mark.parametrize("name", ["gone.away", "core.jobs.gone", "os.getcwd", "not a name"])
def test_a_row_that_names_no_task_fails_and_holds_nothing_up(name):
    Job.objects.create(task=name, due_at=timezone.now())
    jobs.enqueue(note)
    running.run_due()
    assert (done, Job.objects.get().reason) == (["it"], "UnknownTask")


def test_a_recurring_job_is_planned_once_and_comes_round(wait):
    jobs.repeat(note, every=DAY)
    for hours in (0, 23, 1, 24 * 9):
        running.plan_recurring()
        wait(timedelta(hours=hours))
    assert (len(done), Job.objects.count()) == (3, 1)


def test_a_recurring_job_outlives_its_failure(wait):
    jobs.repeat(fail, every=DAY)
    running.plan_recurring()
    for _ in range(6):
        wait(600)
    assert (len(done), Job.objects.exclude(failed_at=None).count()) == (4, 1)
    wait(DAY)
    assert len(done) == 5


def test_nothing_is_written_while_nothing_is_due():
    jobs.repeat(note, every=DAY)
    running.plan_recurring()
    running.run_due()
    with CaptureQueriesContext(connection) as queries:
        running.plan_recurring()
        running.run_due()
        running.next_due()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
async def started(transactional_db):
    yield runner.start
    runner._runner.task.cancel()
    await asyncio.wrap_future(runner._thread.submit(connections.close_all))
    await sync_to_async(connections.close_all)()


@pytest.mark.django_db(transaction=True)
async def test_a_commit_wakes_the_runner_on_its_own_thread(started, monkeypatch):
    monkeypatch.setattr(runner, "LONGEST_SLEEP", DAY)
    started()
    await until(runner.working)
    await sync_to_async(jobs.enqueue)(where)
    await until(lambda: done)
    assert done == [("jobs_0", False)]


@pytest.mark.django_db(transaction=True)
async def test_the_runner_is_unwell_while_the_database_is_and_then_goes_on(started, monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(runner, "LONGEST_SLEEP", timedelta(0))
    started()
    await until(runner.working)
    with monkeypatch.context() as outage:
        outage.setattr(running, "claim", refuse)
        await until(lambda: not runner.working())
        await sync_to_async(jobs.enqueue)(note)
    await until(lambda: done and runner.working())
    assert done == ["it"]
