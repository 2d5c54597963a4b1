"""The filters of a history, as they appear in its address."""

import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django import forms
from django.db.models import Exists, OuterRef, Q, Sum
from django.http import QueryDict
from django.utils import timezone

from accounts.models import DISPLAY_NAME_MAX_LENGTH, User
from accounts.validators import USERNAME_MAX_LENGTH
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.models import Seat
from games.models.game import seat_label

YEARS = range(2000, 3000)
MOST_SUGGESTIONS = 100
TABLE_SIZES = range(MIN_SEATS, MAX_SEATS + 1)


class Option(NamedTuple):
    label: str
    condition: Q


# Each entry is one drop-down: its name in the address, its label, and what each value keeps.
MENUS = {
    "result": (
        "Result",
        {"won": Option("Won", Q(place=1)), "lost": Option("Lost", Q(place__gt=1))},
    ),
    "size": (
        "Table size",
        {str(size): Option(f"{size} players", Q(game__size=size)) for size in TABLE_SIZES},
    ),
    "rated": (
        "Rated",
        {
            "yes": Option("Rated", Q(game__rated=True)),
            "no": Option("Not rated", Q(game__rated=False)),
        },
    ),
    "league": (
        "League",
        {
            "yes": Option("League games", ~Q(game__event=None)),
            "no": Option("Other games", Q(game__event=None)),
        },
    ),
    "bots": (
        "Bots",
        {
            "yes": Option("With bots", Q(game__with_bots=True)),
            "no": Option("People only", Q(game__with_bots=False)),
        },
    ),
}


class DayField(forms.DateField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label,
            required=False,
            widget=forms.DateInput({"type": "date"}),
            error_messages={"invalid": "Write a real date as year-month-day, such as 2026-01-31."},
        )

    def validate(self, value: date | None) -> None:
        if value and value.year not in YEARS:
            raise forms.ValidationError(f"Choose a year from {YEARS[0]} to {YEARS[-1]}.")


class FilterForm(forms.Form):
    opponent = forms.CharField(
        label="Opponent",
        required=False,
        max_length=max(USERNAME_MAX_LENGTH, DISPLAY_NAME_MAX_LENGTH),
        widget=forms.TextInput(
            {"autocapitalize": "none", "spellcheck": "false", "list": "opponents"}
        ),
    )
    since = DayField("From")
    until = DayField("To")

    def __init__(self, data: QueryDict, player: User, viewer_id: int | None) -> None:
        super().__init__(data, auto_id="filter-%s")
        self.player, self.viewer_id = player, viewer_id
        for name, (label, options) in MENUS.items():
            self.fields[name] = forms.ChoiceField(
                label=label,
                required=False,
                choices=[("", "Any"), *((value, one.label) for value, one in options.items())],
                error_messages={"invalid_choice": "Choose one of the options in this list."},
            )
        self.order_fields(["opponent", *MENUS])

    def clean_opponent(self) -> Q | None:
        """Which seats are meant: by a username, or by a name as the list shows it."""
        if not (typed := self.cleaned_data["opponent"]):
            return None
        people = User.objects.filter(username__iexact=typed).exclude(pk=self.player.pk)
        person = people.filter(self._may_look_up("")).first()
        # A username, spelt exactly, is one person even if another goes by that name.
        exact = person and person.username == typed
        if exact and self.player.rivalries.filter(opponent=person).exists():
            return Q(user=person)
        named = self._shown_as(typed) | (Q(user=person) if person else Q())
        as_bot, as_guest = seat_label(typed, bot="any"), seat_label(typed, bot="", guest=True)
        if seats := named or self._shown_as(as_bot) or self._shown_as(as_guest):
            return seats
        if _folded(typed) in (_folded(self.player.username), _folded(self.player.name)):
            raise forms.ValidationError("Nobody plays against themselves. Name another player.")
        if self.viewer_id == self.player.pk:
            raise forms.ValidationError("No player was found with that name.")
        raise forms.ValidationError(
            "No player was found with that name. Private players cannot be looked up here."
        )

    def _may_look_up(self, path: str) -> Q:
        """A private history must not be pieced together from other people's."""
        if self.viewer_id == self.player.pk:
            return Q()
        viewer = Q(**{f"{path}pk": self.viewer_id}) if self.viewer_id else Q()
        return Q(**{f"{path}profile__private": False}) | viewer

    def _shown_as(self, typed: str) -> Q:
        """Empty if no opponent of the player's has that name. Several may."""
        allowed = self._may_look_up("user__")
        others = ~Q(user=self.player) & (allowed and allowed | ~Q(bot=""))
        met = Seat.objects.filter(others, game__in=self.player.seats.values("game"))
        found = Q()
        for name, bot, guest in met.order_by().values_list("name", "bot", "guest").distinct():
            if _folded(typed) == _folded(seat_label(name, bot, guest)):
                found |= Q(name=name, bot=bot, guest=guest)
        return found and found & others

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day cannot come before the first.")
        return self.cleaned_data

    @property
    def chosen(self) -> dict[str, str]:
        """The filters in use, as typed."""
        return {name: self[name].data for name in self.fields if self[name].data}

    @property
    def in_words(self) -> list[str]:
        """The filters in use, for reading while their panel is closed."""
        words = []
        for name, value in self.chosen.items():
            if name in self.errors:
                continue
            lead = "Against" if name == "opponent" else self.fields[name].label
            words.append(MENUS[name][1][value].label if name in MENUS else f"{lead} {value}")
        return words

    def suggestions(self) -> list[str]:
        """The names of the player's opponents, the most met first."""
        rows = self.player.rivalries.filter(opponent__is_active=True)
        if self.viewer_id != self.player.pk:
            rows = rows.filter(opponent__profile__private=False)
        fields = ("id", "username", "display_name", "face", "guest")
        people = rows.values_list(*(f"opponent__{field}" for field in fields))
        met = people.annotate(met=Sum("games")).order_by("-met")[:MOST_SUGGESTIONS]
        names = (User(**dict(zip(fields, row, strict=False))).name for row in met)
        return list(dict.fromkeys(names))

    def condition(self) -> Q:
        """On the player's seats. For a valid form; days are those of the active time zone."""
        data, condition = self.cleaned_data, Q()
        for name, (_, options) in MENUS.items():
            if data[name]:
                condition &= options[data[name]].condition
        if data["opponent"]:
            condition &= Q(Exists(Seat.objects.filter(data["opponent"], game=OuterRef("game"))))
        if data["since"]:
            condition &= Q(finished_at__gte=_midnight(data["since"]))
        if data["until"]:
            condition &= Q(finished_at__lt=_midnight(data["until"] + timedelta(days=1)))
        return condition


def sat_in(user_id: int) -> Q:
    """Keeps the seats of games in which this person also sat."""
    return Q(Exists(Seat.objects.filter(game=OuterRef("game"), user=user_id)))


def _folded(name: str) -> str:
    """Done here because SQLite ignores case only in ASCII."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone()).astimezone(UTC)
