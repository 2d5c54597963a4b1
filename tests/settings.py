"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile
from unittest.mock import patch

import config  # noqa: F401  (what it puts in the environment must outlast the patch below)

HOSTS_OWN = ("THIRTYONE_", "EMAIL_", "DATABASE_URL", "REDIS_URL")
for name in set(os.environ) - {"THIRTYONE_CHROMIUM"}:
    if name.startswith(HOSTS_OWN):
        del os.environ[name]
os.environ["THIRTYONE_DATA_DIR"] = tempfile.mkdtemp(prefix="thirtyone-test-")
atexit.register(shutil.rmtree, os.environ["THIRTYONE_DATA_DIR"], ignore_errors=True)

# `make test-postgres` names its own servers, so a host's real ones are never used. The commands
# that tests run must not inherit them.
with patch.dict(
    os.environ,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
):
    from config.settings import *  # noqa: F403
    from config.settings import DATA_DIR, DATABASES, STORAGES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads and races behave as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
