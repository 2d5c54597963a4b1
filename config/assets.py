"""Static files, hashed and compressed into the data folder with no step for the host."""

import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic import ServeStaticASGI

# django-htmx also ships the next major version of htmx.
UNUSED = ["*-4.js", "*-4.min.js"]


def with_static_files(application: Any) -> Any:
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
    shutil.rmtree(root, ignore_errors=True)
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=[*UNUSED])
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    sources = []
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            stat = Path(storage.path(name)).stat()
            sources.append((name, stat.st_size, stat.st_mtime_ns))
    return sha256(repr(sorted(sources)).encode()).hexdigest()
