"""Who owes what, worked out afresh from who came and what was paid."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Sum, Value, When
from django.db.models.functions import Coalesce

from leagues.models import Attendance, Fee, Member, Night, Payment, Placing, Season

NOTHING = Decimal(0)
PRESENT = (Attendance.Way.ROOM, Attendance.Way.ONLINE)
Sort = Payment.Sort


@dataclass
class Account:
    """One member's subs in one season."""

    fee: Fee
    nights: int = 0
    for_nights: Decimal = NOTHING
    paid: Decimal = NOTHING  # less what was given back
    forgiven: Decimal = NOTHING
    exempt: bool = False

    @property
    def taking_part(self) -> bool:
        """A name on the list that never comes is not charged for the season."""
        return bool(self.nights or self.paid > 0 or self.forgiven or self.exempt)

    @property
    def charged(self) -> Decimal:
        if self.fee.per == Fee.Per.NIGHT:
            return self.for_nights
        return self.fee.amount if self.taking_part else NOTHING

    @property
    def let_off(self) -> Decimal:
        """Never more than the charge, or the club would owe money that it never had."""
        return self.charged if self.exempt else min(self.forgiven, self.charged)

    @property
    def balance(self) -> Decimal:
        return self.charged - self.let_off - self.paid

    @property
    def owes(self) -> Decimal:
        return max(self.balance, NOTHING)

    @property
    def credit(self) -> Decimal:
        return max(-self.balance, NOTHING)


def fee_of(season: Season) -> Fee | None:
    return Fee.objects.filter(season=season).first()


def records_of(member: Member) -> QuerySet[Member]:
    """Their own, and those merged into it."""
    return Member.with_deleted.filter(Q(pk=member.pk) | Q(merged_into=member))


def payments_of(fee: Fee, member: Member) -> QuerySet[Payment]:
    return fee.payments.filter(member__in=records_of(member))


def whose(rows: QuerySet[Any], member: Member | None = None) -> QuerySet[Any]:
    """Each row with `who`, the id of its member after any merge."""
    if member:
        rows = rows.filter(member__in=records_of(member))
    return rows.order_by().annotate(who=Coalesce("member__merged_into", "member"))


def accounts_of(fee: Fee, member: Member | None = None) -> dict[int, Account]:
    """By member id, for all who have come or have a line, or for just this one."""
    accounts: dict[int, Account] = defaultdict(lambda: Account(fee))
    for rows, night in _visits([fee.season_id], member):
        priced = rows.annotate(price=_price(fee, night)).values_list("who", "price")
        for who, price, count in priced.annotate(Count(night, distinct=True)):
            accounts[who].nights += count
            accounts[who].for_nights += Decimal(price) * count
    lines = whose(fee.payments.all(), member).values_list("who", "sort")
    for who, sort, total in lines.annotate(Sum("amount")):
        _add(accounts[who], sort, round(total, 2))  # SQLite adds in floating point
    return dict(accounts)


def account_of(fee: Fee, member: Member) -> Account:
    return accounts_of(fee, member).get(member.pk, Account(fee))


def accounts_by_season(member: Member) -> list[Account]:
    """The newest first, of those in which they have been charged or have paid."""
    fees = Fee.objects.filter(season__club=member.club_id, season__deleted_at=None)
    newest = fees.select_related("season").order_by("-season__created_at", "-season")
    found = {fee.season_id: Account(fee) for fee in newest}
    visits = _visits(list(found), member)
    nights = {each for rows, at in visits for each in rows.values_list(at, f"{at}__season")}
    for night, season in nights:
        account = found[season]
        account.nights += 1
        account.for_nights += Decimal(account.fee.earlier.get(str(night), account.fee.amount))
    lines = Payment.objects.filter(member__in=records_of(member), fee__season__in=found)
    for season, sort, amount in lines.values_list("fee__season", "sort", "amount"):
        _add(found[season], sort, amount)
    return [account for account in found.values() if account.charged or account.paid]


def nights_of(fee: Fee, member: Member) -> list[Night]:
    ids = {
        pk
        for rows, night in _visits([fee.season_id], member)
        for pk in rows.values_list(night, flat=True)
    }
    return list(Night.objects.filter(pk__in=ids).select_related("season__club"))


def total(accounts: Iterable[Account], figure: str) -> Decimal:
    return sum((getattr(account, figure) for account in accounts), NOTHING)


def _visits(seasons: list[int], member: Member | None) -> list[tuple[QuerySet[Any], str]]:
    """Those checked in, and those who have a result without: each with the path to its night."""
    nights = Night.objects.filter(season__in=seasons, cancelled=False)
    present = Attendance.objects.filter(checked_in__in=PRESENT)
    night = "result__stands_at__night"
    placed = Placing.objects.filter(**{f"{night}__in": nights}, result__void=False)
    counted = present.filter(night=OuterRef(night), member=OuterRef("who"))
    return [
        (whose(present.filter(night__in=nights), member), "night"),
        (whose(placed, member).exclude(Exists(counted)), night),
    ]


def _price(fee: Fee, night: str) -> Case:
    """As text, to stay exact."""
    by_price = defaultdict(list)
    for pk, price in fee.earlier.items():
        by_price[price].append(int(pk))
    earlier = (When(Q((f"{night}__in", ids)), Value(price)) for price, ids in by_price.items())
    return Case(*earlier, default=Value(str(fee.amount)))


def _add(account: Account, sort: str, amount: Decimal) -> None:
    if sort == Sort.EXEMPT:
        account.exempt = True
    elif sort == Sort.LET_OFF:
        account.forgiven += amount
    else:
        account.paid += amount if sort == Sort.PAID else -amount
