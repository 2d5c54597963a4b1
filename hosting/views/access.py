"""The guard of every page of the desk."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from core import limits

View = Callable[..., HttpResponse]


def staff_view(methods: str = "GET", *, administrators: bool = False) -> Callable[[View], View]:
    """The view is given the member of staff after the request."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            user = request.user
            if not isinstance(user, User):
                return redirect_to_login(request.path if "GET" in methods else reverse("host"))
            if not user.is_staff:
                raise PermissionDenied("This page is for the site’s staff.")
            if administrators and not user.is_superuser:
                raise PermissionDenied("This page is for the site’s administrators.")
            limits.DESK.count(user.pk)
            return view(request, user, **arguments)

        allowed = methods.replace("GET", "GET HEAD").split()
        return never_cache(require_http_methods(allowed)(guarded))

    return guard
