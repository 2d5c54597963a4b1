"""Correcting a result, and adjusting a member's points."""

from collections import Counter
from decimal import Decimal
from typing import Any

from django import forms

from core.refusal import Refusal
from leagues.limits import MAX_POINTS, MAX_REASON
from leagues.models import Club, Member, Result, Table
from leagues.standings.services import one_table
from leagues.standings.services.corrections import Correction
from leagues.standings.services.one_table import Elsewhere, PlacedTwice, WhoPlayed
from leagues.standings.services.results import members_at

MAX_PLACE = 99
NOBODY = "nobody"
ADDED = ("added", "added_2")
MAX_ID = 2**63 - 1


def _choices(blank: str, club: Club) -> list[tuple[int | str, str]]:
    return [("", blank), *((member.pk, label) for member, label in club.labels.items())]


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=MAX_REASON, help_text="Members can read it in the history.")
    seen = forms.IntegerField(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


class VoidForm(ReasonForm):
    def correction(self) -> Correction:
        return Correction(self.cleaned_data["seen"], self.cleaned_data["reason"], {}, {})


class PlayersForm(forms.Form):
    """A value for each listed player, who really sat in their seat, and who else played."""

    value_name = "value_{}"
    grid = False
    asking = False  # about a result at another table

    def list_players(self, club: Club, players: list[Member]) -> None:
        self.club, self.players, listed = club, players, set(players)
        self.others = [
            (str(each.pk), name) for each, name in club.labels.items() if each not in listed
        ]
        for player in players:
            self.fields[self.value_name.format(player.pk)] = self._value_field(club.label(player))
            if not self.grid:
                label = f"In the seat of {club.label(player)}"
                self.fields[f"who_{player.pk}"] = self._who_field(label, (NOBODY, "Nobody"))
        for name, label in zip(ADDED, ("Who else played", "And who else"), strict=True):
            self.fields[name] = self._who_field(label)
            self.fields[f"{name}_value"] = self._value_field("Points" if self.grid else "Place")
        self.fields["elsewhere"] = forms.ChoiceField(
            label="What happened at the other table?",
            choices=[(each, each) for each in Elsewhere],
            required=False,
            widget=forms.RadioSelect,
        )

    def _who_field(self, label: str, *more: tuple[str, str]) -> forms.Field:
        gone = {
            "invalid_choice": "That person is not on the club’s list, or is listed here already."
        }
        choices = [*more, *self.others]
        return forms.ChoiceField(label=label, choices=choices, required=False, error_messages=gone)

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
        return [self[self.value_name.format(player.pk)] for player in self.players]

    @property
    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """Who sat there, and the place that goes with it."""
        pairs = () if self.grid else zip(self.players, self.player_fields, strict=True)
        return [(self[f"who_{player.pk}"], value) for player, value in pairs]

    @property
    def added_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[name], self[f"{name}_value"]) for name in ADDED]

    @property
    def differs(self) -> bool:
        fields = [who for who, _ in self.seat_fields] + [*sum(self.added_fields, ())]
        return any(field.value() for field in fields)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        for name in ADDED:
            if bool(data[name]) != (data[f"{name}_value"] is not None):
                raise forms.ValidationError("To add a player, choose them and fill in their box.")
        times = Counter(member for member, _ in self._rows())
        for member, value in self._rows():
            label = self.club.labels_by_id[member]
            if times[member] > 1:
                raise forms.ValidationError(f"{label} is chosen twice. Choose each player once.")
            if value is None and self.needs_value(member):
                raise forms.ValidationError(f"{label} has no place yet. Give everyone one.")
        if len(self.values()) < (1 if self.grid else 2):
            raise forms.ValidationError("That leaves too few players. Void the table instead.")

    def needs_value(self, member: int) -> bool:
        """A listed player who is left blank did not play."""
        return member in self.who().instead

    def _rows(self) -> list[tuple[int, Any]]:
        data = self.cleaned_data
        rows = [
            (data.get(f"who_{each.pk}") or each.pk, data[self.value_name.format(each.pk)])
            for each in self.players
        ]
        rows += [(data[name], data[f"{name}_value"]) for name in ADDED if data[name]]
        return [(int(member), value) for member, value in rows if member != NOBODY]

    def values(self) -> dict[int, Any]:
        """By the id of who played."""
        return {member: value for member, value in self._rows() if value is not None}

    def who(self) -> WhoPlayed:
        sat = {each.pk: self.cleaned_data.get(f"who_{each.pk}") for each in self.players}
        instead = {int(new): old for old, new in sat.items() if new and new != NOBODY}
        return WhoPlayed(instead, self.cleaned_data["elsewhere"])

    def refused(self, table: Table, refusal: Refusal) -> None:
        """Show it and, if someone has a result at another table, offer the ways out."""
        if isinstance(refusal, PlacedTwice):
            self.asking, names = True, self.club.labels_by_id
            swaps = one_table.swaps_on_offer(table, self.values(), self.who())
            off = {
                member: f"Take {names[member]} off the result of table {other.number}."
                for member, other in refusal.placed.items()
            }
            swapped = off | {
                new: f"{names[old]} played at table {refusal.placed[new].number} instead of "
                f"{names[new]}, and takes that place."
                for new, old in swaps.items()
                if new in off
            }
            ways = {Elsewhere.SWAP: swapped} if swaps else {}
            field = self.fields["elsewhere"]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [
                (way, " ".join(sentences.values()))
                for way, sentences in (ways | {Elsewhere.REMOVE: off}).items()
            ]
        self.add_error(None, str(refusal))


class CorrectionForm(PlayersForm, ReasonForm):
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
            self.list_players(club, [each.member for each in placings] or members_at(table))
        else:
            # Those on the form as it was sent, who may no longer be those of the result.
            sent = [
                each
                for each in club.labels
                if f"value_{each.pk}" in data or f"who_{each.pk}" in data
            ]
            order = {key.partition("_")[2]: at for at, key in enumerate(data)}
            self.list_players(club, sorted(sent, key=lambda each: order[str(each.pk)]))
        for placing in placings:
            points = f"{(placing.points or Decimal()).normalize():f}"
            self.initial[f"value_{placing.member_id}"] = placing.place or points

    def correction(self) -> Correction:
        places, points = ({}, self.values()) if self.grid else (self.values(), {})
        data = self.cleaned_data
        return Correction(data["seen"], data["reason"], places, points, self.who())


class AdjustmentForm(ReasonForm):
    member = forms.ModelChoiceField(Member.objects.none())
    points = forms.DecimalField(
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        decimal_places=2,
        help_text="2 for a bonus, -2 for a penalty.",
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
