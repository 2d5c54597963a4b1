"""Subs for the demo's season. Add them once its nights have been played."""

from decimal import Decimal
from random import Random

from leagues.models import Attendance, Fee, Member, Payment, Season
from leagues.subs.services.accounts import PRESENT

PAY_AT_THE_DOOR = 0.9


def add_subs(season: Season, rng: Random) -> None:
    fee = Fee.objects.create(season=season, per=Fee.Per.NIGHT, amount=Decimal(2), currency="GBP")
    owner = season.club.members.filter(role=Member.Role.OWNER).first()
    came = list(
        Attendance.objects.filter(night__season=season, checked_in__in=PRESENT)
        .select_related("night")
        .order_by("pk")
    )
    if not came:
        return
    excused = next((row.member_id for row in reversed(came) if row.member != owner), None)
    if excused:
        fee.payments.create(
            member_id=excused,
            sort=Payment.Sort.EXEMPT,
            amount=0,
            note="Brings the cards",
            entered_by=owner,
            entered_at=came[0].night.starts_at,
        )
    Payment.objects.bulk_create(
        Payment(
            fee=fee,
            member_id=row.member_id,
            night=row.night,
            amount=fee.amount,
            entered_by=owner,
            entered_at=row.night.starts_at,
        )
        for row in came
        if row.member_id != excused and rng.random() < PAY_AT_THE_DOOR
    )
