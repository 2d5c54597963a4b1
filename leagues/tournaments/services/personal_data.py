"""What tournaments hold about an account. An entrant's record goes the way of any member's."""

from typing import Any

from accounts.models import User
from leagues.models import Attendance, Placing
from leagues.models.tournament import Tournament, Trophy
from leagues.tournaments.services.change import whole


def collect(user: User, **_: Any) -> dict[str, Any]:
    places = dict(user.trophies.values_list("tournament", "place"))
    entries = Attendance.objects.filter(member__user=user, member__club__tournament__isnull=False)
    wishes = dict(entries.values_list("member__club", "coming"))
    rounds: dict[int, list[dict[str, Any]]] = {pk: [] for pk in wishes}
    placings = Placing.objects.filter(
        member__user=user, member__club__in=wishes, result__stands_at__isnull=False
    )
    for pk, number, place in placings.order_by("pk").values_list(
        "member__club", "result__table__game_number", "place"
    ):
        rounds[pk].append({"round": number, "place": place})
    theirs = whole().filter(pk__in={*wishes, *places}) | whole().filter(maker=user)
    return {
        "tournaments": [
            {
                "name": each.club.name,
                "starts_at": each.night.starts_at.isoformat(),
                "format": each.season.format,
                "state": each.state,
                "made_by_you": each.maker_id == user.pk,
                "about": each.club.about if each.maker_id == user.pk else None,
                "entered": each.pk in wishes,
                "withdrew": wishes.get(each.pk) == Attendance.Way.ABSENT,
                "results": rounds.get(each.pk, []),
                "trophy": places.get(each.pk),
            }
            for each in theirs.order_by("night__starts_at")
        ]
    }


def forget(user: User, **_: Any) -> None:
    """One that they scheduled still runs, for those who entered, but does not come round again."""
    user.trophies.all().delete()
    Tournament.objects.filter(maker=user).update(maker=None, weekly=False)


def bring_along(user: User, guest: User, **_: Any) -> None:
    """Where both stood on one podium, the account keeps its own place."""
    Trophy.objects.filter(user=guest).exclude(
        tournament__in=user.trophies.values("tournament")
    ).update(user=user)
