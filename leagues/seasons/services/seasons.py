"""A season's life: its settings, its divisions, closing it, and the one after."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, When
from django.utils import timezone

from core.refusal import Refusal
from core.rows import insert_many
from games.engine import Rules
from leagues.change import announce, changing_season, stamp_of
from leagues.clubs.services.clubs import changing_club
from leagues.formats.services import cups
from leagues.journal import note, recorded
from leagues.models import Club, Entry, Fee, Kind, Season, Table
from leagues.models.club import new_code
from leagues.scoring.promotion import Promotion, promote
from leagues.seasons.services import finals
from leagues.standings.services.standings import books_of

MAX_SEASONS = 200
SETTINGS = (
    "format",
    "through",
    "seeding",
    "seeded_from",
    "house_rules",
    "table_size",
    "turn_seconds",
    "ladder",
    "scoring",
    "best",
    "minimum_games",
    "tie_breaks",
    "divisions",
    "promoted",
    "final_size",
)


def start_season(club: Club, name: str, **settings: Any) -> Season:
    with changing_club(club.pk):
        if club.seasons.count() >= MAX_SEASONS:
            raise Refusal(f"A club has {MAX_SEASONS} seasons at most.", "too_many_seasons")
        if club.seasons.filter(name=name).exists():
            raise Refusal("The club already has a season of that name.", "name_taken")
        return club.seasons.create(name=name, **settings)


def change_settings(season_id: int, version: int, **settings: Any) -> None:
    with changing_season(season_id) as season:
        _take_version(season, version)
        cups.check_settings(season, settings)
        if Rules.from_dict(settings.get("house_rules", season.house_rules)) != season.rules:
            check_no_counter_open(season)
        row = Season.objects.filter(pk=season_id)
        with recorded(Kind.SEASON_SETTINGS, season, [row, season.entries.all()]):
            _rename_divisions(season, settings.get("divisions", season.divisions))
            row.update(**settings)


def check_no_counter_open(season: Season) -> None:
    """A counter keeps only its taps, so other rules would rewrite the lives already lost."""
    if table := next((each for each in unfinished_tables(season) if each.counter), None):
        raise Refusal(
            f"Lives are being counted at {table.in_a_sentence} of {table.night}. "
            "Change the house rules once it has a result.",
            "counter_open",
        )


def renew_members_code(season: Season) -> None:
    Season.objects.filter(pk=season.pk).update(members_code=new_code())


def _take_version(season: Season, version: int) -> None:
    if not Season.objects.filter(pk=season.pk, version=version).update(version=version + 1):
        raise Refusal(
            "Someone else has just changed this season. Check it, and save again.", "stale"
        )


def _rename_divisions(season: Season, names: list[str]) -> None:
    """A new name in an old one's place keeps its members."""
    for old, new in zip(season.divisions, names, strict=False):
        if old not in names and new not in season.divisions:
            season.entries.filter(division=old).update(division=new)


def set_divisions(season_id: int, version: int, divisions: Mapping[int, str]) -> None:
    """By member id. An empty name takes the member out of their division."""
    with changing_season(season_id) as season:
        if season.is_cup:
            raise Refusal("A cup has no divisions.", "not_for_a_cup")
        _take_version(season, version)
        was = dict(season.entries.values_list("member", "division"))
        moving = {pk: name for pk, name in divisions.items() if name != was.get(pk, "")}
        moves = [(pk, was.get(pk, ""), name) for pk, name in moving.items()]
        with recorded(Kind.DIVISIONS, season, [season.entries.all()], moves=moves):
            season.entries.filter(member__in=list(moving)).delete()
            _enter(season, moving)


def _enter(season: Season, divisions: Mapping[int, str]) -> None:
    entries = [
        (member_id, divisions[member_id])
        for member_id in season.club.members.values_list("pk", flat=True)
        if divisions.get(member_id) in season.divisions
    ]
    insert_many(Entry, ("member_id", "division"), entries, season=season)


def unfinished_tables(season: Season) -> list[Table]:
    tables = Table.objects.filter(night__season=season, published=True, result=None)
    return list(tables.select_related("night__season__club"))


