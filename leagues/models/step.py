"""What organisers have done, with enough to undo it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models.club import Club, Member
from leagues.models.season import Season


class Kind(models.TextChoices):
    """Each label is the history's sentence. {0} and {1} are the step's members."""

    CLUB_SETTINGS = "club_settings", "The club’s settings were changed."
    CLUB_DELETED = "club_deleted", "The club was deleted."
    CLUB_RESTORED = "club_restored", "The club was restored."
    ADDED = "added", "{0} was added to the club."
    DETAILS = "details", "The details of {0} were changed."
    ROLE = "role", "The role of {0} was changed."
    REMOVED = "removed", "{0} was removed from the club."
    LEFT_CLUB = "left_club", "{0} left the club."
    BROUGHT_BACK = "brought_back", "{0} was made a member again."
    MERGED = "merged", "{1} was merged into {0}."
    IMPORTED = "imported", "A spreadsheet was imported."

    POSTED = "posted", "News was posted."
    POST_EDITED = "post_edited", "A post in the news was edited."
    POST_REMOVED = "post_removed", "A post was removed from the news."
    # Steps of the club and not of their season, whose history members read.
    FEE = "fee", "A season’s fee was set."
    SUBS_ADDED = "subs_added", "A line was added to the subs of {0}."
    SUBS_REMOVED = "subs_removed", "A line was removed from the subs of {0}."

    SEASON_STARTED = "season_started", "{season} was started."
    SEASON_SETTINGS = "season_settings", "The settings of {season} were changed."
    DIVISIONS = "divisions", "Divisions were changed."
    ENTRANTS = "entrants", "The entrants of {season} were changed."
    WITHDRAWN = "withdrawn", "{0} withdrew from {season}."
    REINSTATED = "reinstated", "{0} was put back in {season}."
    FINALISTS = "finalists", "The finalists were changed."
    SEASON_CLOSED = "season_closed", "{season} was closed."
    SEASON_REOPENED = "season_reopened", "{season} was reopened."
    SEASON_DELETED = "season_deleted", "{season} was deleted."
    SEASON_RESTORED = "season_restored", "{season} was restored."

    TEAMS_ADDED = "teams_added", "The teams of {season} were added to."
    TEAM_CHANGED = "team_changed", "A team of {season} was renamed or given players."
    TEAM_REMOVED = "team_removed", "A team of {season} was removed."
    TEAMS_REMOVED = "teams_removed", "All the teams of {season} were removed."
    TEAM_MOVED = "team_moved", "The team of {0} was changed."
    TEAM_RULE = "team_rule", "How many of a team count each night was changed."
    HONOUR_ADDED = "honour_added", "A winner was added to the honours board."
    HONOUR_CHANGED = "honour_changed", "A line of the honours board was changed."
    HONOUR_REMOVED = "honour_removed", "A winner was taken off the honours board."

    NIGHTS_ADDED = "nights_added", "The calendar was added to."
    NIGHT_CHANGED = "night_changed", "{night} was moved or changed."
    CANCELLED = "cancelled", "{night} was cancelled."
    BACK_ON = "back_on", "{night} was put back on."
    NIGHT_CLOSED = "night_closed", "{night} was closed."
    NIGHT_REOPENED = "night_reopened", "{night} was reopened."

    EXPECTED = "expected", "Those who said yes were checked in."
    NEWCOMER = "newcomer", "{0} joined the club and was checked in."
    DRAWN = "drawn", "Tables were drawn."
    DISCARDED = "discarded", "The draw was discarded."
    PUBLISHED = "published", "The tables were published."
    SWAPPED = "swapped", "{0} and {1} swapped seats in {games}."
    MOVED = "moved", "{0} moved to another table in {games}."
    RESEATED = "reseated", "{0} gave up a seat in {games}, to play as checked in."
    SWITCHED = "switched", "A table of {games} was switched between the room and online."
    SEATED = "seated", "{0} was given a seat in {games}."
    UNSEATED = "unseated", "{0} was taken out of {games}."
    LEFT = "left", "{0} left, and was taken out of {games}."
    MENDED = "mended", "A short table of {games} was mended."
    SUBSTITUTED = "substituted", "{1} took the place of {0} in {games}."
    RESULT = "result", "A result was saved for {table}."


class Step(models.Model):
    """Undone by another one, never deleted. It names people by id, so erasing a name reaches it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="steps")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="steps")
    # No foreign key, since undoing may take the night away and bring it back.
    night_id = models.BigIntegerField(null=True, db_index=True)
    kind = models.CharField(max_length=20)
    facts = models.JSONField(default=dict)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    # The rows before and after, as leagues.journal writes them. Null once it cannot be undone.
    changes = models.JSONField(null=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    backwards = models.BooleanField(default=False, help_text="An undo, but not an undo’s undo.")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.kind

    def get_absolute_url(self) -> str:
        return reverse("step_undo", args=[self.club.slug, self.pk])
