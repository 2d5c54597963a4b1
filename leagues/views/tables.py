"""A table's page, what is tapped on it, and closing time."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from games.services import events
from games.services.table import Refusal
from leagues.forms.tables import read_places, read_taps
from leagues.live.cards import counter_rows
from leagues.models import Table
from leagues.permissions import Level
from leagues.services import closing_time, room
from leagues.views.access import Visit, club_view

NOT_UNDERSTOOD = "That was not understood, so nothing changed."


@club_view(Level.VISITOR)
def league_table(visit: Visit, pk: int) -> HttpResponse:
    table = visit.table(pk)
    night, stamp = table.night, _stamp(table)
    if "HX-Request" in visit.request.headers:  # the page asks whether a table-mate has tapped
        same = visit.request.GET.get("stamp") == stamp
        return HttpResponse(status=204, headers={} if same else {"HX-Refresh": "true"})
    members = room.members_at(table)
    over = table.result_id or night.cancelled or night.season.closed_at
    return visit.page(
        "tables/table",
        table=table,
        night=night,
        season=night.season,
        stamp=stamp,
        members=members,
        seated=visit.me in members,
        in_play=table.published and not over,
        **({} if table.online else _in_the_room(visit, table)),
    )


def _stamp(table: Table) -> str:
    game = table.game and (table.game.status, table.game.paused)
    chairs = [chair.member_id for chair in table.chairs.all()]
    return f"{room.counter_mark(table)} {table.results.count()} {table.result_id} {game} {chairs}"


def _in_the_room(visit: Visit, table: Table) -> dict[str, Any]:
    so_far, entries = room.count_at(table), room.entries_at(table)
    way = visit.request.GET.get("way")
    return {
        "may_score": room.may_score(table, visit.me),
        "counting": way == "lives" or (way != "order" and table.counter),
        "entries": entries,
        "conflict": room.in_conflict(entries),
        "count": so_far,
        "rounds": table.counter,
        "rows": counter_rows(so_far, [visit.club.label(each) for each in room.members_at(table)]),
        "seen": room.counter_mark(table),
    }


@club_view(Level.MEMBER, "POST")
def table_score(visit: Visit, pk: int) -> HttpResponse:
    table, me, data = visit.table(pk), visit.member, visit.request.POST
    seen = data.get("seen", "")
    match data.get("do"):
        case "round":
            taps = read_taps(data, room.count_at(table), len(table.counter))
            room.score_round(table, me, seen, taps)
        case "undo":
            room.undo_round(table, me, seen)
            return redirect(f"{table.get_absolute_url()}?way=lives")
        case "send":
            room.send_count(table, me, seen)
        case "order":
            room.enter_order(table, me, read_places(data, room.members_at(table)))
        case "confirm":
            room.confirm(table, me, data.get("entry", ""))
        case _:
            raise Refusal(NOT_UNDERSTOOD)
    return redirect(table)


@club_view(Level.ORGANISER, "POST")
def table_direct(visit: Visit, pk: int) -> HttpResponse:
    table = visit.table(pk)
    if not table.game_id:
        raise Refusal("This table has no online game.")
    match action := visit.request.POST.get("do"):
        case "start":
            events.start_now(table.game_id)
        case "pause" | "resume":
            events.set_paused(table.game_id, paused=action == "pause")
        case _:
            raise Refusal(NOT_UNDERSTOOD)
    return redirect(table)


@club_view(Level.ORGANISER, "POST")
def night_close(visit: Visit, pk: int) -> HttpResponse:
    night = visit.night(pk)
    left = closing_time.close_night(night)
    rest = f" {left} table{pluralize(left)} still need{pluralize(left, 's,')} a result."
    messages.success(visit.request, f"The night is closed.{rest if left else ''}")
    return redirect(night)
