"""Members saying whether they are coming."""

from django.utils import timezone

from core.refusal import Refusal
from leagues.change import changing_season
from leagues.models import Attendance, Member, Night


def takes_answers(night: Night) -> bool:
    over = night.closed or night.closes_at <= timezone.now() or night.season.closed_at
    return not (over or night.cancelled)


def answer(night: Night, member: Member, coming: str) -> None:
    if coming not in Attendance.Way.values:
        raise Refusal("Pick one of the answers shown.", "no_such_answer")
    with changing_season(night.season_id):
        if not takes_answers(Night.objects.get(pk=night.pk)):
            raise Refusal("That night is over or cancelled.", "night_over")
        night.attendance.update_or_create(member=member, defaults={"coming": coming})
