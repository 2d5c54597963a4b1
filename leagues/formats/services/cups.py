"""Setting up a cup: how it is played, who is in it, and their seeds."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from core.refusal import Refusal
from core.rows import insert_many
from games.models import Rating
from leagues.change import changing_season
from leagues.formats.services import progress, rounds
from leagues.formats.services.bracket import STILL_IN, cup_of
from leagues.journal import Changes, recorded
from leagues.models import Entry, Kind, Member, Season

MAX_ENTRANTS = 256
# The bracket is worked out from these, so a change would rewrite the rounds already played.
SHAPE = ("format", "table_size", "through", "seeding", "seeded_from")


def set_up(
    season: Season,
    *,
    through: int = 2,
    seeding: str = Season.Seeding.LOT,
    seeded_from: Season | None = None,
) -> None:
    """Make this season a cup, or change one that has not begun."""
    set_format(season, settings_for(through, seeding, seeded_from))


def settings_for(through: int, seeding: str, seeded_from: Season | None) -> dict[str, Any]:
    """The top `through` of each table go on, but never all of them."""
    by_standings = seeding == Season.Seeding.STANDINGS
    if by_standings and seeded_from is None:
        raise Refusal("Choose the season whose standings give the seeds.", "no_standings")
    return {
        "format": Season.Format.CUP,
        "through": through,
        "seeding": seeding,
        "seeded_from": seeded_from if by_standings else None,
        "divisions": [],
        "final_size": 0,
    }


def set_format(season: Season, settings: Mapping[str, Any]) -> None:
    with changing_season(season.pk) as current:
        check_settings(current, settings)
        row = Season.objects.filter(pk=season.pk)
        with recorded(Kind.SEASON_SETTINGS, current, [row, current.entries.all()]):
            if current.is_cup != (settings["format"] == Season.Format.CUP):
                current.entries.all().delete()  # divisions are no use to a cup, nor seeds to others
            row.update(**settings)
    season.refresh_from_db()


def check_settings(season: Season, settings: Mapping[str, Any]) -> None:
    """Of any season that is about to be given these. A league and a Swiss can change at will."""
    to_be_cup = settings.get("format", season.format) == Season.Format.CUP
    if not (season.is_cup or to_be_cup):
        return
    if to_be_cup and (settings.get("divisions") or settings.get("final_size")):
        raise Refusal(
            "A cup has no divisions, and ends in a final of its own. "
            "Leave the divisions empty and choose “No final”.",
            "not_for_a_cup",
        )
    if any(key in settings and settings[key] != getattr(season, key) for key in SHAPE):
        check_not_drawn(season)
        if final := season.nights.filter(final=True, cancelled=False).first():
            raise Refusal(f"A cup ends in a final of its own. Cancel {final} first.", "has_final")


def check_undo(season: Season, kind: str, back: Changes) -> None:
    """An undo writes rows past the services, so their rules are asked of what it would write."""
    if kind == Kind.ENTRANTS:
        check_not_drawn(season)
    if change := back.get("leagues.season"):
        for row in change["after"].values():
            settings = dict(zip(change["columns"], row, strict=True))
            check_settings(season, {key: settings[key] for key in settings.keys() & SHAPE})


def check_not_drawn(season: Season) -> None:
    check_not_begun(season)
    if draft := rounds.drafts_of(season).first():
        raise Refusal(f"Tables are drawn for {draft.night}. Discard that draw first.", "drawn")


def check_not_begun(season: Season) -> None:
    if rounds.played_or_playing(season).exists():
        raise Refusal(
            "The cup has begun, so its format, entrants, seeds and size of table stay as they are."
            if season.is_cup
            else "Play has begun, so this season cannot become a cup. Start a new one for that.",
            "cup_begun",
        )


def check_is_cup(season: Season) -> None:
    if not season.is_cup:
        raise Refusal(f"{season} is not a knock-out cup.", "not_a_cup")


def check_size(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        raise Refusal(f"A cup takes {MAX_ENTRANTS} players at most.", "too_many_entrants")


def change_list(season: Season, add: Collection[int], remove: Collection[int]) -> None:
    """By member id. With nobody listed, the cup is for whoever checks in on its first night."""
    with changing_season(season.pk) as current:
        check_is_cup(current)
        check_not_drawn(current)
        listed = set(current.entries.filter(listed=True).values_list("member", flat=True))
        active = current.club.members.filter(active=True).values_list("pk", flat=True)
        wanted = ((listed | set(add)) - set(remove)) & set(active)
        check_size(len(wanted))
        with recorded(Kind.ENTRANTS, current, [current.entries.all()]):
            current.entries.exclude(listed=True, member__in=wanted).delete()
            new = [(pk,) for pk in sorted(wanted - listed)]
            insert_many(Entry, ("member_id",), new, season=current, division="", listed=True)


def withdraw(season: Season, member: Member, *, withdrawn: bool = True) -> None:
    """Or put them back. A seat that they have already is for the night's page to change."""
    with changing_season(season.pk) as current:
        check_is_cup(current)
        cup = cup_of(current)
        if cup.decided:
            raise Refusal(
                "The final has been played, so nobody can leave or return.", "cup_decided"
            )
        if not cup.rounds or member.pk not in cup.rounds[-1].those(*STILL_IN):
            raise Refusal(f"{current.club.label(member)} is not in the cup.", "not_in_the_cup")
        kind = Kind.WITHDRAWN if withdrawn else Kind.REINSTATED
        with recorded(kind, current, [current.entries.all()], members=[member.pk]):
            current.entries.update_or_create(member=member, defaults={"withdrawn": withdrawn})


def seed(season: Season, members: Collection[int], rng: Random) -> list[int]:
    """Best first. The lot orders those who are level, and then those with no rank or rating."""
    worth: dict[int, float] = {}
    source = season.club.seasons.filter(pk=season.seeded_from_id or 0).first()
    if season.seeding == Season.Seeding.STANDINGS and source:
        # Each division counts its ranks from 1, so a rank is known by where it first appears.
        first, last = 0, None
        for at, (rank, member) in enumerate(progress.ranking(source)):
            first, last = first if rank == last else at, rank
            worth[member] = -first
    elif season.seeding == Season.Seeding.RATING:
        users = dict(season.club.members.filter(pk__in=members).values_list("user", "pk"))
        ratings = Rating.objects.filter(user__in=filter(None, users))
        worth = {users[each.user_id]: each.skill.points for each in ratings}
    by_lot = rng.sample(sorted(members), len(members))
    return sorted(by_lot, key=lambda member: (member not in worth, -worth.get(member, 0)))


def keep_seeds(season: Season, by_seed: Sequence[int]) -> None:
    """With the first round's draw, in place of any earlier draw's."""
    season.entries.filter(listed=False).delete()
    seeds = {member: at for at, member in enumerate(by_seed, 1)}
    listed = list(season.entries.all())
    for entry in listed:
        entry.seed = seeds.pop(entry.member_id, None)
    Entry.objects.bulk_update(listed, ["seed"])
    insert_many(Entry, ("member_id", "seed"), list(seeds.items()), season=season, division="")
