"""What a player says in a report, and what staff say when they act."""

from typing import Any

from django import forms

from accounts.models import REASON_MAX_LENGTH
from accounts.validators import USERNAME_MAX_LENGTH, username_validators
from core.forms import LineField
from hosting.models import MAX_NOTE, Report
from leagues.limits import MAX_NAME

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
PASS_IT_ON = (
    "They must sign in with the new one. It goes to their inbox, "
    "so if they are signed out and have no e-mail, you must tell them yourself."
)
SPANS = [(1, "A day"), (3, "Three days"), (7, "A week"), (30, "30 days"), (365, "A year")]


class ReasonForm(forms.Form):
    reason = LineField(label="The reason, which they will read", max_length=REASON_MAX_LENGTH)


class SilenceForm(ReasonForm):
    days = forms.TypedChoiceField(label="For how long", choices=SPANS, coerce=int, initial=7)


class SuspendForm(ReasonForm):
    days = forms.TypedChoiceField(
        label="For how long", choices=[*SPANS, (0, "Until it is lifted")], coerce=int, initial=7
    )


class AnnulForm(ReasonForm):
    days = forms.TypedChoiceField(
        label="Going back", choices=[*SPANS, (0, "To their first game")], coerce=int, initial=30
    )


class RenameForm(ReasonForm):
    username = forms.CharField(
        label="A new username",
        max_length=USERNAME_MAX_LENGTH,
        required=False,
        validators=username_validators,
        widget=forms.TextInput(AS_TYPED),
        help_text=f"Only if the username itself is the trouble. {PASS_IT_ON}",
    )


class NewUsernameForm(RenameForm):
    """For someone who has no display name to remove."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].required = True
        self.fields["username"].help_text = PASS_IT_ON


class HideClubForm(ReasonForm):
    name = LineField(label="The club’s name from now on", max_length=MAX_NAME)


class ReportForm(forms.Form):
    note = forms.CharField(
        label="What happened? (optional)",
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


class PlayerReportForm(ReportForm):
    kind = forms.ChoiceField(
        label="What is wrong?",
        widget=forms.RadioSelect,
        choices=[
            (Report.Kind.PLAYER, "Cheating, or how they behave"),
            (Report.Kind.NAME, "Their name"),
        ],
    )
    field_order = ["kind"]


class MessageReportForm(ReportForm):
    number = forms.TypedChoiceField(label="Which message?", coerce=int, widget=forms.RadioSelect)
    # The chat as the page showed it, signed, since its speaker may leave and take it along.
    chat = forms.CharField(widget=forms.HiddenInput)
    field_order = ["number"]

    def offer(self, lines: list[dict[str, Any]]) -> None:
        field = self.fields["number"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(line["number"], f"{line['name']}: {line['text']}") for line in lines]