def close_season(season_id: int) -> None:
    # The standings take a while, so they come before the lock, and again only if overtaken.
    season = Season.objects.get(pk=season_id)
    stamp = stamp_of(season.club_id, season_id)
    season.refresh_from_db()
    champions = finals.champions(season)
    with changing_season(season_id) as season:
        if unfinished_tables(season):
            raise Refusal(
                "Some tables have no result yet. Enter or void them first.", "results_missing"
            )
        if stamp_of(season.club_id, season_id) != stamp:
            champions = finals.champions(season)
        now = timezone.now()
        unplayed = season.nights.filter(closes_at__gt=now).exclude(tables__published=True)
        facts = {
            "cancelled": list(unplayed.filter(cancelled=False).values_list("pk", flat=True)),
            "closed": list(season.nights.filter(closed=False).values_list("pk", flat=True)),
        }
        unplayed.update(cancelled=True, moves=F("moves") + 1)
        season.nights.update(closed=True)
        season.champions.set(champions)
        season.closed_at = now
        season.save(update_fields=["closed_at"])
        note(Kind.SEASON_CLOSED, season, facts)


def reopen_season(season: Season) -> None:
    """The title is open again, and the nights that closing cancelled or closed are as they were."""
    with changing_club(season.club_id) as club:
        closed = club.seasons.filter(pk=season.pk).exclude(closed_at=None)
        if not closed.update(closed_at=None):
            raise Refusal("This season is open already.", "season_open")
        closing = season.steps.filter(kind=Kind.SEASON_CLOSED).last()
        facts = closing.facts if closing else {"cancelled": [], "closed": []}
        season.nights.filter(pk__in=facts["cancelled"]).update(
            cancelled=False, moves=F("moves") + 1
        )
        season.nights.filter(pk__in=facts["closed"]).update(closed=False)
        season.champions.clear()
        note(Kind.SEASON_REOPENED, season, {})
        announce(season.pk)


def propose_divisions(season: Season) -> dict[int, str]:
    """Next season's, by member id. Those level at a cut stay put, for the organiser to decide."""
    return promotion_in(season).divisions


def promotion_in(season: Season) -> Promotion:
    active = set(season.club.members.filter(active=True).values_list("pk", flat=True))
    divisions = books_of(season).divisions() if season.divisions else []
    staying = [(name, [row for row in rows if row.member in active]) for name, rows in divisions]
    return promote(staying, season.promoted)


def start_next(season: Season, name: str, divisions: Mapping[int, str]) -> Season:
    with changing_club(season.club_id) as club:
        settings = {key: getattr(season, key) for key in SETTINGS}
        if source := season.seeded_from:  # next year's cup goes by next year's league
            settings["seeded_from"] = source.sequels.last() or source
        following = start_season(club, name, follows=season, **settings)
        _enter(following, divisions)
        if fee := Fee.objects.filter(season=season).values("per", "amount", "currency").first():
            Fee.objects.create(season=following, **fee)
        was = dict(season.entries.values_list("member", "division"))
        lowest = "".join(season.divisions[-1:])
        moves = [
            (pk, old, new)
            for pk, new in following.entries.values_list("member", "division")
            if (old := was.get(pk, lowest)) != new
        ]
        note(Kind.SEASON_STARTED, following, {"moves": moves})
        return following


def current_season(club: Club) -> Season | None:
    """The newest open one, though one under way goes before one that is only planned.

    A cup is mostly played beside a league, which then comes first.
    """
    results = Table.objects.filter(night__season=OuterRef("pk"), result__void=False)
    still_open = club.seasons.filter(closed_at=None).order_by(
        Case(When(format=Season.Format.CUP, then=1), default=0), "-created_at", "-pk"
    )
    return still_open.filter(Exists(results)).first() or still_open.first() or club.seasons.first()


def sequel_of(season: Season) -> Season | None:
    """The one that was started from it, or else the first like it started after it closed."""
    if (sequel := season.sequels.last()) or not season.closed_at:
        return sequel
    cup = Q(format=Season.Format.CUP)
    later = season.club.seasons.filter(created_at__gt=season.closed_at)
    return later.filter(cup if season.is_cup else ~cup).last()
