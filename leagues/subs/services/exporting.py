"""A season's subs as rows of a spreadsheet."""

from leagues.models import Club, Fee
from leagues.subs.services.accounts import Sort, accounts_of, whose

Cells = list[object]


def balances(club: Club, fee: Fee) -> list[Cells]:
    accounts = accounts_of(fee)
    head = ("nights", "charged", "let off", "paid", "owes", "credit")
    rows: list[Cells] = [["member", "in the club", *head, "currency"]]
    for member, name in club.labels.items():
        if each := accounts.get(member.pk):
            figures = (each.charged, each.let_off, each.paid, each.owes, each.credit)
            stays = "yes" if member.active else "no"
            rows.append([name, stays, each.nights, *(round(n, 2) for n in figures), fee.currency])
    return rows


def lines(club: Club, fee: Fee) -> list[Cells]:
    """Money and what was let off have a column each, so that each adds up."""
    names = club.labels_by_id
    nights = {night.pk: str(night) for night in fee.season.nights.select_related("season__club")}
    rows: list[Cells] = [
        ["date", "member", "what", "received", "let off", "currency", "night", "note", "entered by"]
    ]
    for line in whose(fee.payments.select_related("entered_by")).order_by("pk"):
        by = line.entered_by
        rows.append(
            [
                line.entered_at.astimezone(club.zone).date(),
                names[line.who],
                line.get_sort_display(),
                {Sort.PAID: line.amount, Sort.REFUND: -line.amount}.get(line.sort),
                line.amount if line.sort == Sort.LET_OFF else None,
                fee.currency,
                nights.get(line.night_id),
                line.note,
                names[by.merged_into_id or by.pk] if by else None,
            ]
        )
    return rows
