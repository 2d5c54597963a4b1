"""What people tap at a real table."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from core.refusal import Refusal
from games.engine import Rules
from games.engine.rules import CHOICES, MAX_SEATS, MIN_SEATS
from leagues.models import Club, Member
from leagues.nights.services.in_person import RESEATED
from leagues.scoring.counter import MAX_ROUNDS, Count, Taps
from leagues.standings.forms import PlayersForm

MAX_PLAYER_NAME = 30


class OrderForm(PlayersForm):
    """An organiser's finishing order, which can also say who really played."""

    value_name = "place-{}"

    def __init__(self, data: QueryDict | None, club: Club, members: list[Member]) -> None:
        super().__init__(data)
        self.list_players(club, members)

    def needs_value(self, member: int) -> bool:
        return True


def check_seats(data: QueryDict, members: Sequence[Member]) -> None:
    """The form was made for the people who are seated now."""
    shown = {match[1] for key in data if (match := re.fullmatch(r"(?:place-|who_)(.+)", key))}
    if shown - {str(member.pk) for member in members}:
        raise Refusal(RESEATED, "reseated")


def read_places(data: QueryDict, members: Sequence[Member]) -> dict[int, int]:
    offered = {str(place): place for place in range(1, len(members) + 1)}
    places = {}
    for member in members:
        if (place := offered.get(str(data.get(f"place-{member.pk}")))) is None:
            name = member.club.label(member)
            raise Refusal(f"{name} has no place yet. Give everyone one.", "place_missing")
        places[member.pk] = place
    return places


def read_taps(data: QueryDict, so_far: Count, rounds: int) -> Taps:
    if so_far.over:
        raise Refusal("The game is over.", "game_over")
    if rounds >= MAX_ROUNDS:
        raise Refusal(f"The counter holds {MAX_ROUNDS} rounds at most.", "too_many_rounds")
    still_in = {str(player): player for player in so_far.still_in}
    try:
        lowest, knockers, thirty_one = (
            frozenset(still_in[player] for player in data.getlist(name))
            for name in ("lowest", "knocker", "thirty_one")
        )
    except KeyError:
        raise Refusal("Only players who are still in can be tapped.", "player_out") from None
    if len(knockers) > 1:
        raise Refusal("Only one player can knock in a round.", "two_knockers")
    if not lowest and not thirty_one:
        raise Refusal("Tap who had the lowest hand, or who had 31.", "nobody_lost")
    if lowest & thirty_one:
        raise Refusal("Nobody can have both 31 and the lowest hand.", "lowest_and_31")
    return Taps(lowest, min(knockers, default=None), thirty_one)


class CounterForm(forms.Form):
    """The counter on its own: who is playing, and the rules that bear on lives."""

    names = forms.CharField(
        label="Who is playing?",
        help_text=f"One name a line, {MIN_SEATS} to {MAX_SEATS} players.",
        max_length=MAX_SEATS * (MAX_PLAYER_NAME + 2),
        widget=forms.Textarea({"rows": 5}),
    )
    lives = forms.TypedChoiceField(
        label="Lives each", choices=[(n, n) for n in CHOICES["lives"]], coerce=int, initial=3
    )
    failed_knock = forms.TypedChoiceField(
        label="Knocking with the lowest hand",
        choices=[(2, "Costs two lives"), (1, "Costs one life")],
        coerce=int,
    )
    free_ride = forms.BooleanField(
        label="A free ride after the last life", required=False, initial=True
    )

    def clean_names(self) -> list[str]:
        lines = self.cleaned_data["names"].replace(",", "\n").splitlines()
        names = [line.strip() for line in lines if line.strip()]
        if not MIN_SEATS <= len(names) <= MAX_SEATS:
            raise forms.ValidationError(f"Write {MIN_SEATS} to {MAX_SEATS} names, one a line.")
        if max(map(len, names)) > MAX_PLAYER_NAME:
            raise forms.ValidationError(f"A name has {MAX_PLAYER_NAME} letters at most.")
        return names

    def rules(self) -> Rules:
        chosen: dict[str, Any] = self.cleaned_data
        return Rules.from_dict({key: chosen[key] for key in chosen if key in CHOICES})
