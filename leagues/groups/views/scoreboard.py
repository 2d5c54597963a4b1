"""A group's own page, its games, and putting them right."""

from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from core import limits
from core.limits import limited
from core.once import once
from core.refusal import Refusal
from games.display.words.lists import listed
from games.engine.rules import MAX_SEATS
from games.models import Seat
from leagues.groups.access import GroupVisit, group_view
from leagues.groups.forms import WhoPlayedForm, counter_name
from leagues.groups.services import games, table, weekly
from leagues.groups.services.scoreboard import Period, headline, scoreboard
from leagues.models import Table
from leagues.nights.forms.tables import CounterForm
from leagues.scoring.counter import MAX_ROUNDS, Count, count

PERIODS = {Period.MONTH: "This month", Period.YEAR: "This year", Period.ALL: "All time"}
LATEST, GAMES_A_PAGE = 3, 30


class Played(NamedTuple):
    pk: int
    at: datetime
    winners: list[int]  # members' ids
    headline: str
    others: str
    online: bool
    game_id: str | None  # if the reader may open it
    counts: bool
    may_strike: bool


def _tables(visit: GroupVisit) -> QuerySet[Table]:
    tables = games.tables_of(visit.group).select_related("result", "group_game")
    return tables.prefetch_related("results__placings")


def _played(visit: GroupVisit, tables: list[Table]) -> list[Played]:
    names = visit.club.labels_by_id
    sat_at = Seat.objects.filter(user=visit.member.user_id, game__in_group__table__in=tables)
    own = dict(sat_at.values_list("game__in_group__table", "game"))

    def told(each: Table) -> Played:
        result = games.as_played(each)
        placings = result.placings.all()
        winners = [one.member_id for one in placings if one.place == 1]
        won = "{} won" if len(winners) == 1 else "{} shared the win"
        return Played(
            each.pk,
            result.entered_at,
            winners,
            won.format(listed([names[pk] for pk in winners]))
            if winners
            else "No win for the group",
            listed([names[one.member_id] for one in placings if one.place != 1]),
            each.online,
            own.get(each.pk),
            each.result_id == result.pk,
            games.may_strike(each, visit.member),
        )

    return [told(each) for each in tables]


@group_view()
@limited(limits.STANDINGS)
def page(visit: GroupVisit) -> HttpResponse:
    group, me = visit.group, visit.member
    asked = visit.request.GET.get("period")
    period = next((each for each in Period if each == asked), Period.ALL)
    board, now = scoreboard(group, period), table.current(group, me.user_id)
    seats = now.people if now else []
    here = [seat for seat in seats if seat.connected and not seat.reserved]
    current = [member for member in visit.club.labels if member.active]
    return visit.page(
        "scoreboard",
        period=period,
        periods=PERIODS.items(),
        board=board,
        headline=headline(board, me.user_id),
        latest=_played(visit, list(_tables(visit).filter(result__void=False)[:LATEST])),
        any_games=games.tables_of(group).exists(),
        now=now,
        seated=now and now.seat_of(me.user_id),
        here=here,
        names_here=listed([seat.label for seat in here]),
        next_meeting=weekly.next_meeting(group, timezone.now()),
        names="\n".join(counter_name(member) for member in current[:MAX_SEATS]),
        rules=group.season.rules,
    )


@group_view()
@limited(limits.STANDINGS)
def game_list(visit: GroupVisit) -> HttpResponse:
    shown = Paginator(_tables(visit), GAMES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("games", page=shown, played=_played(visit, list(shown)))


def _set_counts(visit: GroupVisit, pk: int, *, counts: bool) -> None:
    if not games.tables_of(visit.group).filter(pk=pk).exists():
        raise Http404
    games.set_counts(visit.group, pk, visit.member, counts=counts)


@group_view("POST")
def strike(visit: GroupVisit, pk: int) -> HttpResponse:
    _set_counts(visit, pk, counts=False)
    visit.done("That game is off the scoreboard.", undo=visit.url("group_put_back", pk))
    return redirect(visit.url("group_games"))


@group_view("POST")
def put_back(visit: GroupVisit, pk: int) -> HttpResponse:
    _set_counts(visit, pk, counts=True)
    visit.done("That game is back on the scoreboard.")
    return redirect(visit.url("group_games"))


def _from_the_counter(query: Any) -> tuple[list[str], list[str], Count]:
    counter, rounds = CounterForm(query), query.getlist("r")[:MAX_ROUNDS]
    with suppress(ValueError):
        if counter.is_valid():
            names = counter.cleaned_data["names"]
            if (so_far := count(range(len(names)), rounds, counter.rules())).over:
                return names, rounds, so_far
    raise Refusal("That link does not hold a finished game from the lives counter.", "not_finished")


@group_view("GET POST")
def counted(visit: GroupVisit) -> HttpResponse:
    """The game is in the address, as the lives counter keeps it."""
    request = visit.request
    names, rounds, so_far = _from_the_counter(request.GET)
    form = WhoPlayedForm(request.POST or None, visit.group, names)

    def add() -> HttpResponse:
        again = form.cleaned_data["again"]
        added = games.add_counted(
            visit.group, visit.member, form.players, so_far, rounds, again=again
        )
        visit.done("That game is on the scoreboard.", undo=visit.url("group_strike", added.pk))
        return redirect(visit.group)

    repeated = False
    if form.is_valid():
        try:
            return once(request, add)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            repeated = refusal.code == "counted_already"
    by_place = sorted(so_far.ranking().items(), key=lambda pair: pair[1])
    rows = [(place, form[f"who_{player}"]) for player, place in by_place]
    return visit.page("counted", form=form, rows=rows, repeated=repeated)
