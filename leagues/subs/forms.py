"""A season's fee, and a line in a member's account."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from core.editing import EditForm
from core.forms import LineField
from leagues.limits import MAX_REASON
from leagues.models import Fee, Payment, Season
from leagues.subs.services.money import CURRENCIES
from leagues.subs.services.payments import MAX_AMOUNT

Sort = Payment.Sort
SIGNS = {"£": "GBP", "€": "EUR", "$": "USD", "¥": "JPY", "₹": "INR"}
AMOUNT = re.compile(r"[£€$¥₹]?\s*([0-9]{1,12}([.,][0-9]{1,2})?|[.,][0-9]{1,2})\s*€?")


class AmountField(forms.DecimalField):
    """It takes a comma for the point, which is all that some phones' keypads offer."""

    def __init__(self, **options: Any) -> None:
        box = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "maxlength": 20})
        super().__init__(widget=box, max_value=MAX_AMOUNT, **options)

    def to_python(self, value: Any) -> Decimal | None:  # type: ignore[override]
        if not (typed := "" if value is None else str(value).strip()):
            return None
        if not (match := AMOUNT.fullmatch(typed)):
            raise forms.ValidationError("Type an amount such as 2 or 2.50.", "invalid")
        return Decimal(match[1].replace(",", "."))


class FeeForm(EditForm):
    per = forms.ChoiceField(label="Members pay", choices=Fee.Per, widget=forms.RadioSelect)
    amount = AmountField(label="Amount", help_text="Type 0 to stop charging.")
    currency = forms.ChoiceField(
        choices=[(code, each.name) for code, each in CURRENCIES.items()],
        required=False,
        help_text="It changes only the sign. Nothing is converted.",
    )
    backdated = forms.BooleanField(
        label="Charge this for nights that have closed, too",
        required=False,
        help_text="Otherwise they keep what they cost. A fee for the season is always the same "
        "for everyone.",
    )

    def __init__(self, data: Any, season: Season, fee: Fee) -> None:
        initial = {"per": fee.per, "amount": fee.amount, "currency": fee.currency}
        super().__init__(data, initial=initial)
        if not fee.pk:
            self.fields["amount"].help_text = ""
        if not season.nights.filter(closed=True).exists():
            del self.fields["backdated"]

    def clean_currency(self) -> str:
        typed = (code for sign, code in SIGNS.items() if sign in self.data.get("amount", ""))
        return self.cleaned_data["currency"] or next(typed, "")


class LineForm(forms.Form):
    sort = forms.ChoiceField(
        label="What happened",
        choices=[
            (Sort.PAID, "They paid"),
            (Sort.REFUND, "Money was given back"),
            (Sort.LET_OFF, "Let them off an amount"),
            (Sort.EXEMPT, "Let them off the whole season"),
        ],
        initial=Sort.PAID,
    )
    amount = AmountField(required=False)
    note = LineField(
        label="Note (optional)",
        max_length=MAX_REASON,
        required=False,
        help_text="The member can read it.",
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False, max_length=80)

    def clean(self) -> None:
        needed = self.cleaned_data.get("sort") != Sort.EXEMPT and "amount" not in self.errors
        if needed and not self.cleaned_data.get("amount"):
            self.add_error("amount", "Type an amount above 0.")


class ButtonForm(forms.Form):
    """Whichever was pressed: a tick with its amount, or the removal of a line."""

    tick = AmountField(required=False)
    remove = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
