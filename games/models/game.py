"""A game and its seats."""

import secrets
from datetime import date, timedelta
from typing import Any, cast

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts import faces
from accounts.models import User, name_shown
from core import rows
from games import hooks
from games.bots import BOTS
from games.engine import Rules

# No look-alikes (0 and o, 1 and l), since invitations get read out and retyped.
ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 14  # 70 bits

TURN_SECONDS = (0, 15, 30, 60)
MAX_EXTRA_LIVES = 2
PRESENCE_LASTS = timedelta(seconds=25)
TOURNAMENTS = "/tournaments/"  # where their pages are


def new_game_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


class Event(models.Model):
    """Something that lays games on, such as a league night. That thing refers to this row."""

    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Event {self.pk}"


class Game(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CLOSED = "closed"  # given up before its end; counts for nothing

    class Lesson(models.TextChoices):
        COACHED = "coached"
        LADDER = "ladder"
        DAILY = "daily"

    UNFINISHED = (Status.WAITING, Status.PLAYING)

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_game_id)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    size = models.PositiveSmallIntegerField("seats")
    public = models.BooleanField(default=False)
    spectators = models.BooleanField(default=False)
    house_rules = models.JSONField(default=dict, blank=True)
    turn_seconds = models.PositiveSmallIntegerField(default=0, help_text="0 is no clock.")
    counts = models.BooleanField(
        default=False, help_text="It pauses only by agreement, and is finished if abandoned."
    )
    rated = models.BooleanField(default=False)
    annulled = models.BooleanField(
        default=False, db_default=False, help_text="It was rated, until staff took it out."
    )
    with_bots = models.BooleanField(default=False)
    shared = models.BooleanField(default=False, help_text="A player has opened it to everyone.")
    event = models.ForeignKey(Event, models.PROTECT, null=True, blank=True, related_name="games")
    # For other programs. Pages ask the event, and use these only if it has no title to give.
    event_label = models.CharField(max_length=200, blank=True)
    event_link = models.CharField(max_length=200, blank=True)
    event_ends_at = models.DateTimeField(null=True, blank=True)
    no_show_at = models.DateTimeField(
        null=True, blank=True, help_text="From then, those present may start alone."
    )
    lesson = models.CharField(max_length=8, choices=Lesson, blank=True, default="", db_default="")
    # The daily deal's day, the ladder's step, or the waiting room that a coached player left.
    lesson_key = models.CharField(max_length=ID_LENGTH, blank=True, default="", db_default="")
    paused = models.BooleanField(default=False)
    paused_by_organiser = models.BooleanField(default=False)
    playing_out = models.BooleanField(
        default=False, db_default=False, help_text="Bots and stand-ins are finishing it."
    )
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="rematch_of"
    )
    # The last few things said at the table.
    chat = models.JSONField(default=list, editable=False)
    # Ids of people whom the host removed, and of those who opened the link but have not sat down.
    barred = models.JSONField(default=list, blank=True)
    arrived = models.JSONField(default=list, blank=True)
    # The numbers of this round's turns that the stand-in played, so that a move need not ask.
    stood_in = models.JSONField(default=list, editable=False)

    # The engine's state, hidden cards and all. Replaying the rounds and turns gives the same.
    snapshot = models.JSONField(null=True, editable=False)
    round = models.OneToOneField(
        "Round", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Counts deals and moves. A move must quote it, so a stale one changes nothing.
    version = models.PositiveIntegerField(default=0)
    # Counts every change that a viewer could see, and so orders the frames.
    revision = models.PositiveIntegerField(default=0)

    waiting_since = models.DateTimeField(default=timezone.now)  # for this turn or showdown
    deserted_at = models.DateTimeField(null=True, blank=True)  # when the last player went
    first_ready_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["status", "public"]),)

    def __str__(self) -> str:
        return f"Game {self.id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.event_label and not self.event_id:  # a program that only names its event
            self.event = Event.objects.create()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    def event_title(self, viewer: object = None) -> hooks.Title:
        answers = hooks.title_wanted.send(Game, game=self, viewer=viewer)
        titles = (title for _, title in answers if title)
        return cast(hooks.Title, next(titles, hooks.Title(self.event_label, self.event_link)))

    @property
    def tournament_link(self) -> str:
        """Empty unless its event is a tournament. It takes no query, so a move can ask."""
        return self.event_link if self.event_link.startswith(TOURNAMENTS) else ""

    def group_title(self, viewer: object = None) -> hooks.Title | None:
        answers = hooks.group_wanted.send(Game, game=self, viewer=viewer)
        return next((cast(hooks.Title, title) for _, title in answers if title), None)

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.house_rules)

    @property
    def set_rounds(self) -> int | None:
        """How many rounds it has, if its decks are set. Such a game is left out of the stats."""
        return SET_ROUNDS.get(self.lesson)

    @property
    def day(self) -> date:
        """Of a daily deal."""
        return date.fromisoformat(self.lesson_key)

    @property
    def step(self) -> int | None:
        return int(self.lesson_key) if self.lesson == Game.Lesson.LADDER else None

    @property
    def room_id(self) -> str:
        return self.lesson_key if self.lesson == Game.Lesson.COACHED else ""

    @property
    def lesson_title(self) -> str:
        return LESSON_TITLES.get(self.lesson, "").format(self.lesson_key)


