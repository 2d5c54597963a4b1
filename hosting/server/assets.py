"""Static files, hashed and compressed into the data folder with no step for the host."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI

# django-htmx also ships the next major version of htmx.
UNUSED = ["*-4.js", "*-4.min.js"]
HASHED = re.compile(r"\.[0-9a-f]{12}\.")


def with_static_files(application: Any) -> Any:
    # Workers that start together share the folder.
    with FileLock(settings.DATA_DIR / "static.lock"):
        collect()
        # A hashed name is cached for good; any other is checked each time.
        return ServeStaticASGI(
            application, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, max_age=0
        )


def collect() -> None:
    """Bring the collected files up to date; quick when no source has changed."""
    stamp = settings.DATA_DIR / "static.stamp"
    root = Path(settings.STATIC_ROOT)
    fingerprint = _fingerprint()
    if root.is_dir() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    stamp.unlink(missing_ok=True)
    # Hashed files stay: during an upgrade, open pages and older workers still name them.
    for path in list(root.rglob("*")):
        if path.is_file() and not HASHED.search(path.name):
            path.unlink()
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=[*UNUSED])
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    sources = []
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            stat = Path(storage.path(name)).stat()
            sources.append((name, stat.st_size, stat.st_mtime_ns))
    return sha256(repr(sorted(sources)).encode()).hexdigest()
