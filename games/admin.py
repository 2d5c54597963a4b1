"""Games for staff to read. Only the services change one, and its cards stay hidden to the end."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Round, Seat, ShownHand, Turn


class ReadOnly(admin.ModelAdmin[Any]):
    actions = None
    # Fields that are added to a row's page once its game has finished.
    card_fields: tuple[str, ...] = ()
    show_full_result_count = False

    def game_of(self, row: Any) -> Game:
        return row.game

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        finished = obj is not None and self.game_of(obj).status == Game.Status.FINISHED
        return [*(self.fields or ()), *(self.card_fields if finished else ())]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return self.get_fields(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any of a model's own fields, and ?deck__startswith= would spell out a deck.
        return lookup in {f"{name}__exact" for name in self.list_filter}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Game)
class GameAdmin(ReadOnly):
    list_display = ("id", "status", "host", "size", "public", "rated", "created_at")
    list_filter = ("status", "public", "rated")
    list_select_related = ("host",)
    ordering = ("-created_at",)
    search_fields = ("=id", "seats__name")
    search_help_text = "A game’s id or a player’s name."
    fields = (
        *("id", "status", "host", "players", "size", "public", "spectators", "house_rules"),
        *("rated", "round", "version", "due_at", "created_at", "started_at", "finished_at"),
    )
    card_fields = ("snapshot",)

    def game_of(self, row: Game) -> Game:
        return row

    def players(self, game: Game) -> str:
        return ", ".join(seat.label for seat in game.seats.all())

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        """A game goes whole, and never from under its players."""
        over = obj is not None and obj.status in (Game.Status.FINISHED, Game.Status.CLOSED)
        return over and request.user.has_perm("games.delete_game")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every hand shown, and refuse because no row may be deleted alone.
        note = "Stats and ratings go on counting it until the rebuild command is run."
        whole = [f"{game}, with its seats, rounds and turns. {note}" for game in objs]
        return whole, {}, set(), []


class PartOfGame(ReadOnly):
    ordering = ("-pk",)
    search_help_text = "A game’s id."


@admin.register(Seat)
class SeatAdmin(PartOfGame):
    list_display = ("name", "game", "number", "lives", "place")
    search_fields = ("=game__id",)
    fields = ("game", "number", "name", "user", "bot", "lives", "place")


@admin.register(Round)
class RoundAdmin(PartOfGame):
    list_display = ("__str__", "dealer", "ending")
    search_fields = ("=game__id",)
    fields = ("game", "number", "dealer", "resigned", "ending")
    card_fields = ("deck", "restocks")


@admin.register(Turn)
class TurnAdmin(PartOfGame):
    list_display = ("__str__", "round", "seat", "kind")
    search_fields = ("=round__game__id",)
    fields = ("round", "number", "seat", "kind")
    card_fields = ("drawn", "discard")

    def game_of(self, row: Turn) -> Game:
        return row.round.game


@admin.register(ShownHand)
class ShownHandAdmin(PartOfGame):
    list_display = ("__str__", "round", "seat", "lives_lost")
    search_fields = ("=round__game__id",)
    fields = ("round", "seat", "value", "knocked", "lives_lost", "why", "lives_left")
    card_fields = ("cards",)

    def game_of(self, row: ShownHand) -> Game:
        return row.round.game

    def get_queryset(self, request: HttpRequest) -> QuerySet[ShownHand]:
        # A hand's very name is its cards.
        return super().get_queryset(request).filter(round__game__status=Game.Status.FINISHED)
