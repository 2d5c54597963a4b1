"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["THIRTYONE_DATA_DIR"] = tempfile.mkdtemp(prefix="thirtyone-test-")
atexit.register(shutil.rmtree, os.environ["THIRTYONE_DATA_DIR"], ignore_errors=True)
for name in (
    "THIRTYONE_DEBUG",
    "THIRTYONE_BOT_DELAY",
    "THIRTYONE_URL",
    "EMAIL_URL",
    "EMAIL_FROM",
    "DATABASE_URL",
    "REDIS_URL",
):
    os.environ.pop(name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# A file, not memory, so that threads and races behave as they do on a real site.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
