"""A worked example of a season's points, for the settings as they are being typed."""

from django.http import HttpResponse

from core import limits
from core.limits import limited
from leagues.clubs.access import Level, Visit, club_view
from leagues.seasons.forms.seasons import PointsForm


@club_view(Level.ORGANISER)
@limited(limits.STANDINGS)
def scoring_example(visit: Visit) -> HttpResponse:
    return visit.page("seasons/example", example=PointsForm(visit.request.GET).example())
