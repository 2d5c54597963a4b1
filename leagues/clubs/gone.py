"""What a page left open is told once its season, night, table or member has gone."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponse

from leagues.limits import KEPT_DAYS

M = TypeVar("M", bound=Model)

SEASON_DELETED = (
    "This season has been deleted, with its nights and tables. "
    f"An organiser can restore it under Manage, for {KEPT_DAYS} days."
)
NO_SEASON = "This season is not in the club. If it was before, it has been undone or deleted."
NO_NIGHT = "This night is not on the calendar. If it was before, an organiser has undone it."
NO_TABLE = "This table is not in the seating. If it was before, an organiser has changed the draw."
NO_MEMBER = "This member is not on the list. If they were before, an organiser has undone that."
NOT_IN_CLUB = "They are not on the club’s list now, so they cannot be checked in."


class Gone(Http404):
    """Raised only for someone who may see the club. Its message is shown to them."""


def found(rows: QuerySet[M], sentence: str) -> M:
    if row := rows.first():
        return row
    raise Gone(sentence)


def in_words(sentence: str) -> HttpResponse:
    """For a request that the page made for itself."""
    return HttpResponse(sentence, status=404, content_type="text/plain; charset=utf-8")
