"""An organiser's pages for making teams and moving players."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from core.forms import refusals_on
from core.once import once
from core.refusal import Refusal
from leagues.change import check_open
from leagues.clubs import gone
from leagues.clubs.access import Level, Visit, club_view
from leagues.models import Season, Table, Team
from leagues.teams.forms import BestForm, DealForm, MoveForm, NewTeamForm, PasteForm, TeamForm
from leagues.teams.services import teams
from leagues.teams.services.lineups import Lineups
from leagues.teams.views.table import NO_TEAM


def _open_season(visit: Visit, pk: int) -> Lineups:
    check_open(season := visit.season(pk))
    season.club = visit.club  # so that its members are read once
    return Lineups(season)


def _team(visit: Visit, pk: int) -> Team:
    return gone.found(Team.objects.filter(season__club=visit.club, pk=pk), NO_TEAM)


def _done(visit: Visit, season_id: int, news: str, route: str = "teams_setup") -> HttpResponse:
    visit.done(news)
    return redirect(route, visit.club.slug, season_id)


def _saved(visit: Visit, form: forms.Form, save: Callable[[], HttpResponse]) -> HttpResponse | None:
    """None if the form is to be shown, with whatever went wrong."""
    if form.is_valid():
        with refusals_on(form):
            return once(visit.request, save)
    return None


def _page(visit: Visit, page: str, lineups: Lineups, form: forms.Form, **more: Any) -> HttpResponse:
    free = teams.without_a_team(lineups)
    sent = visit.request.POST.getlist("players") if form.is_bound else None
    more["ticked"] = {pk for pk in free if str(pk) in sent} if sent else more.get("ticked", ())
    return visit.page(f"teams/{page}", season=lineups.season, form=form, free=free.items(), **more)


def _named(lineups: Lineups, members: Iterable[int]) -> list[tuple[int, str]]:
    return [(member, lineups.season.club.labels_by_id[member]) for member in members]


@club_view(Level.ORGANISER, "GET POST")
def setup(visit: Visit, pk: int) -> HttpResponse:
    lineups = _open_season(visit, pk)
    form = BestForm(visit.posted, initial={"best": lineups.best})
    if form.is_valid():
        teams.set_best(pk, best := form.cleaned_data["best"])
        if best is None:
            return _done(visit, pk, "Every player of a team now counts each night.")
        return _done(visit, pk, f"Each team now takes the points of its best {best} each night.")
    return _page(
        visit,
        "setup",
        lineups,
        form,
        teams=[
            (team, name, _named(lineups, lineups.players[team]))
            for team, name in lineups.names.items()
        ],
        earlier=None if lineups.teams else teams.earlier_with_teams(lineups.season),
    )


@club_view(Level.ORGANISER, "GET POST")
def new_team(visit: Visit, pk: int) -> HttpResponse:
    """It leads back to itself while anyone is left, since teams are made one after another."""
    lineups = _open_season(visit, pk)
    form = NewTeamForm(visit.posted, lineups)

    def save() -> HttpResponse:
        data = form.cleaned_data
        teams.add_teams(pk, [teams.NewTeam(data["name"], data["players"])], data["when"])
        now = Lineups(lineups.season)
        route = "team_new" if teams.without_a_team(now) else "teams_setup"
        return _done(visit, pk, f"Team added: {now.names[now.teams[-1].pk]}.", route)

    return _saved(visit, form, save) or _page(visit, "new", lineups, form, made=len(lineups.teams))


@club_view(Level.ORGANISER, "GET POST")
def deal(visit: Visit, pk: int) -> HttpResponse:
    lineups = _open_season(visit, pk)
    ranked_by = _with_results(lineups.season)
    form = DealForm(visit.posted, lineups, ranked_by)

    def save() -> HttpResponse:
        data = form.cleaned_data
        by = ranked_by if data.get("even") else None
        count = teams.deal_teams(lineups.season, data["players"], data["size"], by=by)
        return _done(visit, pk, f"Teams drawn: {count}.")

    everyone = teams.without_a_team(lineups)
    return _saved(visit, form, save) or _page(visit, "deal", lineups, form, ticked=everyone)


def _with_results(season: Season) -> Season | None:
    """This one, or else the newest league that has any."""
    played = Table.objects.filter(night__season__club=season.club, result__void=False)
    seasons = season.club.seasons.filter(pk__in=played.values("night__season"))
    return seasons.filter(pk=season.pk).first() or seasons.exclude(format=Season.Format.CUP).first()


@club_view(Level.ORGANISER, "GET POST")
def paste(visit: Visit, pk: int) -> HttpResponse:
    lineups = _open_season(visit, pk)
    form = PasteForm(visit.posted, lineups)

    def save() -> HttpResponse:
        teams.add_teams(pk, form.cleaned_data["lines"])
        return _done(visit, pk, f"Teams added: {len(form.cleaned_data['lines'])}.")

    return _saved(visit, form, save) or _page(visit, "paste", lineups, form)


@club_view(Level.ORGANISER, "POST")
def copy(visit: Visit, pk: int) -> HttpResponse:
    source = teams.earlier_with_teams(visit.season(pk))
    if source is None:
        raise Refusal("No other season has teams.", "no_teams")
    teams.copy_teams(source, pk)
    return _done(visit, pk, f"The teams of {source} have been copied.")


@club_view(Level.ORGANISER, "POST")
def clear(visit: Visit, pk: int) -> HttpResponse:
    teams.remove_all(visit.season(pk).pk)
    return _done(visit, pk, "The teams have been removed. Players keep their own points.")


@club_view(Level.ORGANISER, "GET POST")
def edit(visit: Visit, pk: int) -> HttpResponse:
    team = _team(visit, pk)
    lineups = _open_season(visit, team.season_id)
    form = TeamForm(visit.posted, lineups, team)

    def save() -> HttpResponse:
        data = form.cleaned_data
        teams.change_team(team, form.changes().get("name"), data["players"], data["when"])
        return _done(visit, team.season_id, "Team saved.")

    return _saved(visit, form, save) or _page(
        visit,
        "edit",
        lineups,
        form,
        team=team,
        name=lineups.names.get(pk, team),
        players=_named(lineups, lineups.players.get(pk, ())),
    )


@club_view(Level.ORGANISER, "POST")
def remove(visit: Visit, pk: int) -> HttpResponse:
    team = _team(visit, pk)
    name = _open_season(visit, team.season_id).names.get(pk, team)
    teams.remove_team(team)
    return _done(visit, team.season_id, f"Team removed: {name}.")


@club_view(Level.ORGANISER, "GET POST")
def move(visit: Visit, pk: int, member_pk: int) -> HttpResponse:
    lineups = _open_season(visit, pk)
    member = gone.found(visit.club.members.filter(pk=member_pk), gone.NO_MEMBER)
    form, label = MoveForm(visit.posted, lineups, member_pk), visit.club.label(member)

    def save() -> HttpResponse:
        team = form.cleaned_data["team"] or None
        teams.move(pk, member_pk, team, form.cleaned_data["when"])
        if team is None:
            return _done(visit, pk, f"{label} now has no team.")
        return _done(visit, pk, f"{label} now plays for {Lineups(lineups.season).names[team]}.")

    if response := _saved(visit, form, save):
        return response
    nights = [None, *lineups.season.nights.all()]
    spells = [
        (nights[min(spell.first, len(nights) - 1)], lineups.names.get(spell.team or 0))
        for spell in lineups.spells.get(member_pk, ())
    ]
    return _page(visit, "move", lineups, form, member=member, label=label, spells=spells)
