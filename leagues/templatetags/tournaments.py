"""For a tournament's page, and for showing tournaments on a club's or a player's."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from core.refusal import why_not
from games.models import Game
from leagues.models import Club, Member, Tournament
from leagues.tournaments.services import overview, scheduling

register = template.Library()


@register.filter
def seconds_until(moment: datetime) -> int:
    return round((moment - timezone.now()).total_seconds())


@register.inclusion_tag("leagues/tournaments/club_panel.html")
def club_tournaments(club: Club, me: Member | None) -> dict[str, Any]:
    if me is None or me.user is None:
        return {}
    return {
        "club": club,
        "may_schedule": not why_not(scheduling.check_account_may_schedule, me.user),
        "tournaments": overview.of_club(club, me.user_id),
    }


@register.inclusion_tag("leagues/tournaments/trophies.html")
def trophies(player: User, viewer: Any) -> dict[str, Any]:
    return {"shelf": overview.trophies_of(player, viewer.pk)}


@register.filter
def in_tournament_under_way(game: Game) -> bool:
    under_way = Tournament.objects.filter(state__in=Tournament.UNDER_WAY)
    return bool(game.tournament_link) and under_way.filter(night__tables__game=game).exists()
