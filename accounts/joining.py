"""Who may make an account: anyone, the holder of an invitation, or nobody."""

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SiteInvitation
from core import site
from core.models import Site
from core.refusal import Refusal

IN_SESSION = "site_invitation"


def usable() -> QuerySet[SiteInvitation]:
    return SiteInvitation.objects.filter(
        withdrawn=False, ends_at__gt=timezone.now(), used__lt=F("people")
    )


def _held(request: HttpRequest) -> QuerySet[SiteInvitation]:
    return usable().filter(code=request.session.get(IN_SESSION, ""))


def may_join(request: HttpRequest) -> bool:
    chosen = site.current()
    return chosen.open or (chosen.joining == Site.Joining.INVITED and _held(request).exists())


def take_a_place(request: HttpRequest) -> bool:
    """Before the account is made, so that two people cannot both have a link's last place.

    True if one was needed, for `give_back`.
    """
    if site.current().open:
        return False
    if not _held(request).update(used=F("used") + 1):
        raise Refusal("This invitation has just been used up. Ask for another.", "invitation_used")
    return True


def give_back(request: HttpRequest) -> None:
    SiteInvitation.objects.filter(code=request.session[IN_SESSION]).update(used=F("used") - 1)
