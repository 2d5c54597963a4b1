"""The tick beside a name at check-in."""

from decimal import Decimal
from typing import NamedTuple

from core.refusal import Refusal
from leagues.models import Fee, Member, Night
from leagues.subs.services import payments
from leagues.subs.services.accounts import NOTHING, Account, accounts_of, whose
from leagues.subs.services.money import written


class Tick(NamedTuple):
    account: Account
    amount: Decimal  # that was taken, or else that a tick would take
    payment: int | None = None  # its id, once ticked

    @property
    def besides(self) -> Decimal:
        """What they owe that the tick leaves."""
        return self.account.owes - (NOTHING if self.payment else self.amount)


def ticks_at(fee: Fee, night: Night, member: Member | None = None) -> dict[int, Tick]:
    """By member id. A tick takes tonight's fee or the rest of the season's, less any credit."""
    lines = whose(night.payments.all(), member).values_list("who", "amount", "pk")
    ticked = {who: (amount, pk) for who, amount, pk in lines}
    most = fee.amount if fee.per == Fee.Per.SEASON else fee.price_of(night.pk)
    return {
        who: Tick(account, *ticked.get(who, (min(most, account.owes), None)))
        for who, account in accounts_of(fee, member).items()
    }


def tick(night: Night, member: Member, amount: Decimal, by: Member) -> None:
    """`amount` is what the button showed. Of two ticks at once, the second changes nothing."""
    with payments.changing_subs(night.season) as fee:
        now = ticks_at(fee, night, member).get(member.pk)
        if now and now.payment:
            if not fee.payments.filter(pk=now.payment, entered_by=by).exists():
                raise Refusal("Another organiser has ticked this already.", "ticked")
            return
        if not now or not now.amount:
            raise Refusal("There is nothing to pay for this night now.", "nothing_due")
        if now.amount != amount:
            due = written(now.amount, fee.currency)
            raise Refusal(f"Not ticked: it is now {due} to pay.", "amount_changed")
        payments.add_line(fee, member, by, night, amount=amount)
