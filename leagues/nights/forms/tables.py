"""What people tap at a real table."""

import re
from collections.abc import Sequence
from itertools import permutations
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
BEHIND_WITH_MORE = {
    "lives": "{} has more lives left than {}, but a lower place. Check both.",
    "rounds": "{} survived more rounds than {}, but has a lower place. Check both.",
}


class OrderForm(PlayersForm):
    """A finishing order with its figures. An organiser's can also say who really played."""

    value_name = "place-{}"

    def __init__(
        self,
        data: QueryDict | None,
        club: Club,
        members: list[Member],
        asked: Sequence[str] = (),
        *,
        organiser: bool = True,
        lives: int = max(CHOICES["lives"]),
    ) -> None:
        super().__init__(data)
        self.open_seats = organiser
        self.list_players(club, members, asked, lives)

    def clean(self) -> None:
        super().clean()
        if self.errors or "typed" in self.asked:  # typed points set an order of their own
            return
        places, figures, labels = self.values(), self.figures(), self.club.labels_by_id
        for name, sentence in BEHIND_WITH_MORE.items():
            counts = {
                who: n for who, own in figures.items() if (n := getattr(own, name)) is not None
            }
            for ahead, behind in permutations(counts, 2):
                if places[ahead] < places[behind] and counts[ahead] < counts[behind]:
                    raise forms.ValidationError(sentence.format(labels[behind], labels[ahead]))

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
