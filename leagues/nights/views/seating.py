"""Drawing, adjusting and publishing a night's tables."""

from random import Random
from typing import Any

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from core.refusal import Refusal
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Chair, Night
from leagues.models.club import by_name
from leagues.nights.forms.nights import ChangeForm, DrawForm, VersionForm
from leagues.nights.services import changes, draws, reseat
from leagues.nights.services.changes import Action, Change
from leagues.nights.services.seating_plan import is_dealt, plans_of
from leagues.nights.views.next_step import next_step
from leagues.nights.views.nights import is_running, line_of
from leagues.standings.services.results import with_members


@club_view(Level.ORGANISER)
def seating(visit: Visit, pk: int) -> HttpResponse:
    """On a closed night too, for putting right who sat where."""
    night = visit.night(pk)
    plans, running = plans_of(night), is_running(night)
    if not plans or night.cancelled or night.season.closed_at:
        return redirect(night)
    games = {
        game: [
            (table, table in plan.started, is_dealt(table))
            for table, players in plan.players.items()
            if players and (running or table.published)
        ]
        for game, plan in plans.items()
    }
    tables = [table for rows in games.values() for table, *_ in rows]
    prefetch_related_objects(tables, with_members("chairs", Chair))
    step = next_step(night, plans) if running else {}
    in_every_game = set.intersection(*(plan.seated() for plan in plans.values()))
    return visit.page(
        "nights/seating",
        night=night,
        season=night.season,
        running=running,
        games={game: rows for game, rows in games.items() if rows},
        changeable=not all(map(is_dealt, tables)),
        free=[each for each in visit.club.labels if each.active and each not in in_every_game],
        draft_games=night.tables.filter(published=False).values("game_number").distinct().count(),
        latecomers=by_name(step.get("unseated", ())),
        **step,
    )


@club_view(Level.ORGANISER, "POST")
def draw(visit: Visit, pk: int) -> HttpResponse:
    night, values = visit.night(pk), DrawForm(visit.request.POST).values()
    draws.draw_night(night, values["version"], values["games"], Random())
    visit.done("The tables are drawn. Only organisers can see them until you publish.")
    return redirect("night_seating", visit.club.slug, pk)


@club_view(Level.ORGANISER, "POST")
def publish(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    draws.publish(night, VersionForm(visit.request.POST).values()["version"])
    visit.done("The tables are published.")
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def discard(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    draws.discard(night, VersionForm(visit.request.POST).values()["version"])
    visit.done("The draw is discarded.")
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def change(visit: Visit, pk: int) -> HttpResponse:
    """`in_games` names the games to change. With `ask`, a page offers the choice, if there is one.

    Buttons that share a form give these two in their address.
    """
    night, data = visit.night(pk), visit.request.POST.copy()
    data.update(visit.request.GET)
    try:
        if question := _change_or_ask(visit, night, data):
            return question
    except Refusal as refusal:
        if "chosen" not in data:
            raise
        messages.error(visit.request, str(refusal))  # the page it came from has no address
    if "from_check_in" in data:
        return redirect(night)
    return redirect("night_seating", visit.club.slug, pk)


def _change_or_ask(visit: Visit, night: Night, data: QueryDict) -> HttpResponse | None:
    values = ChangeForm(data, night).values()
    version = values["version"]
    games = values["in_games"] if "chosen" in data else values["in_games"] or None
    if table := values["mend"]:
        news = reseat.mend(night, version, table)
    elif table := values["switch"]:
        news = reseat.switch(night, version, table)
    elif member := values["reseat"]:
        news = reseat.change_way(night, version, member, games)
    else:
        draws.check_version(night, version)
        wanted = _wanted(night, data.get("do", ""), values)
        if games is None:
            choices = changes.choices_for(night, wanted)
            ticked = [each for each in choices if each.ticked]
            if any(each.started for each in ticked) or ("ask" in data and len(choices) > 1):
                return _ask(visit, night, data, wanted, choices)
            if wanted.game:
                games = sorted({wanted.game, *(each.number for each in ticked)})
        news = changes.make(night, version, wanted, games, visit.member)
    visit.done(news)
    return None


def _ask(
    visit: Visit, night: Night, data: QueryDict, wanted: Change, choices: list[changes.GameChoice]
) -> HttpResponse:
    kept = ("version", "do", "chairs", "move_to", "seat", "unseat", "stand_in", "from_check_in")
    return visit.page(
        "nights/which_games",
        night=night,
        season=night.season,
        change=wanted,
        choices=choices,
        any_started=any(each.started for each in choices),
        sent=[(name, value) for name in kept for value in data.getlist(name)],
    )


def _wanted(night: Night, action: str, values: dict[str, Any]) -> Change:
    chairs = list(values["chairs"])
    if member := values["seat"]:
        return Change(Action.ARRIVE, member, way=line_of(night, member).plays)
    if member := values["unseat"]:
        return Change(Action.LEAVE, member)
    if action == Action.SWAP:
        if len(chairs) != 2 or chairs[0].table.game_number != chairs[1].table.game_number:
            raise Refusal("Tick two names in the same game to swap them.", "tick_two")
        one, other = chairs
        return Change(Action.SWAP, one.member, one.table.game_number, other.member)
    chair = _one(chairs)
    member, game = chair.member, chair.table.game_number
    if table := values["move_to"]:
        if table.game_number != game:
            raise Refusal(
                f"That name is ticked under game {game}, and the table is in game "
                f"{table.game_number}. Nothing was moved.",
                "other_game",
            )
        return Change(Action.MOVE, member, game, to=table)
    if action in (Action.LEAVE, Action.TAKE_OUT):
        return Change(Action(action), member, game)
    if values["stand_in"] is None:
        raise Refusal("Choose who plays instead.", "no_substitute")
    return Change(Action.SUBSTITUTE, member, game, values["stand_in"])


def _one(chairs: list[Chair]) -> Chair:
    if len(chairs) != 1:
        raise Refusal("Tick one name first.", "tick_one")
    return chairs[0]
