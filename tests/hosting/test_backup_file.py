import errno
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from hosting.backups import archive, saving
from tests.games.tables import HIGH, LOW, PATIENCE, load, play, started

HEADER = archive.Header("2031-03-01T00:00:00+00:00", "k" * 50, [["accounts", "0001_initial"]])
ROWS = [[number, f"name {number}"] for number in range(20)]
on_a_site = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "site.backup"
    tables = [(archive.Heading("full", ["id", "name"]), ROWS), (archive.Heading("bare", []), [])]
    archive.write(path, HEADER, tables)
    return path


def read(path):
    archive.check(path)
    tables = {}
    for heading, rows in archive.batches(path):
        tables.setdefault(heading.table, []).extend(rows)
    return tables


def edit(path, old, new):
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(old, new)))


def back_up(path):
    call_command("backup", path, stdout=StringIO())


def test_rows_are_read_a_few_at_a_time(file, monkeypatch):
    monkeypatch.setattr(archive, "BATCH_BYTES", 30)
    assert max(len(rows) for _, rows in archive.batches(file)) == 3
    assert read(file) == {"full": ROWS, "bare": []}


def test_a_file_cut_short_anywhere_is_refused(file):
    whole = file.read_bytes()
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        with pytest.raises(archive.Unusable, match=r"damaged or incomplete|not a Thirty-One"):
            archive.check(file)


def test_a_changed_byte_anywhere_after_gzips_label_is_refused(file):
    whole = file.read_bytes()
    for at in range(10, len(whole)):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        with pytest.raises(archive.Unusable):
            archive.check(file)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'[3,"name 3"]\n', b""),
        (b'{"rows":20}\n', b""),
        (b'{"rows":20}\n', b'{"rows":20}\n[]\n'),
        (b'[3,"name 3"]', b"null"),
        (b'[3,"name 3"]', b"[" * 9999),
        (b"format 1", b"format one"),
        (b"secret_key", b"key"),
        (b"k" * 50, b"k"),
        (b"2031-03-01", b"yesterday"),
    ],
    ids=range(9),
)
def test_an_edited_file_is_refused(file, old, new):
    edit(file, old, new)
    with pytest.raises(archive.Damaged):
        read(file)


@pytest.mark.parametrize(
    ("old", "new"), [(b"format 1", b"format 2"), (b"0001_initial", b"9999_telepathy")]
)
def test_a_newer_releases_backup_is_refused(file, old, new):
    edit(file, old, new)
    with pytest.raises(CommandError, match="newer release"):
        call_command("restore", file)


@pytest.mark.parametrize("data", [b"", b"SQLite format 3\0", gzip.compress(b"[]")], ids=range(3))
def test_another_kind_of_file_is_refused(file, data):
    file.write_bytes(data)
    with pytest.raises(CommandError, match="not a Thirty-One backup"):
        call_command("restore", file)


@on_a_site
def test_a_wrong_path_gets_a_sentence(tmp_path):
    for command in "backup", "restore":
        with pytest.raises(CommandError, match="No such file or directory"):
            call_command(command, tmp_path / "nowhere" / "site.backup")


@on_a_site
def test_a_move_during_a_backup_neither_waits_nor_gets_half_in(file):
    game = started(LOW, HIGH)
    back_up(file)
    before, rows_of = read(file), saving._rows

    def move():
        play(game, "knock")
        connection.close()

    def with_a_move_halfway(model):
        if model._meta.db_table == "games_seat":
            other_thread.submit(move).result(PATIENCE)
        return rows_of(model)

    with ThreadPoolExecutor() as other_thread, patch.object(saving, "_rows", with_a_move_halfway):
        back_up(file)

    assert load(game).state.to_play == 1
    assert read(file) == before
    assert game.id in json.dumps(before["games_game"])


@on_a_site
@pytest.mark.parametrize(
    ("fault", "said"),
    [(OSError(errno.ENOSPC, "No space left"), "No space left"), (KeyboardInterrupt, "Interrupted")],
)
def test_a_failed_backup_leaves_the_last_one_and_no_litter(file, fault, said):
    last = file.read_bytes()
    with patch("os.fsync", side_effect=fault), pytest.raises(CommandError, match=said):
        back_up(file)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == last


def test_a_backup_overwrites_no_other_kind_of_file(file):
    file.write_text("the minutes")
    for path in file, file.parent:
        with pytest.raises(CommandError, match="is not a backup"):
            back_up(path)
    assert file.read_text() == "the minutes"


def test_a_folder_with_no_site_is_not_backed_up(transactional_db, file):
    nothing = patch.object(MigrationRecorder, "applied_migrations", return_value={})
    with nothing, pytest.raises(CommandError, match="no site here"):
        back_up(file)
