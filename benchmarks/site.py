"""A throwaway site for a benchmark, and timing its pages on the server."""

import os
import statistics
import time
from pathlib import Path

import django
from django.core.management import call_command
from django.test import Client

RUNS = 15


def open_site(data_dir: Path) -> None:
    """Call before importing any model."""
    os.environ["THIRTYONE_DATA_DIR"] = str(data_dir)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)


def page_ms(client: Client, path: str) -> float:
    """The median time through all middleware, the view and its template."""
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        response = client.get(path)
        times.append((time.perf_counter() - started) * 1000)
        if response.status_code != 200:
            raise SystemExit(f"{path} answered {response.status_code}.")
    return statistics.median(times)
