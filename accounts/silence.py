"""People whom staff have stopped from writing to others for a time. They may still play."""

from collections.abc import Mapping

from django.utils import dateformat, timezone

from accounts.models import User
from core.refusal import Refusal


def check_may_speak(user_id: int | None) -> None:
    silenced = User.objects.filter(pk=user_id or 0, silenced_until__gt=timezone.now())
    if until := silenced.values_list("silenced_until", flat=True).first():
        when = dateformat.format(timezone.localtime(until), "j F Y, H:i")
        raise Refusal(f"The site’s staff have silenced you until {when}.", "silenced")


def check_may_change(user_id: int | None, changes: Mapping[str, object]) -> None:
    """For settings that put words before other people. Taking words away is allowed."""
    if any(map(changes.get, ("name", "about", "public"))):
        check_may_speak(user_id)
