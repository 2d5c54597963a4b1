import secrets
from typing import Any

from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone

from accounts import faces, passwords
from accounts.validators import USERNAME_MAX_LENGTH, username_validators
from core.refusal import Refusal

USERNAME_TAKEN = "Someone already has that username. Try another."
DISPLAY_NAME_MAX_LENGTH = 30
REASON_MAX_LENGTH = 200
DELETED_NAME = "Deleted player"
DELETED_PREFIX = "_"  # no username that a person can choose starts with it
GUEST_PREFIX = "guest."  # nor has any a full stop
GUEST_MARK = " (guest)"  # and no display name may hold this


def name_shown(name: str, *, guest: bool) -> str:
    """A guest is marked wherever they are named. A name that was erased is empty."""
    if not name:
        return DELETED_NAME
    return name + GUEST_MARK if guest else name


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=USERNAME_MAX_LENGTH,
        unique=True,
        validators=username_validators,
        error_messages={"unique": USERNAME_TAKEN},
    )
    display_name = models.CharField(max_length=DISPLAY_NAME_MAX_LENGTH, blank=True)
    face = models.CharField(max_length=16, blank=True, default="", db_default="")  # if chosen
    guest = models.BooleanField(
        default=False, db_default=False, help_text="Has no password, and plays on one device."
    )
    # A suspended account is not active, and its owner is shown this reason.
    suspended_for = models.CharField(
        max_length=REASON_MAX_LENGTH, blank=True, default="", db_default=""
    )
    suspended_until = models.DateTimeField(null=True, blank=True)  # empty: until it is lifted
    silenced_until = models.DateTimeField(null=True, blank=True)
    # "new:old". When a password is hashed afresh, its sessions go on under their old hash.
    kept_session_hash = models.CharField(max_length=129, default="", db_default="", editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_TAKEN,
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here because sign-up, the admin and createsuperuser have no other step in common.
        adding = self._state.adding
        self.email = self.email.lower()  # as allauth looks it up
        with transaction.atomic():
            super().save(*args, **kwargs)
            if adding:
                Profile.objects.create(user=self)

    def check_password(self, raw_password: str) -> bool:
        right, rehashed = passwords.check(raw_password, self.password)
        if rehashed:
            self._store_rehashed(rehashed)
        return right

    def _store_rehashed(self, rehashed: str) -> None:
        """Django's own way would sign out their other devices, as a new password does."""
        kept = f"{User(password=rehashed).get_session_auth_hash()}:{self.get_session_auth_hash()}"
        unchanged = User.objects.filter(pk=self.pk, password=self.password)
        if unchanged.update(password=rehashed, kept_session_hash=kept):
            self.password, self.kept_session_hash = rehashed, kept

    def get_session_auth_hash(self) -> str:
        """Changes when the password does, and only then."""
        current = super().get_session_auth_hash()
        new, _, old = self.kept_session_hash.partition(":")
        return old if new == current else current

    def lock_if_active(self) -> "User | None":
        """The row as it is now, held until the transaction ends. None unless it is active."""
        return (
            User.objects.select_for_update(no_key=True).filter(pk=self.pk, is_active=True).first()
        )

    def lock(self) -> None:
        """Until the transaction ends, so that a double tap finds what the first one made."""
        if self.lock_if_active() is None:
            raise Refusal("This account is no longer active.", "account_inactive")

    @property
    def deleted(self) -> bool:
        """The blank, inactive row that a deleted account leaves behind."""
        return self.username.startswith(DELETED_PREFIX)

    @property
    def bare_name(self) -> str:
        """For a copy that is stored. A guest who has given no name goes by their face."""
        if self.display_name or self.deleted:
            return self.display_name
        return self.avatar.label if self.guest else self.username

    @property
    def name(self) -> str:
        """What other people see at a table."""
        return name_shown(self.bare_name, guest=self.guest)

    @property
    def avatar(self) -> faces.Face:
        erased = self.deleted and not self.display_name
        return faces.NOBODY if erased else faces.face_for(self.face, self.pk)


class Profile(models.Model):
    """What belongs to a person as a player, apart from how they sign in."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="profile")
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty: the browser's.")
    private = models.BooleanField(default=False)
    appear_online = models.BooleanField(default=True, db_default=True)
    sounds = models.BooleanField(default=True)
    confirm_knock = models.BooleanField(default=True)
    four_colours = models.BooleanField(default=False)
    shortcuts = models.BooleanField(default=True)
    large_print = models.BooleanField(default=False, db_default=False)
    bot_level = models.CharField(max_length=16, default="steady")
    last_table = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.user.name


class SignIn(models.Model):
    """Whose a session is, which Django's own table says only inside its encoded data."""

    session = models.OneToOneField("sessions.Session", models.CASCADE, primary_key=True)
    # Unchecked, since a browser may still save the session of a user removed outright.
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return self.user.name


def new_invitation_code() -> str:
    return secrets.token_hex(12)


class SiteInvitation(models.Model):
    """A link that lets people make an account on a site that is by invitation."""

    code = models.CharField(max_length=24, unique=True, default=new_invitation_code)
    note = models.CharField(max_length=60)
    people = models.PositiveIntegerField(default=1)
    used = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.note


class Presence(models.Model):
    """When a person last had a page open."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="presence")
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.user.name


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "blocked"], name="block_once"),)

    def __str__(self) -> str:
        return f"{self.user} blocks {self.blocked}"


class Notice(models.Model):
    """One thing in a person's inbox. It holds ids, and its kind finds the words when it is read."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=100)  # what it is about, such as a game's id
    sender = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    facts = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["kind", "key"]),)
        constraints = (models.UniqueConstraint(fields=["user", "kind", "key"], name="told_once"),)

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class InboxChoices(models.Model):
    """Which kinds of notice a person also gets by e-mail and by push."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    chosen = models.JSONField(default=dict, blank=True)  # such as {"mail-invited": false}
    # Where they reach the site, for links in e-mails when THIRTYONE_URL is unset.
    site = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.user.name


class PushDevice(models.Model):
    """A browser's subscription to push. It lasts as long as the sign-in that made it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.user.name


class PushKey(models.Model):
    """The one key by which push services know this site. As a row, it is in every backup."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The site’s key for push"
