"""A club and its people."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts import faces
from accounts.models import name_shown
from core.alphabet import alphabetical
from leagues.limits import MAX_ABOUT, MAX_MESSAGE, MAX_NAME

Kept = TypeVar("Kept", bound=models.Model)


def new_code() -> str:
    """For a link that works for whoever holds it."""
    return secrets.token_urlsafe(16)


class NotDeleted(models.Manager[Kept]):
    def get_queryset(self) -> models.QuerySet[Kept]:
        return super().get_queryset().filter(deleted_at=None)


class Club(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    slug = models.SlugField(max_length=60, unique=True)
    about = models.TextField(max_length=MAX_ABOUT, blank=True)
    public = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    invite_code = models.CharField(max_length=32, unique=True, default=new_code)
    # Where an organiser last reached the site, for links in e-mails when THIRTYONE_URL is unset.
    address = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = NotDeleted["Club"]()
    with_deleted = models.Manager["Club"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @cached_property
    def labels(self) -> dict["Member", str]:
        """Read once for a page, however many tables it shows."""
        return told_apart(self.members.select_related("user"))

    @cached_property
    def avatars(self) -> defaultdict[int, faces.Face]:
        """By member id."""
        return defaultdict(lambda: faces.NOBODY, {each.pk: each.avatar for each in self.labels})

    def label(self, member: "Member") -> str:
        return self.labels.get(member, str(member))

    @cached_property
    def labels_by_id(self) -> defaultdict[int, str]:
        """Blank for a record that was merged away while the page was being made."""
        return defaultdict(str, {member.pk: label for member, label in self.labels.items()})


class Member(models.Model):
    """A name in the club's books. It needs no account, and outlives leaving."""

    class Role(models.TextChoices):
        OWNER = "owner"
        ORGANISER = "organiser"
        MEMBER = "member"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    name = models.CharField(max_length=MAX_NAME)  # empty once erased, so show `str(member)`
    guest = models.BooleanField(
        default=False, db_default=False, help_text="The name is a guest’s own, and follows theirs."
    )
    email = models.EmailField(blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    active = models.BooleanField(default=True, help_text="False once they have left.")
    reminders = models.BooleanField(default=True)
    claim_code = models.CharField(max_length=32, unique=True, default=new_code)
    # On the spare record of a merge, so that its name is erased too.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # The spare record is kept out of sight for Undo, unless a closed season still shows it.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = NotDeleted["Member"]()
    with_deleted = models.Manager["Member"]()

    class Meta:
        ordering = ("name", "pk")
        constraints = (models.UniqueConstraint(fields=["club", "user"], name="member_once"),)

    def __str__(self) -> str:
        return name_shown(self.name, guest=self.guest)

    @property
    def avatar(self) -> faces.Face:
        """Read members with `select_related("user")` to show many."""
        if self.user:
            return self.user.avatar
        return faces.face_for("", self.pk) if self.name else faces.NOBODY

    @property
    def organises(self) -> bool:
        return self.active and self.role != self.Role.MEMBER


def name_order(member: Member) -> tuple[tuple[str, str], int]:
    return alphabetical(str(member)), member.pk


def by_name(members: Iterable[Member]) -> list[Member]:
    """For any list that people read: a query's own order depends on the database."""
    return sorted(members, key=name_order)


def told_apart(members: Iterable[Member]) -> dict[Member, str]:
    """Each one's name, with a username or member number where two share it, in order."""
    everyone = by_name(members)
    uses = Counter(str(member).casefold() for member in everyone)
    return {
        member: str(member) if uses[str(member).casefold()] == 1 else in_full(member)
        for member in everyone
    }


def in_full(member: Member) -> str:
    user = member.user
    mark = f"@{user.username}" if user and not user.guest else f"no. {member.pk}"
    return f"{member} ({mark})"


class JoinRequest(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    message = models.CharField(max_length=MAX_MESSAGE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["club", "user"], name="request_once"),)

    def __str__(self) -> str:
        return f"{self.user} asks to join {self.club}"
