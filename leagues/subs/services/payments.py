"""Setting a fee, and writing in members' accounts. All of it works in a closed season too.

Each step is the club's and not the season's, whose history members can read.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from typing import Any

from django.db import transaction

from core.refusal import Refusal
from leagues.change import announce
from leagues.journal import recorded
from leagues.models import Fee, Kind, Member, Night, Payment, Season
from leagues.subs.services.accounts import NOTHING, Account, account_of, fee_of, payments_of
from leagues.subs.services.money import likely_currency, written

MAX_AMOUNT = Decimal("999999.99")
MAX_LINES = 1000  # of one member in one season
Sort = Payment.Sort


@contextmanager
def _locked(season: Season) -> Iterator[None]:
    with transaction.atomic():
        if not Season.objects.select_for_update(no_key=True).filter(pk=season.pk).first():
            raise Refusal("This season has been deleted.", "season_deleted")
        yield
        announce(season.pk)


@contextmanager
def changing_subs(season: Season) -> Iterator[Fee]:
    """Yield the fee as it is now, with its season locked."""
    with _locked(season):
        if not (fee := fee_of(season)):
            raise Refusal("This season has no fee now.", "no_fee")
        yield fee


def suggested_fee(season: Season) -> Fee:
    """Unsaved, for a season that has none: the club's last, or else a guess at its currency."""
    others = Fee.objects.filter(season__club=season.club_id, season__deleted_at=None)
    if last := others.order_by("pk").last():
        return Fee(per=last.per, amount=last.amount, currency=last.currency)
    return Fee(per=Fee.Per.NIGHT, currency=likely_currency(season.club.time_zone))


def set_fee(season: Season, per: str, amount: Decimal, currency: str, *, backdated: bool) -> None:
    """Nights that have closed keep what they cost, unless the new fee is `backdated`."""
    rows = [Fee.objects.filter(season=season)]
    with _locked(season), recorded(Kind.FEE, season.club, rows, shows=["season_subs", season.pk]):
        fee = fee_of(season) or Fee(season=season, per=Fee.Per.NIGHT, amount=NOTHING)
        amount = round(amount, 2)
        if backdated or per == Fee.Per.SEASON:
            fee.earlier = {}
        elif (per, amount) != (fee.per, fee.amount):
            closed = season.nights.filter(closed=True).values_list("pk", flat=True)
            prices = {pk: fee.price_of(pk) for pk in closed}
            fee.earlier = {str(pk): f"{was:.2f}" for pk, was in prices.items() if was != amount}
        fee.per, fee.amount, fee.currency = per, amount, currency
        fee.save()


def enter(
    season: Season,
    member: Member,
    by: Member,
    sort: str,
    amount: Decimal,
    note: str = "",
    seen: str | None = None,
) -> Payment:
    """`seen` is the account's `mark_of` on the page, so that nothing is entered twice unawares."""
    with changing_subs(season) as fee:
        account = account_of(fee, member)
        if seen is not None and seen != mark_of(account):
            raise Refusal(
                f"The subs of {member} changed after you opened the page, so nothing was saved. "
                "Check them, and enter it again if it is still needed.",
                "stale",
            )
        _check(account, sort, amount)
        amount = NOTHING if sort == Sort.EXEMPT else amount
        return add_line(fee, member, by, sort=sort, amount=amount, note=note)


def mark_of(account: Account) -> str:
    return f"{account.balance:.2f} {account.paid:.2f} {account.forgiven:.2f} {account.exempt:d}"


def _check(account: Account, sort: str, amount: Decimal) -> None:
    fee = account.fee
    if sort == Sort.EXEMPT and account.exempt:
        raise Refusal("They are let off the whole season already.", "exempt")
    if sort == Sort.REFUND and amount > account.paid:
        most = written(max(account.paid, NOTHING), fee.currency)
        raise Refusal(f"They have paid {most}, so no more can be given back.", "over_paid")
    charge = fee.amount if fee.per == Fee.Per.SEASON else account.charged
    left = NOTHING if account.exempt else max(charge - account.forgiven, NOTHING)
    if sort == Sort.LET_OFF and amount > left:
        most = written(left, fee.currency)
        raise Refusal(f"There is {most} that they could be let off, and no more.", "over_charged")


def add_line(
    fee: Fee, member: Member, by: Member, night: Night | None = None, **line: Any
) -> Payment:
    """Call inside `changing_subs`."""
    if not Member.objects.filter(pk=member.pk, merged_into=None).exists():
        raise Refusal("That record has been merged into another.", "merged")
    if payments_of(fee, member).count() >= MAX_LINES:
        raise Refusal(f"One member’s subs hold up to {MAX_LINES:,} lines in a season.", "full")
    with _recording(Kind.SUBS_ADDED, fee, member):
        return fee.payments.create(member=member, night=night, entered_by=by, **line)


def remove(season: Season, member: Member, payment_id: int) -> bool:
    """False if it had gone already."""
    with changing_subs(season) as fee, _recording(Kind.SUBS_REMOVED, fee, member):
        return bool(payments_of(fee, member).filter(pk=payment_id).delete()[0])


def _recording(kind: Kind, fee: Fee, member: Member) -> AbstractContextManager[dict[str, Any]]:
    rows, shows = [payments_of(fee, member)], ["subs_account", fee.season_id, member.pk]
    return recorded(kind, member.club, rows, members=[member.pk], shows=shows)
