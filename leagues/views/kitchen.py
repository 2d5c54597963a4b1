"""The lives counter on its own. The game is kept in the address, so it needs no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.services.table import Refusal
from leagues.forms.tables import KitchenForm, read_taps
from leagues.live.cards import counter_rows
from leagues.scoring.counter import MAX_ROUNDS, count

TEMPLATE = "leagues/tables/kitchen.html"


@require_safe
def lives_counter(request: HttpRequest) -> HttpResponse:
    form = KitchenForm(request.GET if "names" in request.GET else None)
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
        "again": _address(request, form, []),
    }
    return render(request, TEMPLATE, context)


def _address(request: HttpRequest, form: KitchenForm, rounds: list[str]) -> str:
    query = request.GET.copy()
    for name in set(query) - set(form.fields):
        del query[name]
    query.setlist("r", rounds)
    return f"{request.path}?{query.urlencode()}"
