"""A season's fee, and what has been paid. What anyone owes is worked out, and never stored."""

from decimal import Decimal

from django.db import models
from django.utils import timezone

from leagues.limits import MAX_REASON
from leagues.models.club import Member
from leagues.models.night import Night
from leagues.models.season import Season


class Fee(models.Model):
    class Per(models.TextChoices):
        NIGHT = "night", "For each night"
        SEASON = "season", "Once for the season"

    season = models.OneToOneField(Season, models.CASCADE, related_name="fee")
    per = models.CharField(max_length=6, choices=Per)
    amount = models.DecimalField(max_digits=8, decimal_places=2)
    currency = models.CharField(max_length=3, blank=True, help_text="Its ISO 4217 code.")
    # What nights cost that had closed when the fee changed, by id: {"12": "2.00"}.
    earlier = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"The fee of {self.season}"

    def price_of(self, night_id: int) -> Decimal:
        if self.per == self.Per.SEASON:
            return Decimal(0)
        return Decimal(self.earlier.get(str(night_id), self.amount))


class Payment(models.Model):
    """A line in one member's account."""

    class Sort(models.TextChoices):
        PAID = "paid", "Paid"
        REFUND = "refund", "Given back"
        LET_OFF = "let_off", "Let off"
        EXEMPT = "exempt", "Let off the whole season"

    fee = models.ForeignKey(Fee, models.CASCADE, related_name="payments")
    # A merge leaves this and `entered_by` as they are, and is followed through `merged_into`.
    member = models.ForeignKey(Member, models.RESTRICT, related_name="payments")
    sort = models.CharField(max_length=7, choices=Sort, default=Sort.PAID)
    amount = models.DecimalField(max_digits=12, decimal_places=2)
    # At whose check-in it was ticked.
    night = models.ForeignKey(Night, models.SET_NULL, null=True, related_name="payments")
    note = models.CharField(max_length=MAX_REASON, blank=True)
    entered_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="ticked_once"),)

    def __str__(self) -> str:
        return f"{self.member}: {self.sort} {self.amount}"
