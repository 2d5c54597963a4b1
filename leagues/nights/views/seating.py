"""Drawing, adjusting and publishing a night's tables."""

from random import Random
from typing import Any

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect

from core.refusal import Refusal, why_not
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Chair, Night
from leagues.models.club import by_name
from leagues.nights.forms.nights import ChangeForm, DrawForm, VersionForm
from leagues.nights.services import draws, online, reseat
from leagues.nights.services.seating_plan import plans_of
from leagues.nights.views.next_step import next_step
from leagues.nights.views.nights import is_running, line_of
from leagues.standings.services.results import with_members


@club_view(Level.ORGANISER)
def seating(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    plans = list(plans_of(night).values())
    if not plans or not is_running(night):
        return redirect(night)
    seated = {member for plan in plans if plan.open_tables for member in plan.seated()}
    tables = [(table, table in plan.started) for plan in plans for table in plan.players]
    prefetch_related_objects([table for table, _ in tables], with_members("chairs", Chair))
    room_only = {
        table
        for plan in plans
        for table in plan.open_tables
        if not table.online and why_not(online.check_playable, table, plan.players[table])
    }
    members = visit.club.members.filter(active=True)
    return visit.page(
        "nights/seating",
        night=night,
        season=night.season,
        tables=tables,
        room_only=room_only,
        changeable=any(plan.open_tables for plan in plans),
        free=by_name(member for member in members if member not in seated),
        draft_games=night.tables.filter(published=False).values("game_number").distinct().count(),
        **next_step(night, plans),
    )


@club_view(Level.ORGANISER, "POST")
def draw(visit: Visit, pk: int) -> HttpResponse:
    night, values = visit.night(pk), DrawForm(visit.request.POST).values()
    draws.draw_night(night, values["version"], values["games"], Random())
    return redirect("night_seating", visit.club.slug, pk)


@club_view(Level.ORGANISER, "POST")
def publish(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    draws.publish(night, VersionForm(visit.request.POST).values()["version"])
    messages.success(visit.request, "The tables are published.")
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def discard(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    draws.discard(night, VersionForm(visit.request.POST).values()["version"])
    return redirect(night)


@club_view(Level.ORGANISER, "POST")
def change(visit: Visit, pk: int) -> HttpResponse:
    night, data = visit.night(pk), visit.request.POST
    news = _change(night, data.get("do", ""), ChangeForm(data, night).values())
    messages.success(visit.request, news)
    if "from_check_in" in data:
        return redirect(night)
    return redirect("night_seating", visit.club.slug, pk)


def _change(night: Night, action: str, values: dict[str, Any]) -> str:
    version, chairs = values["version"], list(values["chairs"])
    if member := values["seat"]:
        return reseat.arrive(night, version, member, line_of(night, member).plays)
    if table := values["mend"]:
        return reseat.mend(night, version, table)
    if member := values["unseat"]:
        return reseat.leave(night, version, member)
    if table := values["switch"]:
        return reseat.switch(night, version, table)
    if table := values["move_to"]:
        return reseat.move(night, version, _one(chairs).member, table)
    if action == "swap":
        if len(chairs) != 2 or chairs[0].table.game_number != chairs[1].table.game_number:
            raise Refusal("Tick two names in the same game to swap them.", "tick_two")
        one, other = chairs
        return reseat.swap(night, version, one.table.game_number, one.member, other.member)
    if action == "leave":
        return reseat.leave(night, version, _one(chairs).member)
    if values["stand_in"] is None:
        raise Refusal("Choose who plays instead.", "no_substitute")
    return reseat.substitute(night, version, _one(chairs).member, values["stand_in"])


def _one(chairs: list[Chair]) -> Chair:
    if len(chairs) != 1:
        raise Refusal("Tick one name first.", "tick_one")
    return chairs[0]
