"""Correcting a result, and adjusting a member's points."""

from collections.abc import Container
from decimal import Decimal
from typing import Any

from django import forms

from leagues.limits import MAX_POINTS, MAX_REASON
from leagues.models import Club, Member, Result, Table
from leagues.standings.services.corrections import Correction
from leagues.standings.services.results import members_at

MAX_PLACE = 99
MAX_ID = 2**63 - 1


def _choices(blank: str, club: Club, but: Container[Member] = ()) -> list[tuple[int | str, str]]:
    members = [(member.pk, label) for member, label in club.labels.items() if member not in but]
    return [("", blank), *members]


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=MAX_REASON, help_text="Members can read it in the history.")
    seen = forms.IntegerField(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


class VoidForm(ReasonForm):
    def correction(self) -> Correction:
        return Correction(self.cleaned_data["seen"], self.cleaned_data["reason"], {}, {})


class CorrectionForm(ReasonForm):
    """A place for each player of `version`, or points if it came from a grid.

    A table that has only ever been void has no version, so its chairs say who played.
    """

    def __init__(
        self, data: Any, club: Club, table: Table, version: Result | None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        placings = list(version.placings.select_related("member")) if version else []
        self.grid = any(placing.place is None for placing in placings)
        if data is None:
            self.players = [each.member for each in placings] or members_at(table)
        else:
            # Those on the form as it was sent, who may no longer be those of the result.
            self.players = [each for each in club.labels if f"value_{each.pk}" in data]
        for player in self.players:
            self.fields[f"value_{player.pk}"] = self._value_field(club.label(player))
        for placing in placings:
            points = f"{(placing.points or Decimal()).normalize():f}"
            self.initial[f"value_{placing.member_id}"] = placing.place or points
        others = club.members.exclude(pk__in=[player.pk for player in self.players])
        added = self.fields["added"] = forms.ModelChoiceField(
            others, required=False, label="Who else played"
        )
        added.choices = _choices("Nobody", club, but=self.players)
        self.fields["added_value"] = self._value_field(
            "Their points" if self.grid else "Their place"
        )

    def _value_field(self, label: str) -> forms.Field:
        if self.grid:
            return forms.DecimalField(
                label=label,
                required=False,
                min_value=-MAX_POINTS,
                max_value=MAX_POINTS,
                decimal_places=6,
            )
        return forms.IntegerField(label=label, required=False, min_value=1, max_value=MAX_PLACE)

    @property
    def player_fields(self) -> list[forms.BoundField]:
        return [self[f"value_{player.pk}"] for player in self.players]

    def clean(self) -> None:
        if self.errors:
            return
        if (self.cleaned_data["added"] is None) != (self.cleaned_data["added_value"] is None):
            self.add_error("added", "To add a player, choose them and fill in the box below.")
        elif len(self._values()) < (1 if self.grid else 2):
            self.add_error(None, "That leaves too few players. Void the result instead.")

    def _values(self) -> dict[int, Any]:
        data = self.cleaned_data
        values = {player.pk: data[f"value_{player.pk}"] for player in self.players}
        if data["added"]:
            values[data["added"].pk] = data["added_value"]
        return {member: value for member, value in values.items() if value is not None}

    def correction(self) -> Correction:
        places, points = ({}, self._values()) if self.grid else (self._values(), {})
        return Correction(self.cleaned_data["seen"], self.cleaned_data["reason"], places, points)


class AdjustmentForm(ReasonForm):
    member = forms.ModelChoiceField(Member.objects.none())
    points = forms.DecimalField(
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        decimal_places=2,
        help_text="2 for a bonus, -2 for a penalty. To undo an adjustment, add its opposite.",
    )
    field_order = ("member", "points", "reason")

    def __init__(self, data: Any, club: Club, **options: Any) -> None:
        super().__init__(data, **options)
        field = self.fields["member"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = club.members.all()
        field.choices = _choices("Choose a member", club)

    def clean_points(self) -> Decimal:
        points: Decimal = self.cleaned_data["points"]
        if not points:
            raise forms.ValidationError("An adjustment of 0 changes nothing.")
        return points
