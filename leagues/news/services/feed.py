"""Posts and nights' reports in one list, the newest first."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet, Value

from leagues.models import Club, Member, Night, Post
from leagues.news.services.reports import Report, Reporter, with_results
from leagues.standings.services.by_night import ByNight

POST, NIGHT = "post", "night"
Key = tuple[datetime, int, str]  # when, its id, and which of those two it is
POSTS_AT_HOME = 2


def readable(club: Club, reader: Member | None) -> QuerySet[Post]:
    return club.posts.all() if reader else club.posts.filter(public=True, club__public=True)


def all_keys(club: Club, reader: Member | None) -> QuerySet[Post, Key]:
    return _posts(club, reader).union(_nights(club), all=True).order_by("-posted_at", "-id")


def latest_keys(club: Club, reader: Member | None) -> list[Key]:
    """A run of nights never pushes the organisers' own words off the club's page."""
    posts = _posts(club, reader).order_by("-posted_at", "-id")[:POSTS_AT_HOME]
    return sorted([*posts, *_nights(club).order_by("-starts_at", "-id")[:1]], reverse=True)


def items(club: Club, keys: Iterable[Key], read: ByNight | None = None) -> list[Post | Report]:
    """`read` is a season that the page has read already."""
    wanted = [(sort, pk) for _, pk, sort in keys]
    posts = club.posts.select_related("author").in_bulk([pk for s, pk in wanted if s == POST])
    found: dict[tuple[str, int], Post | Report] = {(POST, pk): post for pk, post in posts.items()}
    reporters = {read.season.pk: Reporter(read)} if read else {}
    nights = Night.objects.filter(pk__in=[pk for sort, pk in wanted if sort == NIGHT])
    for night in nights.select_related("season__club"):
        if night.season_id not in reporters:
            reporters[night.season_id] = Reporter(ByNight(night.season))
        found[NIGHT, night.pk] = reporters[night.season_id].report(night)
    return [found[key] for key in wanted if key in found]


def _posts(club: Club, reader: Member | None) -> QuerySet[Post, Key]:
    posts = readable(club, reader).order_by().annotate(sort=Value(POST))
    return posts.values_list("posted_at", "id", "sort")


def _nights(club: Club) -> QuerySet[Night, Key]:
    over = Q(closed=True) | Q(season__closed_at__isnull=False)
    nights = Night.objects.filter(over, season__club=club, season__deleted_at=None)
    nights = with_results(nights).order_by().annotate(sort=Value(NIGHT))
    return nights.values_list("starts_at", "id", "sort")
