"""Jobs on real servers. `make test-postgres` runs them on PostgreSQL."""

import json
import os
import re
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.mail import SILENCE, MailServer
from tests.server import PATIENCE, Server, manage
from tests.services import Redis, available, new_database

pytestmark = pytest.mark.slow
fetch = build_opener(ProxyHandler({})).open

SEND = """
from django.core.mail import EmailMessage
from django.db import transaction
from core import mail

with transaction.atomic():
    for number in range(%d):
        mail.send(EmailMessage("Hello", "Zoë", to=[f"m{number:02}@example.org"]))
"""
END_LEASES = """
from django.utils import timezone
from core.models import Job

print(Job.objects.filter(tries=1).update(due_at=timezone.now()))
"""
RECURRING = """
from core import jobs
from core.models import Job

assert sorted(Job.objects.filter(key="(recurring)").values_list("task", flat=True)) == sorted(
    jobs.recurring
)
"""


@pytest.fixture
def post():
    with MailServer() as running:
        yield running


@pytest.fixture
def shared(post):
    postgres = os.environ.get("TEST_DATABASE_URL")
    return {"EMAIL_URL": post.url} | ({"DATABASE_URL": new_database(postgres)} if postgres else {})


def test_mail_in_hand_survives_a_kill_and_a_restore(tmp_path, post, shared):
    post.replies = [SILENCE]
    with Server(tmp_path / "site", **shared) as site:
        site.shell(SEND % 2)
        assert post.next_offered()["To"] == "m00@example.org"
        site.kill()
    # A write, which also shows that no lock outlived the worker.
    assert site.shell(END_LEASES) == "1"
    backup = str(tmp_path / "site.backup")
    assert manage(site.data_dir, "backup", backup, **shared).returncode == 0
    with site:
        post.next_offered()
        post.next_offered()
    assert post.recipients == ["m00@example.org", "m01@example.org"]

    assert manage(tmp_path / "copy", "restore", backup).returncode == 0
    with Server(tmp_path / "copy", EMAIL_URL=post.url):
        texts = [post.next_offered().get_content().strip() for _ in range(2)]
    assert texts == ["Zoë", "Zoë"]


def test_a_silent_mail_server_holds_up_no_writer(tmp_path, post, shared):
    post.replies = [SILENCE]
    with Server(tmp_path, **shared) as site:
        site.shell(SEND % 1)
        post.next_offered()
        with fetch(f"{site.url}/healthz", timeout=PATIENCE) as answer:
            assert json.load(answer)["jobs"] == "ok"
        # Its try is still going on, and its row can be written.
        assert site.shell(END_LEASES.replace("tries=1", "tries=1, reason=''")) == "1"


def test_two_workers_send_each_message_once(tmp_path, post, shared):
    if not available():
        pytest.skip("needs Redis")
    with Redis() as redis:
        first, second = (Server(tmp_path, REDIS_URL=redis.url, **shared) for _ in range(2))
        with first, second:
            first.shell(SEND % 99)
            for _ in range(99):
                post.next_offered()
            first.shell(RECURRING)
            assert (first.stop(), second.stop()) == (0, 0)
    assert post.recipients == [f"m{number:02}@example.org" for number in range(99)]
    assert not re.search("ERROR|WARNING", first.output + second.output)
