"""A season's format, and a cup's list of entrants."""

from collections.abc import Mapping
from typing import Any

from django import forms

from core.editing import EditForm
from games.engine.rules import MAX_SEATS
from leagues.formats.services import cups
from leagues.models import Club, Season


class FormatForm(EditForm):
    """Nothing is required, so that a name is still enough to start a season."""

    format = forms.ChoiceField(choices=Season.Format, required=False, widget=forms.RadioSelect)
    through = forms.TypedChoiceField(
        label="Who goes through from each table",
        choices=[(1, "The winner"), *((top, f"The top {top}") for top in range(2, MAX_SEATS))],
        coerce=int,
        required=False,
        help_text="At least one player at each table always goes out.",
    )
    seeding = forms.ChoiceField(
        label="Seeds",
        choices=Season.Seeding,
        required=False,
        help_text="The best seeds meet last, and win a tie at the cut.",
    )
    seeded_from: "forms.ModelChoiceField[Season]" = forms.ModelChoiceField(
        None, label="Whose standings", required=False, empty_label="Choose a season"
    )

    def __init__(self, data: Any, club: Club, season: Season) -> None:
        names = "format", "through", "seeding"
        initial = {name: getattr(season, name) for name in names}
        super().__init__(data, initial=initial | {"seeded_from": season.seeded_from_id})
        sources = self.fields["seeded_from"]
        assert isinstance(sources, forms.ModelChoiceField)
        sources.queryset = club.seasons.exclude(pk=season.pk)

    def settings(self) -> dict[str, Any]:
        chosen = {name: value or self.initial[name] for name, value in self.cleaned_data.items()}
        if chosen["format"] != Season.Format.CUP:
            return {"format": chosen["format"]}
        source = self.cleaned_data["seeded_from"]
        return cups.settings_for(chosen["through"], chosen["seeding"], source)


class EntrantsForm(forms.Form):
    """It remembers who was ticked, so that two organisers' changes are both kept."""

    def __init__(self, data: Any, members: Mapping[int, str]) -> None:
        super().__init__(data)
        self.fields["member"] = forms.TypedMultipleChoiceField(
            choices=members.items(),
            coerce=int,
            required=False,
            error_messages={"invalid_choice": "Someone you ticked has left the club. Save again."},
        )
        self.fields["was"] = forms.RegexField(
            r"^[0-9]{1,18}( [0-9]{1,18})*$",
            max_length=19 * cups.MAX_ENTRANTS,
            required=False,
            error_messages=dict.fromkeys(("invalid", "max_length"), "Open the page again."),
        )

    def added_and_removed(self) -> tuple[set[int], set[int]]:
        now, was = set(self.cleaned_data["member"]), {*map(int, self.cleaned_data["was"].split())}
        return now - was, was - now
