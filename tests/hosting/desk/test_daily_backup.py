import shutil
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from core import site
from hosting.backups import archive, daily
from hosting.models import DailyBackup
from tests.server import Server, manage


@pytest.fixture
def begun(monkeypatch):
    monkeypatch.setattr(daily, "started_at", timezone.now())
    monkeypatch.setattr(daily, "_in_its_own_process", process := Mock())
    return process


@pytest.fixture
def take(settings, tmp_path, monkeypatch):
    """With a small file for the site's rows, which a test's own transaction would hide."""

    def save(path):
        header = archive.Header(timezone.now().isoformat(), settings.SECRET_KEY, [["a", "b"]])
        return archive.write(path, header, [(archive.Heading("table", ["id"]), [[1], [2]])])

    def taken():
        daily.take(attempt := DailyBackup.objects.create())
        return attempt.outcome

    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(daily, "save", save)
    return taken


def test_it_is_begun_once_a_day_and_again_only_after_a_failure(begun, time_machine):
    def begun_after(**wait):
        time_machine.shift(timedelta(**wait))
        begun.reset_mock()
        for _ in range(2):
            daily.start_if_due.run()
        return begun.call_count

    assert [begun_after(minutes=1), begun_after(minutes=5), begun_after(minutes=4)] == [0, 1, 0]
    assert DailyBackup.objects.get().outcome == "running"
    assert begun_after(minutes=1) == 0
    assert DailyBackup.objects.get().reason == "It was cut off."
    assert [begun_after(minutes=50), begun_after(minutes=6)] == [0, 1]
    DailyBackup.objects.update(outcome="saved")
    assert [begun_after(hours=10), begun_after(hours=1)] == [0, 1]
    site.change(backups_kept=0)
    assert begun_after(days=2) == 0


def test_the_latest_few_are_kept_and_nothing_else_is_touched(take, time_machine, desk):
    site.change(backups_kept=2)
    daily.folder().mkdir()
    (daily.folder() / "mine.backup").touch()
    for _ in range(3):
        assert take() == "saved"
        time_machine.shift(timedelta(days=1))
    names = sorted(path.name for path in daily.folder().glob("*.backup"))
    assert names == [*(f"daily-2030-01-0{day}-120000.backup" for day in (2, 3)), "mine.backup"]
    assert "Saved and checked on 3 January 2030" in desk.get("/host/").text


def test_one_that_does_not_read_back_replaces_none(take, time_machine, monkeypatch, desk):
    site.change(backups_kept=1)
    take()
    good = daily.files()[0].read_bytes()
    time_machine.shift(timedelta(days=1))
    monkeypatch.setattr(daily, "save", lambda path: path.write_bytes(good[:-9]))
    assert take() == "failed"
    assert [path.read_bytes() for path in daily.folder().rglob("*backup")] == [good]
    assert "damaged or incomplete" in desk.get("/host/").text
    assert "The daily backup failed" in desk.get("/inbox/").text


def test_it_refuses_to_fill_the_disk(take, monkeypatch, desk):
    usage = shutil.disk_usage(".")._replace(free=daily.LEFT_FREE + 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert take() == "no_room"
    assert list(daily.folder().rglob("*backup")) == []
    page = desk.get("/host/").text
    assert "Not taken" in page
    assert "nearly full" in page


@pytest.mark.slow
def test_a_real_one_is_taken_beside_a_running_site_and_restores(tmp_path):
    with Server(tmp_path / "site") as server:
        server.shell(
            "from accounts.models import User; User.objects.create_user('ann'); "
            "from hosting.backups import daily; daily.started_at -= daily.LOOK_EVERY; "
            "daily.start_if_due.run(); daily.start_if_due.run()"
        )  # which waits for the backup's process, since that holds its output open
        tries = (
            "from hosting.models import DailyBackup as B; print(*B.objects.values_list('outcome'))"
        )
        assert server.shell(tries) == "('saved',)"
    [file] = (tmp_path / "site/backups").glob("*.backup")
    assert manage(tmp_path / "new", "restore", str(file)).returncode == 0
    assert (
        Server(tmp_path / "new").shell(
            "from accounts.models import User; print(User.objects.get())"
        )
        == "ann"
    )
