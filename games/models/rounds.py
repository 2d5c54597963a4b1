"""What happened in a game. These rows are the truth; the snapshot is a shortcut."""

from django.db import models

from games.models.game import Game, Seat


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    deck = models.TextField(help_text="Top first.")
    restocks = models.JSONField(default=list, blank=True)
    resigned = models.JSONField(default=list, blank=True)
    ending = models.CharField(max_length=16, blank=True, help_text="Empty until the showdown.")

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="round_once"),)

    def __str__(self) -> str:
        return f"Round {self.number} of game {self.game_id}"


class Turn(models.Model):
    """Written at the draw and completed at the discard."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="turns")
    kind = models.CharField(max_length=8, help_text="stock, pile, knock or stand")
    drawn = models.CharField(max_length=2, blank=True)
    discard = models.CharField(max_length=2, blank=True)
    stand_in = models.BooleanField(
        default=False, help_text="The stand-in played this turn, or its discard, for a person."
    )

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["round", "number"], name="turn_once"),)

    def __str__(self) -> str:
        return f"Turn {self.number}"


class ShownHand(models.Model):
    """One seat's hand at a showdown, and the lives it cost."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="hands", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hands")
    cards = models.CharField(max_length=8)
    value = models.FloatField()
    knocked = models.BooleanField(default=False)
    lives_lost = models.PositiveSmallIntegerField(default=0)
    why = models.CharField(max_length=16, blank=True)
    lives_left = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="0 is the free ride; empty is out."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "seat"], name="hand_once"),)

    def __str__(self) -> str:
        return f"{self.cards} ({self.value:g})"