SET_ROUNDS: dict[str, int] = {Game.Lesson.COACHED: 3, Game.Lesson.DAILY: 5}
LESSON_TITLES: dict[str, str] = {
    Game.Lesson.COACHED: "Coached game",
    Game.Lesson.LADDER: "Ladder, step {}",
    Game.Lesson.DAILY: "Daily deal",
}


def seat_label(name: str, bot: str, guest: bool = False) -> str:
    return f"{name} (bot)" if bot else name_shown(name, guest=guest)


def likeness(user: User) -> dict[str, Any]:
    """The fields that a seat copies from its player, so that showing it takes no join."""
    return {"name": user.bare_name, "guest": user.guest, "face": user.face}


def seat_face(name: str, bot: str, face: str, user_id: int | None) -> faces.Face:
    """A bot's shows its level, on a colour that goes with its name."""
    if bot:
        return faces.Face(BOTS[bot].picture, sum(map(ord, name)) * 47 % 360)
    return faces.face_for(face, user_id) if name and user_id else faces.NOBODY


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=16, blank=True)
    name = models.CharField(max_length=150)  # empty once the account is deleted; show `label`
    guest = models.BooleanField(default=False, db_default=False)  # the user's
    face = models.CharField(max_length=16, blank=True, default="", db_default="")  # the user's
    lives = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="0 is the free ride; empty is out."
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    ready_after = models.PositiveIntegerField(
        default=0, help_text="The last round whose showdown this player has finished reading."
    )
    extra_lives = models.PositiveSmallIntegerField(default=0)
    earlier_wins = models.PositiveSmallIntegerField(default=0, help_text="In a run of rematches.")
    reserved = models.BooleanField(default=False, help_text="Kept for someone yet to sit down.")
    invited = models.BooleanField(
        default=False, db_default=False, help_text="The host asked them by name."
    )
    unannounced = models.BooleanField(
        default=False, db_default=False, help_text="Kept by someone whom they have blocked."
    )
    seen_at = models.DateTimeField(null=True, blank=True, db_index=True)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    away = models.BooleanField(default=False)
    resigned = models.BooleanField(default=False)
    wants_pause_in = models.PositiveIntegerField(
        default=0, help_text="The round in which this player asked to pause."
    )
    # The game's, copied here so that one index gives a player's history in order.
    finished_at = models.DateTimeField(null=True, blank=True)
    # From 0 to 100. Worked out with the seat's review.
    accuracy = models.FloatField(null=True, editable=False)

    class Meta:
        ordering = ("number",)
        indexes = (models.Index(fields=["user", "-finished_at", "-id"]),)
        constraints = (
            models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_player"),
            models.CheckConstraint(condition=Q(bot="") | Q(user=None), name="person_or_bot"),
        )

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return seat_label(self.name, self.bot, self.guest)

    @property
    def avatar(self) -> faces.Face:
        return seat_face(self.name, self.bot, self.face, self.user_id)

    @property
    def connected(self) -> bool:
        return self.seen_at is not None and self.seen_at > timezone.now() - PRESENCE_LASTS

    @property
    def automatic(self) -> bool:
        """A bot or the stand-in plays these cards."""
        return bool(self.bot) or self.away or self.resigned

    @property
    def wins(self) -> int:
        return self.earlier_wins + (self.place == 1)

    def change(self, **values: object) -> None:
        """Set and store these fields, with no query if they are so already."""
        if changed := {name: new for name, new in values.items() if getattr(self, name) != new}:
            vars(self).update(changed)
            rows.update(Seat, {"id": self.pk}, **changed)
