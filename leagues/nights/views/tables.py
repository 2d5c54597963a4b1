"""A table's page, and what is tapped on it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from core import in_place
from core.refusal import Refusal
from games.engine.rules import MIN_SEATS
from games.services import events
from games.services.table import GameTable
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Member, Placing, Table
from leagues.nights.cards import counter_rows
from leagues.nights.forms.tables import OrderForm, check_seats, read_places, read_taps
from leagues.nights.services import in_person
from leagues.nights.views.nights import is_running
from leagues.scoring.counter import Count
from leagues.standings.forms import ADDED
from leagues.standings.services.one_table import PlacedTwice
from leagues.standings.services.reckoning import parts_at
from leagues.standings.services.results import members_at

NOT_UNDERSTOOD = "That was not understood, so nothing changed."


@club_view(Level.VISITOR)
def league_table(visit: Visit, pk: int) -> HttpResponse:
    table = visit.table(pk)
    night, stamp = table.night, _stamp(table)
    part = "part" in visit.request.GET
    if in_place.wanted(visit.request) and not part:  # the page asks if a table-mate has tapped
        same = visit.request.GET.get("stamp") == stamp
        return HttpResponse(status=204, headers={} if same else {"HX-Trigger": "table-changed"})
    members = members_at(table)
    over = table.result_id or night.cancelled or night.season.closed_at
    return visit.page(
        "nights/table",
        table=table,
        night=night,
        season=night.season,
        stamp=stamp,
        part=part,
        members=members,
        reckoned=_reckoned(table),
        may_start=_may_start(table),
        seated=visit.me in members,
        running=is_running(night),  # a result may yet be corrected or undone from another phone
        in_play=table.published and not over,
        **({} if table.online else _in_the_room(visit, table)),
    )


def _reckoned(table: Table) -> list[tuple[Placing, list[str]]]:
    night = table.night
    if table.result is None or (night.final and night.games == 1):  # which goes by places alone
        return []
    return parts_at(list(table.result.placings.select_related("member")), night.season)


def _may_start(table: Table) -> bool:
    if not table.game or table.game.status != table.game.Status.WAITING:
        return False
    room = GameTable.load(table.game.id)
    return len(room.seats) - len(room.missing) >= MIN_SEATS


def _stamp(table: Table) -> str:
    game = table.game and (table.game.status, table.game.paused, _may_start(table))
    chairs = [chair.member_id for chair in table.chairs.all()]
    return (
        f"{in_person.counter_mark(table)} {table.results.count()} {table.result_id} {game} {chairs}"
    )


def _in_the_room(visit: Visit, table: Table) -> dict[str, Any]:
    so_far, entries = in_person.count_at(table), in_person.entries_at(table)
    way, members = visit.request.GET.get("way"), members_at(table)
    form = _order_form(visit, table, members, None)
    counted = _counted_places(form, so_far)
    return {
        "may_score": in_person.may_score(table, visit.me),
        "counting": way == "lives" or (way != "order" and table.counter),
        "entries": entries,
        "set_aside": [] if table.result_id else in_person.set_aside_at(table),
        "order_form": form,
        "order_rows": [
            (member, counted.get(member.pk), boxes)
            for member, (_, boxes) in zip(members, form.player_rows, strict=True)
        ],
        "typing": "typed" in form.asked,
        "places": range(1, len(members) + 1 + (len(ADDED) if visit.organiser else 0)),
        "conflict": in_person.in_conflict(entries),
        "count": so_far,
        "rounds": table.counter,
        "rows": counter_rows(so_far, [visit.club.label(each) for each in members], visit.club),
        "seen": in_person.counter_mark(table),
    }


def _order_form(
    visit: Visit, table: Table, members: list[Member], data: QueryDict | None
) -> OrderForm:
    asked = table.night.season.extras.asked
    return OrderForm(
        data,
        visit.club,
        members,
        asked,
        organiser=visit.organiser,
        lives=table.night.season.rules.lives,
    )


def _counted_places(form: OrderForm, so_far: Count) -> dict[int, int]:
    """A form with figures starts from a finished count, so that nobody copies them out."""
    if not (form.asked and so_far.over):
        return {}
    form.start_from(so_far.figures())
    return so_far.ranking()


@club_view(Level.MEMBER, "POST")
def table_score(visit: Visit, pk: int) -> HttpResponse:
    table, me, data = visit.table(pk), visit.member, visit.request.POST
    seen = data.get("seen", "")
    match data.get("do"):
        case "round":
            taps = read_taps(data, in_person.count_at(table), len(table.counter))
            in_person.score_round(table, me, seen, taps)
        case "undo":
            in_person.undo_round(table, me, seen)
            return redirect(f"{table.get_absolute_url()}?way=lives")
        case "send":
            _say_saved(visit, table, in_person.send_count(table, me, seen))
        case "order" if visit.organiser or table.night.season.extras.asked:
            return _order_in_full(visit, table)
        case "order":
            check_seats(data, members := members_at(table))
            _say_saved(visit, table, in_person.enter_order(table, me, read_places(data, members)))
        case "confirm":
            _say_saved(visit, table, in_person.confirm(table, me, data.get("entry", "")))
        case _:
            raise Refusal(NOT_UNDERSTOOD, "not_understood")
    return redirect(table)


def _order_in_full(visit: Visit, table: Table) -> HttpResponse:
    """A fault that they can mend brings the form back as they filled it in."""
    members = members_at(table)
    form = _order_form(visit, table, members, visit.request.POST)
    try:
        check_seats(visit.request.POST, members)
        if form.is_valid():
            drawn = [member.pk for member in members]
            news = in_person.enter_order(
                table, visit.member, form.values(), drawn, form.who(), form.figures()
            )
            _say_saved(visit, table, news)
            return redirect(table)
    except PlacedTwice as refusal:
        if visit.organiser:
            form.refused(table, refusal)
        else:
            form.add_error(None, str(refusal))
    except Refusal as refusal:
        messages.error(visit.request, str(refusal))
        return redirect(table)
    night = table.night
    return visit.page("nights/order", table=table, night=night, season=night.season, form=form)


def _say_saved(visit: Visit, table: Table, news: list[str]) -> None:
    if visit.steps:  # or else it waits to be confirmed, as the page will show
        visit.done(" ".join([f"The result of {table.in_a_sentence} is saved.", *news]))


@club_view(Level.ORGANISER, "POST")
def table_direct(visit: Visit, pk: int) -> HttpResponse:
    table = visit.table(pk)
    if not table.game_id:
        raise Refusal("This table has no online game.", "no_online_game")
    match action := visit.request.POST.get("do"):
        case "start":
            events.start_now(table.game_id)
        case "pause" | "resume":
            events.set_paused(table.game_id, paused=action == "pause")
        case _:
            raise Refusal(NOT_UNDERSTOOD, "not_understood")
    return redirect(table)
