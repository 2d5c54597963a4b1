"""What the night's page and the seating page offer an organiser next."""

from typing import Any

from leagues.limits import MAX_GAMES
from leagues.models import Night
from leagues.models.club import by_name
from leagues.nights.services import check_in, draws
from leagues.nights.services.seating_plan import SeatingPlan, plans_of
from leagues.nights.services.short_tables import mends_for


def next_step(night: Night, plans: list[SeatingPlan] | None = None) -> dict[str, Any]:
    """What a draw would give, and where the seating and the check-in list disagree."""
    plans, published = plans or list(plans_of(night).values()), draws.games_published(night)
    live = [plan for plan in plans if plan.open_tables] or plans[-1:]
    here = [row.member for row in check_in.present(night)]
    gone = night.attendance.filter(checked_in=check_in.Way.ABSENT).select_related("member")
    members = night.season.club.members.filter(active=True) if live and not night.final else ()
    seated = [plan.seated() for plan in live]
    unseated = {each for each in members if any(each not in game for game in seated)}
    to_play = {each for plan in live for table in plan.open_tables for each in plan.players[table]}
    return {
        "here": len(here),
        "proposal": draws.proposal_for(night),
        "drafted": night.tables.filter(published=False).exists(),
        "published": published,
        "games_left": max(1, night.games - published),
        "game_counts": range(1, MAX_GAMES - published + 1),
        "unseated": unseated if published else set(),
        "waiting": dict.fromkeys(each for each in here if each in unseated),  # quick to search
        "mends": [mend for plan in live for mend in mends_for(night, plan)],
        "gone": by_name(row.member for row in gone if row.member in to_play),
    }
