"""A person's passkeys. Each stands in for the password, and none is a second factor."""

from ipaddress import ip_address

from allauth.mfa.models import Authenticator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.models import User
from core.refusal import Refusal

MOST = 10
NAME_MAX_LENGTH = 40


def of(user: User) -> QuerySet[Authenticator]:
    kept = Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN)
    return kept.order_by("pk")


def work_at(request: HttpRequest) -> bool:
    """Browsers allow them over HTTPS or at localhost, and never at an IP address."""
    host, _ = split_domain_port(request.get_host())
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or host.rpartition(".")[2] == "localhost"
    return False


def check_can_add(request: HttpRequest, user: User) -> None:
    if not work_at(request):
        raise Refusal(
            "Passkeys don’t work at this address. Browsers allow them only on a site that has "
            "a name and HTTPS, or at localhost.",
            "no_passkeys_here",
        )
    if of(user).count() >= MOST:
        raise Refusal(f"You have {MOST} passkeys. Remove one to add another.", "too_many_passkeys")
