"""The host's choices. Nearly every page needs them, so each worker remembers them a while."""

import time
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from core.models import Site

REMEMBERED = 5  # seconds, and so the longest that another worker can be behind

_kept: tuple[Site, float] = Site(), 0


def current() -> Site:
    """Not to be changed: see `locked`."""
    global _kept
    if time.monotonic() >= _kept[1]:
        _kept = stored(), time.monotonic() + REMEMBERED
    return _kept[0]


def stored() -> Site:
    return Site.objects.first() or Site()


def locked() -> Site:
    """Inside a transaction."""
    Site.objects.bulk_create([Site(pk=1)], ignore_conflicts=True)
    return Site.objects.select_for_update().get()


def change(**choices: Any) -> None:
    with transaction.atomic():
        Site.objects.filter(pk=locked().pk).update(**choices)
    _forget()
    transaction.on_commit(_forget)


def _forget() -> None:
    global _kept
    _kept = _kept[0], 0


def for_templates(request: HttpRequest) -> dict[str, Any]:
    """Not `site`, which allauth's pages use for something else."""
    return {"this_site": SimpleLazyObject(current)}
