"""A season's nights as a feed for calendar apps."""

from django.utils import timezone
from icalendar import Calendar, Event

from leagues.models import Night, Season


def feed(season: Season, site: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Thirty-One//Clubs//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{season.club}: {season}")
    for night in season.nights.filter(dated=True):
        calendar.add_component(_event(night, site))
    return bytes(calendar.to_ical())


def _event(night: Night, site: str) -> Event:
    season, event = night.season, Event()
    # The same id with a higher sequence moves the entry instead of adding another.
    event.add("uid", f"{season.created_at:%Y%m%d%H%M%S%f}-{night.pk}@thirtyone")
    event.add("sequence", night.moves)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.closes_at)
    event.add("summary", f"{season.club}: {night.title or season}")
    event.add("status", "CANCELLED" if night.cancelled else "CONFIRMED")
    event.add("url", site + night.get_absolute_url())
    if night.place:
        event.add("location", night.place)
    return event
