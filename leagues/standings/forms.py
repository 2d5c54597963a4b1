"""Correcting a result, and adjusting a member's points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms

from core.refusal import Refusal
from leagues.limits import MAX_POINTS, MAX_REASON
from leagues.models import Club, Member, Result, Table
from leagues.scoring.extras import COUNTED, LABELS, MOST, UNRECORDED, Figures, order_of
from leagues.standings.services import one_table
from leagues.standings.services.corrections import Correction
from leagues.standings.services.one_table import Elsewhere, PlacedTwice, WhoPlayed
from leagues.standings.services.results import members_at

MAX_PLACE = 99
NOBODY = "nobody"
ADDED = ("added", "added_2")
MAX_ID = 2**63 - 1
MOSTLY_NONE = ("lives", "thirty_ones")  # so that nobody has to type a column of noughts
Boxes = list[forms.BoundField]


def _choices(blank: str, club: Club) -> list[tuple[int | str, str]]:
    return [("", blank), *((member.pk, label) for member, label in club.labels.items())]


def _figure_field(name: str, lives: int) -> forms.Field:
    """A 31 costs the others a life, so there are few, and "31" typed there is a slip."""
    label = LABELS[name]
    most = (MOST | {"lives": lives, "thirty_ones": 2 * (lives + 1)})[name]
    if name == "typed":
        return forms.DecimalField(
            label=label, required=False, min_value=-most, max_value=most, decimal_places=2
        )
    keypad = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=most, widget=keypad
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=MAX_REASON, help_text="Members can read it in the history.")
    seen = forms.IntegerField(min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


class VoidForm(ReasonForm):
    def correction(self) -> Correction:
        return Correction(self.cleaned_data["seen"], self.cleaned_data["reason"], {}, {})


class PlayersForm(forms.Form):
    """A value for each listed player, who really sat in their seat, and who else played.

    Each row also has a box for each figure asked for, named for the row: a player's id, or "added".
    """

    value_name = "value_{}"
    grid = False
    asking = False  # about a result at another table
    open_seats = True  # it can name others than those listed

    def list_players(
        self,
        club: Club,
        players: list[Member],
        asked: Sequence[str] = (),
        lives: int = MOST["lives"],
    ) -> None:
        """`lives` is how many each began with."""
        self.club, self.players, listed = club, players, set(players)
        self.added = ADDED if self.open_seats else ()
        # A page from before the season used a figure says nothing about it.
        sent = {key.partition("-")[0] for key in self.data}
        self.asked = [name for name in asked if not self.is_bound or name in sent]
        for row in (*(player.pk for player in players), *self.added):
            self.fields |= {f"{name}-{row}": _figure_field(name, lives) for name in self.asked}
        self.others = [
            (str(each.pk), name) for each, name in club.labels.items() if each not in listed
        ]
        for player in players:
            self.fields[self.value_name.format(player.pk)] = self._value_field(club.label(player))
            if self.open_seats and not self.grid:
                label = f"In the seat of {club.label(player)}"
                self.fields[f"who_{player.pk}"] = self._who_field(label, (NOBODY, "Nobody"))
        for name, label in zip(self.added, ("Who else played", "And who else"), strict=False):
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

    def start_from(self, figures: Mapping[int, Figures]) -> None:
        for member, own in figures.items():
            typed = None if own.typed is None else f"{own.typed.normalize():f}"
            shown = own._asdict() | {"typed": typed}
            self.initial.update({f"{name}-{member}": shown[name] for name in self.asked})

    def _boxes(self, row: int | str) -> Boxes:
        return [self[f"{name}-{row}"] for name in self.asked]

    @property
    def asks_for_counts(self) -> bool:
        return any(name in COUNTED for name in self.asked)

    @property
    def player_rows(self) -> list[tuple[forms.BoundField, Boxes]]:
        pairs = zip(self.players, self.player_fields, strict=True)
        return [(value, self._boxes(player.pk)) for player, value in pairs]

    @property
    def player_fields(self) -> list[forms.BoundField]:
        return [self[self.value_name.format(player.pk)] for player in self.players]

    @property
    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """Who sat there, and the place that goes with it."""
        pairs = () if self.grid else zip(self.players, self.player_fields, strict=True)
        return [(self[f"who_{player.pk}"], value) for player, value in pairs]

    @property
    def added_fields(self) -> list[tuple[forms.BoundField, forms.BoundField, Boxes]]:
        return [(self[name], self[f"{name}_value"], self._boxes(name)) for name in self.added]

    @property
    def differs(self) -> bool:
        fields = [who for who, _ in self.seat_fields]
        for who, value, boxes in self.added_fields:
            fields += [who, value, *boxes]
        return any(field.value() for field in fields)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        for name in self.added:
            if bool(data[name]) != (data[f"{name}_value"] is not None or self._has_figures(name)):
                raise forms.ValidationError("To add a player, choose them and fill in their box.")
        rows = self._rows()
        times, values = Counter(member for member, _, _ in rows), self.values()
        typing = any(data.get(f"typed-{row}") is not None for _, _, row in rows)
        for member, _, row in rows:
            label = self.club.labels_by_id[member]
            if times[member] > 1:
                raise forms.ValidationError(f"{label} is chosen twice. Choose each player once.")
            played = member in values or self.needs_value(member) or self._was_given(row)
            if played and typing and data[f"typed-{row}"] is None:
                raise forms.ValidationError(f"{label} has no points yet. Type everyone’s.")
            if played and member not in values:
                raise forms.ValidationError(f"{label} has no place yet. Give everyone one.")
        if len(values) < (1 if self.grid else 2):
            raise forms.ValidationError("That leaves too few players. Void the table instead.")

    def needs_value(self, member: int) -> bool:
        """A listed player who is left blank did not play."""
        return member in self.who().instead

    def _has_figures(self, row: str) -> bool:
        return any(self.cleaned_data[f"{name}-{row}"] is not None for name in self.asked)

    def _was_given(self, row: str) -> bool:
        """A listed player's counts may be left over from before, and say nothing of who played."""
        return row in self.added or self.cleaned_data.get(f"typed-{row}") is not None

    def _rows(self) -> list[tuple[int, Any, str]]:
        """Who played, the value in their box, and the row that it is on."""
        data = self.cleaned_data
        rows = [
            (
                data.get(f"who_{each.pk}") or each.pk,
                data[self.value_name.format(each.pk)],
                str(each.pk),
            )
            for each in self.players
        ]
        rows += [(data[name], data[f"{name}_value"], name) for name in self.added if data[name]]
        return [(int(member), value, row) for member, value, row in rows if member != NOBODY]

    def values(self) -> dict[int, Any]:
        """By the id of who played."""
        rows = self._rows()
        given = {member: value for member, value, _ in rows if value is not None}
        typed = {member: self.cleaned_data.get(f"typed-{row}") for member, _, row in rows}
        return given or order_of({who: own for who, own in typed.items() if own is not None})

    def figures(self) -> dict[int, Figures]:
        """Those asked for, by the id of who played."""
        values = self.values()
        boxes = {
            member: {name: self.cleaned_data[f"{name}-{row}"] for name in self.asked}
            for member, _, row in self._rows()
            if member in values
        }
        for name in MOSTLY_NONE:
            if any(own.get(name) is not None for own in boxes.values()):
                for own in boxes.values():
                    own[name] = own[name] or 0
        return {member: Figures(**own) for member, own in boxes.items()}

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
        self.recorded = {each.member_id: each.figures for each in placings}
        asked = () if self.grid else table.night.season.extras.asked
        if data is None:
            self.list_players(club, [each.member for each in placings] or members_at(table), asked)
        else:
            # Those on the form as it was sent, who may no longer be those of the result.
            sent = [
                each
                for each in club.labels
                if f"value_{each.pk}" in data or f"who_{each.pk}" in data
            ]
            order = {key.partition("_")[2]: at for at, key in enumerate(data)}
            self.list_players(club, sorted(sent, key=lambda each: order[str(each.pk)]), asked)
        self.start_from(self.recorded)
        # Places that follow from typed points are left blank, so that they follow new ones too.
        typed = {each.member_id: each.typed for each in placings if each.typed is not None}
        follow = "typed" in asked and order_of(typed) == {p.member_id: p.place for p in placings}
        for placing in () if follow else placings:
            points = f"{(placing.points or Decimal()).normalize():f}"
            self.initial[f"value_{placing.member_id}"] = placing.place or points

    def correction(self) -> Correction:
        places, points = ({}, self.values()) if self.grid else (self.values(), {})
        data = self.cleaned_data
        return Correction(
            data["seen"], data["reason"], places, points, self.who(), self._with_unasked()
        )

    def _with_unasked(self) -> dict[int, Figures]:
        """Figures that the form does not show stay as they were, with the seat."""
        instead, figures = self.who().instead, {}
        for member, own in self.figures().items():
            was = self.recorded.get(member) or self.recorded.get(instead.get(member, 0), UNRECORDED)
            figures[member] = was._replace(**{name: getattr(own, name) for name in self.asked})
        return figures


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
