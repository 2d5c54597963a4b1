"""Answers to a request that a page makes for itself, where a whole other page is no use.

static/js/trouble.js turns them into a notice.
"""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import resolve_url
from django.utils.decorators import sync_and_async_middleware
from django.views.csrf import csrf_failure

from core.limits import TooFast
from core.refusal import Refusal


def wanted(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def refused(refusal: Refusal) -> HttpResponse:
    status = 429 if isinstance(refusal, TooFast) else 400
    return HttpResponse(str(refusal), status=status, content_type="text/plain; charset=utf-8")


def stale_token(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again changes the token. The page is given the new one, and keeps its typing."""
    if not wanted(request):
        return csrf_failure(request, reason)
    if not request.user.is_authenticated:
        return _signed_out()
    return HttpResponse(status=HTTPStatus.FORBIDDEN, headers={"X-CSRFToken": get_token(request)})


def _signed_out() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"WWW-Authenticate": "Cookie"})


def _without_sign_in_page(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    target = wanted(request) and response.headers.get("Location")
    if target and urlsplit(target).path == resolve_url(settings.LOGIN_URL):
        return _signed_out()
    return response


@sync_and_async_middleware
def expired_sign_in(get_response: Any) -> Any:
    """Otherwise the browser follows the redirect, and the sign-in page is drawn inside the page."""

    async def on_loop(request: HttpRequest) -> HttpResponseBase:
        return _without_sign_in_page(request, await get_response(request))

    def in_thread(request: HttpRequest) -> HttpResponseBase:
        return _without_sign_in_page(request, get_response(request))

    return on_loop if iscoroutinefunction(get_response) else in_thread
