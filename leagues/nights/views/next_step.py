"""What the night's page and the seating page offer an organiser next."""

from typing import Any

from core.refusal import why_not
from leagues.formats.services import next_round
from leagues.limits import MAX_GAMES
from leagues.models import Night, Table
from leagues.nights.services import check_in, decisions, draws, online
from leagues.nights.services.loose_ends import wrong_seats
from leagues.nights.services.reseat import games_in_words
from leagues.nights.services.seating_plan import SeatingPlan, plans_of
from leagues.nights.services.short_tables import mends_for


def next_step(night: Night, plans: dict[int, SeatingPlan] | None = None) -> dict[str, Any]:
    """What a draw would give, and where the seating and the check-in list disagree."""
    plans, published = plans or plans_of(night), draws.games_published(night)
    live = {game: plan for game, plan in plans.items() if plan.open_tables}
    by_rounds = draws.by_rounds(night)
    if not live and not by_rounds:  # in rounds, a latecomer waits for the next draw
        live = dict(list(plans.items())[-1:])
    here = [row.member for row in check_in.present(night)]
    members = night.season.club.members.filter(active=True) if live and not night.final else ()
    seated = {game: plan.seated() for game, plan in live.items()}
    unseated = {each for each in members if any(each not in game for game in seated.values())}
    if live and (due := next_round.may_sit(night, max(live))) is not None:
        unseated = {each for each in unseated if each.pk in due}
    resting = decisions.sitting_out(night)
    missing = {
        each: [
            game for game in seated if each not in seated[game] and (each.pk, game) not in resting
        ]
        for each in here
        if each in unseated
    }
    wrong = wrong_seats(night, plans)
    return {
        "here": len(here),
        "proposal": draws.proposal_for(night),
        "round": next_round.number_of(night.season) if by_rounds else None,
        "not_due": why_not(next_round.check_due, night) if by_rounds else "",
        "drafted": night.tables.filter(published=False).exists(),
        "published": published,
        "games_left": max(1, night.games - published),
        "game_counts": range(1, MAX_GAMES - published + 1),
        "unseated": unseated if published else set(),
        "waiting": {each: games_in_words(games) for each, games in missing.items() if games},
        "mends": [mend for plan in live.values() for mend in mends_for(night, plan)],
        "gone": wrong,
        "wrongly_seated": {seats.member for seats in wrong},
        "room_only": _room_only(plans),
    }


def _room_only(plans: dict[int, SeatingPlan]) -> set[Table]:
    return {
        table
        for plan in plans.values()
        for table in plan.open_tables
        if not table.online and why_not(online.check_playable, table, plan.players[table])
    }
