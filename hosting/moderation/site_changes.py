"""What staff can do to the site itself: change its settings, and invite people to it."""

from typing import Any

from accounts.models import SiteInvitation, User
from core import site
from hosting.models import StaffAction
from hosting.moderation import log
from hosting.moderation.log import Kind


def change_settings(by: User, choices: dict[str, Any]) -> StaffAction | None:
    log.check_may(by, Kind.SETTINGS)
    with log.in_turn():
        now = log.plain(site.stored(), choices)
        if not (after := {name: new for name, new in choices.items() if new != now[name]}):
            return None
        site.change(**after)
        return log.write(by, Kind.SETTINGS, before={name: now[name] for name in after}, after=after)


def invite(by: User, note: str, people: int, days: int) -> StaffAction:
    with log.in_turn():
        made = SiteInvitation.objects.create(note=note, people=people, ends_at=log.days_on(days))
        return log.write(by, Kind.INVITE, reason=note, until=made.ends_at, after={"id": made.pk})
