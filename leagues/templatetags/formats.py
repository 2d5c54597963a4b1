"""A cup, for any page that shows one. The bracket needs css/bracket.css."""

from collections.abc import Iterable
from typing import Any

from django import template

from leagues.formats.display import columns_of
from leagues.formats.services import knock_on, rounds
from leagues.formats.services.bracket import Cup, cup_of
from leagues.formats.services.next_round import named
from leagues.models import Club, Member, Night, Season, Table
from leagues.standings.services.corrections import Correction

register = template.Library()
register.filter("cup", cup_of)
ACROSS = 4  # rounds, and tables in each; a larger cup reads better with its rounds stacked


@register.filter
def cup_begun(season: Season) -> bool:
    return season.is_cup and rounds.played_or_playing(season).exists()


@register.filter
def named_in(members: Iterable[int], club: Club) -> str:
    return named(members, club)


@register.inclusion_tag("leagues/formats/bracket.html")
def bracket(cup: Cup, me: Member | None = None, *, linked: bool = True) -> dict[str, Any]:
    """As in `{% bracket season|cup me %}`. `linked` has each table lead to its page in the club."""
    columns = columns_of(cup)
    heats = [heat for column in columns for heat, _ in column.heats]
    return {
        "club": cup.season.club,
        "columns": columns,
        "across": len(columns) <= ACROSS and all(len(each.heats) <= ACROSS for each in columns),
        "me": me,
        "my_heat": next((heat for heat in reversed(heats) if me and me.pk in heat.members), None),
        "linked": linked,
    }


@register.inclusion_tag("leagues/formats/on_screen.html")
def cup_on_screen(season: Season) -> dict[str, Any]:
    """The last rounds, which a television can hold. Until then, who has gone through."""
    cup = cup_of(season)
    columns = columns_of(cup)
    latest = columns[len(cup.rounds) - 1] if cup.rounds else None
    shown = [each for each in columns[max(0, len(cup.rounds) - 3) :] if each.fits_a_screen]
    return {
        "club": season.club,
        "cup": cup,
        "long_round": latest if latest and not latest.fits_a_screen else None,
        "columns": shown[:ACROSS],
        "across": True,
    }


@register.inclusion_tag("leagues/formats/glance.html")
def cup_at_a_glance(season: Season, *, linked: bool = True) -> dict[str, Any]:
    cup = cup_of(season)
    columns, played = columns_of(cup), len(cup.rounds)
    playing = bool(played and not cup.rounds[-1].finished)
    return {
        "season": season,
        "cup": cup,
        "playing": columns[played - 1] if playing else None,
        "next": columns[played] if played < len(columns) else None,
        "mismatches": knock_on.mismatches(cup),
        "linked": linked,
    }


@register.inclusion_tag("leagues/formats/mismatches.html")
def unearned_seats(cup: Cup, night: Night | None = None) -> dict[str, Any]:
    """For an organiser on a night's pages: its draft too, and only what has yet to be played."""
    found = knock_on.mismatches(cup, with_draft=night is not None)
    if night:
        found = [
            each
            for each in found
            if any(table.night_id == night.pk and not table.result_id for table, _ in each.tables)
        ]
    return {"club": cup.season.club, "mismatches": found, "night": night}


@register.inclusion_tag("leagues/formats/knock_on.html")
def later_tables(table: Table, correction: Correction) -> dict[str, Any]:
    """For the preview of a correction."""
    season = table.night.season
    if season.is_cup:
        return {"club": season.club, "effect": knock_on.of_correction(table, correction)}
    swiss = season.in_rounds and not table.night.final
    return {"swiss_drawn_since": swiss and knock_on.swiss_drawn_since(table)}
