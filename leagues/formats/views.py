"""Choosing a season's format, and a cup's bracket and entrants."""

from django.http import HttpResponse
from django.shortcuts import redirect

from core import limits
from core.forms import refusals_on
from core.limits import limited
from core.refusal import why_not
from leagues.change import check_open
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.downloads import spreadsheet
from leagues.formats import display
from leagues.formats.forms import EntrantsForm, FormatForm
from leagues.formats.services import cups
from leagues.formats.services.bracket import STILL_IN, Cup, cup_of


@club_view(Level.ORGANISER, "GET POST")
def season_format(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    check_open(season)
    form = FormatForm(visit.request.POST or None, visit.club, season)
    if form.is_valid():
        with refusals_on(form):
            cups.set_format(season, form.settings())
            visit.done("The format is saved.")
            return redirect(season)
    settled = why_not(cups.check_not_drawn, season)
    return visit.page("formats/format", season=season, form=form, settled=settled)


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def bracket(visit: Visit, pk: int) -> HttpResponse:
    season = visit.season(pk)
    if not season.is_cup:
        return redirect(season)
    cup = cup_of(season)
    if (kind := visit.request.GET.get("format")) in ("csv", "xlsx"):
        return spreadsheet(f"{visit.club} {season}", "Bracket", [*display.as_sheet(cup)], kind)
    return visit.page("formats/page", season=season, cup=cup)


@club_view(Level.ORGANISER, "GET POST")
def entrants(visit: Visit, pk: int) -> HttpResponse:
    season, data = visit.season(pk), visit.request.POST
    check_open(season)
    if not season.is_cup:
        return redirect("season_format", visit.club.slug, pk)
    members = {member.pk: label for member, label in visit.club.labels.items() if member.active}
    form = EntrantsForm(visit.posted, members)
    if form.is_valid():
        with refusals_on(form):
            cups.change_list(season, *form.added_and_removed())
            visit.done("The entrants are saved.")
            return redirect("cup_bracket", visit.club.slug, pk)
    cup = cup_of(season)
    if cup.rounds:
        return _still_in(visit, cup, form, members)
    listed = [str(pk) for pk in sorted(cup.left_in)]
    ticked = set(data.getlist("member") if form.is_bound else listed)
    return visit.page(
        "formats/entrants",
        season=season,
        form=form,
        rows=[(pk, name, str(pk) in ticked) for pk, name in members.items()],
        was=data.get("was", "") if form.is_bound else " ".join(listed),
        settled=why_not(cups.check_not_drawn, season),
        most=cups.MAX_ENTRANTS,
    )


def _still_in(visit: Visit, cup: Cup, form: EntrantsForm, members: dict[int, str]) -> HttpResponse:
    alive = set() if cup.decided else cup.rounds[-1].those(*STILL_IN)
    rows = [
        (pk, name, cup.seeds[pk], pk in cup.gone) for pk, name in members.items() if pk in alive
    ]
    return visit.page("formats/still_in", season=cup.season, cup=cup, form=form, rows=rows)


@club_view(Level.ORGANISER, "POST")
def withdraw(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    season, back = visit.season(pk), "back" in visit.request.POST
    member = gone.found(visit.club.members.filter(pk=member_pk, active=True), gone.NOT_IN_CLUB)
    cups.withdraw(season, member, withdrawn=not back)
    name = visit.club.label(member)
    if back:
        visit.done(f"{name} is back in the cup.")
    elif member.chairs.filter(table__night__season=season, table__result=None).exists():
        visit.done(f"{name} has withdrawn, but still has a seat. Change that on the night’s page.")
    else:
        visit.done(f"{name} has withdrawn.")
    return redirect("cup_entrants", visit.club.slug, pk)
