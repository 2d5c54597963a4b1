from typing import Any

from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models.functions import Lower

from accounts import faces, passwords
from accounts.validators import USERNAME_MAX_LENGTH, username_validators

USERNAME_TAKEN = "Someone already has that username. Try another."
DISPLAY_NAME_MAX_LENGTH = 30
REASON_MAX_LENGTH = 200
DELETED_NAME = "Deleted player"
DELETED_PREFIX = "_"  # no username that a person can choose starts with it


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=USERNAME_MAX_LENGTH,
        unique=True,
        validators=username_validators,
        error_messages={"unique": USERNAME_TAKEN},
    )
    display_name = models.CharField(max_length=DISPLAY_NAME_MAX_LENGTH, blank=True)
    face = models.CharField(max_length=16, blank=True, default="", db_default="")  # if chosen
    # A suspended account is not active, and its owner is shown this reason.
    suspended_for = models.CharField(
        max_length=REASON_MAX_LENGTH, blank=True, default="", db_default=""
    )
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

    @property
    def deleted(self) -> bool:
        """The blank, inactive row that a deleted account leaves behind."""
        return self.username.startswith(DELETED_PREFIX)

    @property
    def name(self) -> str:
        """What other people see at a table."""
        return DELETED_NAME if self.deleted else self.display_name or self.username

    @property
    def avatar(self) -> faces.Face:
        return faces.NOBODY if self.deleted else faces.face_for(self.face, self.pk)


class Profile(models.Model):
    """What belongs to a person as a player, apart from how they sign in."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="profile")
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty: the browser's.")
    private = models.BooleanField(default=False)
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
