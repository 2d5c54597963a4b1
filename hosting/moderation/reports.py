"""Reporting a player, a name, a message or a club, with a copy of the evidence."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts import inbox
from accounts.models import Notice, User
from core import limits
from core.refusal import Refusal
from games.models import Game
from games.services.chat import words_of
from games.services.table import GameTable
from hosting import staff
from hosting.models import Report
from leagues.clubs.access import member_of
from leagues.models import Club, Member
from leagues.tournaments.services import entries

GAMES_NOTED, POSTS_NOTED, TOURNAMENTS_NOTED = 5, 3, 10

Line = dict[str, Any]


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def open_to(reader: User, found: QuerySet[Report]) -> QuerySet[Report]:
    """Only an administrator reads a report about themselves, since there may be nobody else to."""
    return found if reader.is_superuser else found.exclude(about=reader)


def about_a_player(by: User, player: User, kind: str, note: str) -> None:
    together = Game.objects.filter(seats__user=by).filter(seats__user=player)
    games = together.exclude(started_at=None).order_by("-started_at")[:GAMES_NOTED]
    noted = games.values_list("id", "rated", "started_at__date")
    scheduled = entries.visible_to(by.pk).filter(maker=player).order_by("-pk")[:TOURNAMENTS_NOTED]
    evidence = {
        "games": [[game_id, rated, str(day)] for game_id, rated, day in noted],
        "tournaments": [[each.club.name, each.club.about] for each in scheduled],
    }
    _file(by, kind, note, _names(player) | evidence, about=player)


def chat_at(table: GameTable) -> list[Line]:
    """With lines that a block has hidden: someone may well block first, and then report."""
    return [
        {
            "number": line["number"],
            "user": table.seats[line["seat"]].user_id,
            "name": table.seats[line["seat"]].label,
            "text": words_of(line),
        }
        for line in table.game.chat
    ]


def about_a_message(by: User, game_id: str, chat: list[Line], number: int, note: str) -> None:
    line = next(line for line in chat if line["number"] == number)
    speaker = User.objects.get(pk=line["user"])
    evidence = {"game": game_id, "chat": chat, "number": number}
    _file(by, Report.Kind.MESSAGE, note, _names(speaker) | evidence, about=speaker)


def about_a_club(by: User, club: Club, note: str) -> None:
    posts = club.posts.all() if member_of(club, by.pk) else club.posts.filter(public=True)
    evidence = {
        "club": club.name,
        "about": club.about,
        "posts": list(posts.values("title", "body")[:POSTS_NOTED]),
    }
    owner = club.members.filter(role=Member.Role.OWNER, active=True).order_by("pk").first()
    _file(by, Report.Kind.CLUB, note, evidence, about=owner and owner.user, club=club)


def _names(player: User) -> dict[str, str]:
    return {"name": player.name, "username": "" if player.guest else player.username}


@transaction.atomic
def _file(by: User, kind: str, note: str, evidence: dict[str, Any], **subject: Any) -> None:
    if by.lock_if_active() is None:
        raise Refusal("This account is no longer active.", "account_inactive")
    same = waiting().filter(by=by, kind=kind, note=note, **subject)
    if any(each.evidence == evidence for each in same):  # a second tap
        return
    limits.REPORTS.count(by.pk)
    report = Report.objects.create(by=by, kind=kind, note=note, evidence=evidence, **subject)
    staff.tell(REPORTED, str(report.pk))


def _describe(notice: Notice) -> inbox.Told | None:
    theirs = open_to(notice.user, waiting().filter(pk=int(notice.key)))
    report = notice.user.is_staff and theirs.first()
    return inbox.Told("A player has sent a report.", report.get_absolute_url()) if report else None


REPORTED = inbox.kind(
    "reported", "A report from a player", _describe, lasts=timedelta(days=1), for_staff=True
)
