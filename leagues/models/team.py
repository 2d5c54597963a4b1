"""A season's teams, and who plays for which."""

from django.db import models

from leagues.limits import MAX_NAME
from leagues.models.club import Member
from leagues.models.night import Night
from leagues.models.season import Season


class Team(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="teams")
    number = models.PositiveIntegerField()
    # With none, up to three go by their players' names, and more by the number.
    name = models.CharField(max_length=MAX_NAME, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["season", "number"], name="team_number_once"),
            models.UniqueConstraint(
                fields=["season", "name"], condition=~models.Q(name=""), name="team_name_once"
            ),
        )

    def __str__(self) -> str:
        return self.name or f"Team {self.number}"


class TeamSpell(models.Model):
    """A member plays for this team, or for none, until their next spell. A transfer adds one."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="team_spells")
    member = models.ForeignKey(Member, models.CASCADE, related_name="team_spells")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="spells")
    # The last night before it, or none for the season's start. A date would not follow a night
    # that is moved.
    after = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["member", "after"], name="one_transfer_a_night"),
            models.UniqueConstraint(
                fields=["season", "member"], condition=models.Q(after=None), name="one_first_team"
            ),
        )

    def __str__(self) -> str:
        return f"{self.member} for {self.team or 'no team'}"


class TeamRule(models.Model):
    """How many of a team's players count each night. In a season without one, they all do."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="team_rule")
    best = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"The best {self.best}"
