"""A season's nights as a feed for calendar apps."""

import re
from datetime import date

from django.utils import timezone
from icalendar import Calendar, Event, Timezone, vText

from leagues.models import Night, Season

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def feed(season: Season, site: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Thirty-One//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _text(f"{season.club}: {season}"))
    for night in season.nights.filter(dated=True):
        calendar.add_component(_event(night, site))
    if not calendar.subcomponents:  # the format demands one, and this one shows as nothing
        calendar.add_component(Timezone.from_tzid("UTC", last_date=date(1970, 1, 2)))
    return bytes(calendar.to_ical())


def _event(night: Night, site: str) -> Event:
    season, event = night.season, Event()
    # The same id with a higher sequence moves the entry instead of adding another.
    event.add("uid", f"{season.created_at:%Y%m%d%H%M%S%f}-{night.pk}@thirtyone")
    event.add("sequence", night.moves)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.closes_at)
    title = f"{season.club}: {night.title or season}"
    # Some apps show a cancelled entry like any other.
    event.add("summary", _text(f"Cancelled: {title}" if night.cancelled else title))
    event.add("status", "CANCELLED" if night.cancelled else "CONFIRMED")
    event.add("url", site + night.get_absolute_url())
    if night.place:
        event.add("location", _text(night.place))
    return event


def _text(words: str) -> vText:
    """Escaped, which a property that the library does not know would not be."""
    return vText(CONTROLS.sub(" ", words))
