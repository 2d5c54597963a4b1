"""The lives counter on its own. The game is kept in the address, so it needs no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from core.refusal import Refusal
from games.display.words.lists import listed
from leagues.nights.cards import counter_rows
from leagues.nights.forms.tables import CounterForm, read_taps
from leagues.scoring.counter import MAX_ROUNDS, count

TEMPLATE = "leagues/nights/lives_counter.html"


@require_safe
def lives_counter(request: HttpRequest) -> HttpResponse:
    form = CounterForm(request.GET if "names" in request.GET else None)
    if not form.is_valid():
        return render(request, TEMPLATE, {"form": form})
    names, rounds = form.cleaned_data["names"], request.GET.getlist("r")[:MAX_ROUNDS]
    try:
        so_far = count(range(len(names)), rounds, form.rules())
    except ValueError:
        problem = "That link’s rounds could not be read. Start again."
        return render(request, TEMPLATE, {"form": form, "problem": problem}, status=400)
    problem = ""
    match request.GET.get("do"):
        case "undo":
            return redirect(_address(request, form, rounds[:-1]))
        case "round":
            try:
                taps = read_taps(request.GET, so_far, len(rounds))
                return redirect(_address(request, form, [*rounds, str(taps)]))
            except Refusal as refusal:
                problem = str(refusal)
    context = {
        "form": form,
        "problem": problem,
        "rounds": rounds,
        "count": so_far,
        "rows": counter_rows(so_far, names),
        "players": listed(names),
        "query": _query(request, form, rounds),
        "again": _address(request, form, []),
    }
    return render(request, TEMPLATE, context)


def _address(request: HttpRequest, form: CounterForm, rounds: list[str]) -> str:
    return f"{request.path}?{_query(request, form, rounds)}"


def _query(request: HttpRequest, form: CounterForm, rounds: list[str]) -> str:
    query = request.GET.copy()
    for name in set(query) - set(form.fields):
        del query[name]
    query.setlist("r", rounds)
    return query.urlencode()
