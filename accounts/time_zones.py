"""Times are shown in the zone that a person chose, or else in their browser's."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.decorators import sync_and_async_middleware

COOKIE = "time_zone"  # set by static/accounts/time-zone.js


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _chosen_zone(request: HttpRequest) -> str:
    return request.user.profile.time_zone if request.user.is_authenticated else ""


def _activate(request: HttpRequest, chosen: str) -> None:
    # Left active after the view returns, since a streamed download is written later.
    wishes = (chosen, request.COOKIES.get(COOKIE, ""))
    timezone.activate(next((zone for zone in wishes if zone in known_zones()), settings.TIME_ZONE))


@sync_and_async_middleware
def local_time(get_response: Any) -> Any:
    async def on_loop(request: HttpRequest) -> HttpResponseBase:
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        _activate(request, await sync_to_async(_chosen_zone)(request) if has_session else "")
        return await get_response(request)

    def in_thread(request: HttpRequest) -> HttpResponseBase:
        _activate(request, _chosen_zone(request))
        return get_response(request)

    return on_loop if iscoroutinefunction(get_response) else in_thread
